"""These scenes replace the usual ones when the box cannot see the dice."""

from dataclasses import replace

from shutbox.referee.view import View
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import move, turn
from shutbox.wording.scenes.lobby import lobby as plain_lobby
from shutbox.wording.scenes.parts import in_play
from shutbox.wording.words import Words


def lobby(view: View, say: Words) -> Scene:
    scene, count = plain_lobby(view, say), view.rules.players
    players = say.plural("{count} player, real dice", "{count} players, real dice", count)
    if view.rival:
        players = say.plural(
            "{count} and the box, real dice", "{count} and the box, real dice", count
        )
    return replace(scene, lines=(scene.lines[0], players), shorter_lines=())


def choose(view: View, say: Words) -> Scene:
    scene = in_play(view, say)
    if view.pending:
        scene = replace(scene, lines=(say("Shut more"),), large_item=(say("Shut"), say("more")))
    else:
        count = view.dice_counts[0]
        dice = say.plural("{count} die", "{count} dice", count)
        line = say.plural("Roll {count} die, shut lids", "Roll {count} dice, shut lids", count)
        if len(view.dice_counts) > 1:
            dice, line = say("1 or 2 dice"), say("Roll 1 or 2, shut lids")
        caption = say("{player}. Roll", player=scene.title)
        scene = replace(scene, lines=(line, say("No move? Tap")), large_item=(caption, dice))
    return move.with_hint(scene, view, say, in_words=say("Lids must match your dice"))


def dead(view: View, say: Words) -> Scene:
    return turn.dead(view, say, why=say("No move"))
