"""What the screen says while a move is being chosen."""

from shutbox.odds import Odds
from shutbox.referee import hints
from shutbox.referee.judge import Why
from shutbox.referee.view import View
from shutbox.variants import FLIPS
from shutbox.wording.phrases import either, listed
from shutbox.wording.rules import value_of
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.parts import blinking_lids, in_play, other_dice, with_advice
from shutbox.wording.words import Words, later

# The verdict, and the same as the caption over the lids to lift.
WHY: dict[Why | None, tuple[str, str]] = {
    "too-big": (later("Too big"), later("Too big. Lift:")),
    "too-many": (later("Too many"), later("Too many. Lift:")),
    "no-such-move": (later("Won't work"), later("Won't work. Lift:")),
}
_MOST_LIDS_BESIDE_THE_DICE, _MOST_LIDS_IN_A_TITLE = 2, 5
_MOST_LIDS_IN_A_SUM = 5


def fix(view: View, say: Words) -> Scene:
    lids, count = blinking_lids(view), len(view.blinking)
    line = say("Shut {lids}\nagain", lids=lids)
    if count > _MOST_LIDS_BESIDE_THE_DICE:
        lids = say.plural("{count} lid", "{count} lids", count)
        line = say.plural("Shut {count} lid\nagain", "Shut {count} lids\nagain", count)
    scene = in_play(view, say)._replace(lines=(line,), poster=(say("Shut again"), lids))
    return with_advice(scene, say("Counted lids stay shut")) if view.nudges else scene


def choose(view: View, say: Words) -> Scene:
    scene = in_play(view, say)
    if view.target_is_enough or view.pending or not view.moves:
        label, number = say("Need") if view.pending else say("Make"), str(view.to_make)
        scene = scene._replace(label=label, number=number, poster=(label, number))
    else:
        first, others = either(view.moves[:1], say), view.moves[1:]
        line = say("Shut {lids}", lids=first)
        if others:
            line = say("Shut {lids}\nor {others}", lids=first, others=either(others, say))
        scene = scene._replace(lines=(line,), poster=(say("Shut"), either(view.moves, say)))
    return with_hint(scene, view, say, hint_in_words(view, say))


def ok(view: View, say: Words) -> Scene:
    made, tap = listed(view.pending, "+"), say("Tap!")
    if len(view.pending) == 1:
        made = say("Lid {number}", number=made)
    elif len(view.pending) > _MOST_LIDS_IN_A_SUM:
        made = say.plural("{count} lid", "{count} lids", len(view.pending))
    elif len(view.pending) < 4 and view.target_is_enough:
        made = f"{made}={sum(view.pending)}"
    scene = in_play(view, say)._replace(lines=(made, tap), poster=(made, tap))
    if view.pending == {view.target}:  # the number stays where it is
        scene = scene._replace(label=say("Made"), number=str(view.target), lines=(tap,))
    advice = other_dice(view, say) if view.dice and view.pending != view.open else ""
    if trusted := view.pending & view.broken:
        advice = advice or say("Lid {lids} on trust", lids=listed(trusted))
    return with_advice(scene, advice) if advice else scene


def wrong(view: View, say: Words) -> Scene:
    why, caption = WHY[view.why]
    lids, count = blinking_lids(view), len(view.blinking)
    line, advice = say("Lift {lids}", lids=lids), say("Lift {lids} first", lids=lids)
    if count > _MOST_LIDS_BESIDE_THE_DICE:
        lids = say.plural("{count} lid", "{count} lids", count)
        line = say.plural("Lift {count} lid", "Lift {count} lids", count)
    if count > _MOST_LIDS_IN_A_TITLE:
        advice = say.plural("Lift {count} lid first", "Lift {count} lids first", count)
    scene = in_play(view, say)._replace(lines=(say(why), line), poster=(say(caption), lids))
    return with_advice(scene, advice) if view.nudges else scene


def with_hint(scene: Scene, view: View, say: Words, in_words: str) -> Scene:
    """If one has been asked for. `in_words` is the first of the three."""
    hint = view.hint
    if hint is None:
        return scene
    if hint.best:
        return _with_the_best_move(scene, hint.best, say)
    if hint.level == hints.BEST_MOVE:
        advice = say("Thinking…")
    elif hint.level == hints.WORDS:
        advice = in_words
    elif hint.lids and view.phase == "wrong":
        advice = say("Lift, then try lid {lid}", lid=listed(hint.lids))
    elif hint.lids:
        advice = say("Try lid {lid}", lid=listed(hint.lids))
    else:
        advice = say("Lift the blinking lids") if view.moves else say("No move? Lift, then tap")
    return with_advice(scene, advice)


def hint_in_words(view: View, say: Words) -> str:
    if view.target_is_enough and view.pending:
        return say("Shut {number} more", number=view.to_make)
    if len(view.dice) == 1 and FLIPS[view.rules.flips].other_moves and view.target_is_enough:
        return say("Shut lid {lid}", lid=view.target)  # with one die, the sum is the face
    return say(value_of("flips", view.rules.flips).hint, target=view.target)


def _with_the_best_move(scene: Scene, best: Odds, say: Words) -> Scene:
    chance, expected = float(best.shut_chance), float(best.expected_score)
    percent = "<1" if 0 < chance < 0.01 else round(100 * chance)
    lines = [say("{percent}% shut", percent=percent)]
    if expected < 1000:
        lines.append(say("Expect {points}", points=round(expected)))
    # The odds need more room than a poster has.
    scene = scene._replace(label="", number="", lines=tuple(lines), poster=None)
    if (count := len(best.lids)) > _MOST_LIDS_IN_A_SUM:  # their LEDs blink
        advice = say.plural("Best move: {count} lid", "Best move: {count} lids", count)
        return with_advice(scene, advice)
    return with_advice(scene, say("Best move: {lids}", lids=listed(best.lids, "+")))
