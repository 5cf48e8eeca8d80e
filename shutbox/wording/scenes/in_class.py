"""These scenes replace the usual ones in class, with no total and no verdict until the tap."""

from dataclasses import replace

from shutbox.moves import NO_LIDS, score
from shutbox.play.classroom import Classroom
from shutbox.referee.view import View
from shutbox.variants import FLIPS, OPERATIONS
from shutbox.wording.phrases import as_a_sum, listed, who
from shutbox.wording.rules import length, value_of
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import match, move, turn
from shutbox.wording.scenes.lobby import last_winner, with_first_line
from shutbox.wording.scenes.lobby import lobby as plain_lobby
from shutbox.wording.scenes.parts import (
    house_rule,
    how_to_go_back,
    in_play,
    other_dice,
    urgent_fault,
    with_advice,
)
from shutbox.wording.words import Words


def _classroom(view: View) -> Classroom:
    assert view.classroom
    return view.classroom


def lobby(view: View, say: Words) -> Scene:
    classroom = _classroom(view)
    level = say(value_of("level", classroom.level).label)
    game = say("{game}, {length}", game=level, length=length(view.rules, say))
    scene = with_first_line(plain_lobby(view, say), game)
    if classroom.team:
        scene = Scene(title=scene.title, lines=(game, say("One team")), footer=scene.footer)
    if rule := house_rule(view, say):
        scene = replace(scene, note=scene.note if view.pointing.shut else rule)
    return scene if view.faults else replace(scene, title=_lobby_title(view, say))


def _lobby_title(view: View, say: Words) -> str:
    classroom = _classroom(view)
    if classroom.lesson:
        return say("Lesson {lesson}, game {game}", lesson=classroom.lesson, game=classroom.game)
    if view.can_go_back:
        return how_to_go_back(say)
    if classroom.best is not None:
        return say("Lowest so far: {total}", total=classroom.best)
    return last_winner(view, say) or say("Class")


def ready(view: View, say: Words) -> Scene:
    dice = say("Now with your own dice") if view.playoff else say("Same dice on every box")
    return turn.ready(view, say, dice if _classroom(view).lesson else "")


def rolling(view: View, say: Words) -> Scene:
    scene = turn.rolling(view, say)
    return replace(with_advice(scene, say("Right!")), picture="right") if view.mark else scene


def choose(view: View, say: Words) -> Scene:
    if view.mark:
        return _wrong_try(view, say)
    scene = in_play(view, say)
    if view.phase == "part" or view.hint:  # The child is following the lid that was shown.
        advice = move.advice_of(view.hint, view, say, "") if view.hint else say("Good. Shut more")
        return _with_the_sum_so_far(with_advice(scene, advice), view, say, advice)
    if view.pending:
        scene = replace(scene, lines=(say("Tap to\ncheck"),), large_item=(say("Tap to check"), ""))
        advice = other_dice(view, say)
        return with_advice(scene, advice) if advice else scene
    scene = replace(scene, lines=("= ?",), large_item=(say("Make this. No move? Tap"), ""))
    if len(view.targets) > 1:
        signs = " ".join(OPERATIONS[target.operation].sign for target in view.targets)
        scene = replace(
            scene, lines=(f"{signs}\n= ?",), large_item=(move.target_sums(view, say), "")
        )
    if fault := urgent_fault(view, say):
        return replace(scene, asides=(fault,))
    if view.is_first_throw:
        return with_advice(scene, house_rule(view, say) or say("Shut lids to match the dice"))
    return replace(scene, asides=(say("If no move, tap"), say("No move? Tap"), ""))


def wrong(view: View, say: Words) -> Scene:
    if view.mark:
        return _wrong_try(view, say)
    # The sum is right, and only this game's rule is in the way.
    return replace(
        in_play(view, say),
        title=say("Right sum, but…"),
        asides=(),
        lines=(say("Try\nother lids"),),
        lids=(),
        footer=house_rule(view, say),
    )


def verdict(view: View, say: Words) -> str:
    """Say what is wrong with a child's try."""
    if view.phase == "wrong":
        return say(move.WHY[view.why][0])
    if not view.pending:
        return say("There is a move")
    return say("Not enough yet") if len(view.targets) == 1 else say("Not quite")


def _wrong_try(view: View, say: Words) -> Scene:
    assert view.hint
    scene = Scene(
        title=verdict(view, say),
        dice=view.dice,
        numerals=_classroom(view).level == "numerals",
        footer=move.advice_of(view.hint, view, say, hint_in_words(view, say)),
    )
    if not view.hint.step:
        return replace(scene, picture="wrong")
    if count := view.dots_counted:
        if view.blinking and not view.has_help_to_come:
            scene = replace(scene, footer=say("Lift the blinking lids"))
        return replace(scene, dots_counted=count, number=str(count))
    return _with_the_sum_so_far(scene, view, say, scene.footer)


def _with_the_sum_so_far(scene: Scene, view: View, say: Words, caption: str) -> Scene:
    """Add a line such as "4+?", so that a child who cannot read sees that more is needed."""
    lids = (view.lit & view.pending) | (view.hint.lids if view.hint else NO_LIDS)
    so_far = listed(lids, "+") + ("" if tuple(sorted(lids)) in view.moves else "+?")
    aims = [target for target in view.targets if target.total in map(sum, view.moves)]
    if len(view.targets) > 1 and aims:
        caption = say("Make {target}", target=as_a_sum(view.dice, aims[0]))
        scene = replace(scene, title=caption)
    return replace(scene, lines=(so_far,), large_item=(caption, so_far))


def hint_in_words(view: View, say: Words) -> str:
    if len(view.targets) > 1:
        return say("Make {target}", target=move.target_sums(view, say))
    is_only_adding = not FLIPS[view.rules.flips].other_operations
    return (is_only_adding and house_rule(view, say)) or say("Count the dots with me")


def dead(view: View, say: Words) -> Scene:
    if not view.mark:
        return turn.dead(view, say)
    points, name, total = score(view.open, view.rules), who(view.player, say), view.player.total
    footer = say("{name} scores {points}, total {total}", name=name, points=points, total=total)
    if view.playoff or view.rules.scoring == "digital":
        footer = turn.cost_in_a_line(points, say)
    return replace(
        in_play(view, say),
        title=say("Right! No move"),
        asides=(say("Tap"), ""),
        picture="right",
        lids=(),
        footer=footer,
    )


def result(view: View, say: Words) -> Scene:
    scene, classroom = match.result(view, say), _classroom(view)
    if not (view.standings.winners and classroom.team) or view.link:
        return scene
    if classroom.best is None or view.standings.players[0].total < classroom.best:
        return replace(scene, title=say("A new best!"), footer=say("Tap to finish"))
    best = say("Lowest so far: {total}", total=classroom.best)
    return replace(scene, title=say("Well played!"), footer=best)
