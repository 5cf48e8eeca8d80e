"""The scenes that differ in class, where there is no total, and no verdict until the tap."""

from shutbox.play.classroom import Classroom
from shutbox.referee.view import View
from shutbox.variants import FLIPS
from shutbox.wording.rules import length, value_of
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import match, move, turn
from shutbox.wording.scenes.parts import in_play, other_dice, urgent_fault, with_advice
from shutbox.wording.words import Words


def _classroom(view: View) -> Classroom:
    assert view.classroom
    return view.classroom


def lobby(view: View, say: Words) -> Scene:
    classroom = _classroom(view)
    level = say(value_of("level", classroom.level).label)
    game = say("{game}, {length}", game=level, length=length(view.rules, say))
    scene = match.with_first_line(match.lobby(view, say), game)
    if classroom.team:
        scene = Scene(title=scene.title, lines=(game, say("One team")), footer=say("Tap to play"))
    return scene if view.faults else scene._replace(title=_lobby_title(view, say))


def _lobby_title(view: View, say: Words) -> str:
    classroom = _classroom(view)
    if classroom.lesson:
        return say(
            "Shared dice {lesson}, game {game}", lesson=classroom.lesson, game=classroom.game
        )
    if classroom.best is not None:
        return say("Best: {total}", total=classroom.best)
    return match.last_winner(view, say) or say("Class")


def ready(view: View, say: Words) -> Scene:
    footer = say("Shared dice. Tap to throw") if _classroom(view).lesson else ""
    return turn.ready(view, say, footer)


def rolling(view: View, say: Words) -> Scene:
    follows_a_move = view.open != view.rules.lids
    return turn.rolling(view, say)._replace(lines=(say("Right!"),) if follows_a_move else ())


def choose(view: View, say: Words) -> Scene:
    scene = in_play(view, say)
    if view.nudges:
        line = say("Not enough\nyet") if view.pending else say("There is\na move")
        scene = scene._replace(lines=(line,))
    elif view.pending:
        scene = scene._replace(lines=(say("Tap to\ncheck"),), poster=(say("Tap to check"), ""))
        if choice := other_dice(view, say):
            scene = with_advice(scene, choice)
    else:
        fault = urgent_fault(view, say)
        scene = scene._replace(
            asides=(fault,) if fault else (say("No move? Tap"), ""),
            lines=("= ?",),
            poster=(say("Make this. No move? Tap"), ""),
        )
    return _with_hint(scene, view, say)


def wrong(view: View, say: Words) -> Scene:
    why, _ = move.WHY[view.why]
    return _with_hint(in_play(view, say)._replace(lines=(say(why), say("Try again"))), view, say)


def _with_hint(scene: Scene, view: View, say: Words) -> Scene:
    if view.hint:  # a verdict needs more room than a poster has
        scene = scene._replace(poster=None)
    return move.with_hint(scene, view, say, _hint_in_words(view, say))


def _hint_in_words(view: View, say: Words) -> str:
    """It must not give the target away."""
    words = value_of("flips", view.rules.flips)
    if not view.target_is_enough or FLIPS[view.rules.flips].target is not sum:
        return say(words.detail)
    if _classroom(view).level == "numerals":
        return say("Make that number") if len(view.dice) == 1 else say("Add the two numbers")
    return say("Count the dots") if len(view.dice) == 1 else say("Count all the dots")


def dead(view: View, say: Words) -> Scene:
    why = say("Right! No {target}", target=view.target) if view.target_is_enough else ""
    return turn.dead(view, say, why)


def result(view: View, say: Words) -> Scene:
    scene, classroom = match.result(view, say), _classroom(view)
    if not (view.standings.winners and classroom.team) or view.link:
        return scene
    if classroom.best is None or view.standings.players[0].total < classroom.best:
        return scene._replace(title=say("A new best!"), footer=say("Tap to finish"))
    best = say("Best: {total}", total=classroom.best)
    return scene._replace(title=say("Well played!"), footer=best)
