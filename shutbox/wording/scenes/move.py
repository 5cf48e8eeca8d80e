"""These scenes are shown while a move is being chosen."""

from dataclasses import replace

from shutbox.odds import Odds
from shutbox.referee import hints
from shutbox.referee.hints import Hint
from shutbox.referee.judge import Why
from shutbox.referee.view import View
from shutbox.variants import FLIPS
from shutbox.wording.phrases import any_of, as_a_sum, either, listed, who
from shutbox.wording.rules import value_of
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.parts import (
    blinking_lids,
    house_rule,
    in_play,
    one_die_now,
    other_dice,
    urgent_fault,
    with_advice,
)
from shutbox.wording.words import N_, Words

# Each verdict comes alone, and as a caption over the lids to lift.
WHY: dict[Why | None, tuple[str, str]] = {
    "too-big": (N_("Too big"), N_("Too big. Lift:")),
    "too-many": (N_("Too many"), N_("Too many. Lift:")),
    "no-such-move": (N_("Won't work"), N_("Won't work. Lift:")),
    "against-the-rule": (N_("Not allowed"), N_("Not allowed. Lift:")),
}
_MOST_LIDS_BESIDE_THE_DICE, _MOST_LIDS_IN_A_TITLE = 2, 5
_MOST_LIDS_IN_A_SUM = 5


def fix(view: View, say: Words) -> Scene:
    lids = _lids_to_move(view, say)
    line = say("Shut {lids}\nagain", lids=lids)
    if len(view.blinking) > _MOST_LIDS_BESIDE_THE_DICE:
        line = say("Shut all\nthat blink")
    scene = replace(in_play(view, say), lines=(line,), large_item=(say("Shut again"), lids))
    return with_advice(scene, say("Used lids must stay shut")) if view.help_taps else scene


def choose(view: View, say: Words) -> Scene:
    scene = in_play(view, say)
    if view.target_is_enough or view.pending or not view.moves:
        label = say.plural("Need", "Need", max(view.to_make)) if view.pending else say("Make")
        number = any_of(view.to_make, say)
        scene = replace(scene, label=label, number=number, large_item=(label, number))
        if len(view.to_make) > 1:
            line = say("{make}\n{totals}", make=label, totals=number)
            scene = replace(scene, label="", number="", lines=(line,))
    else:
        first, others = either(view.moves[:1], say), view.moves[1:]
        line = say("Shut {lids}", lids=first)
        if others:
            line = say("Shut {lids}\nor {others}", lids=first, others=either(others, say))
        scene = replace(scene, lines=(line,), large_item=(say("Shut"), either(view.moves, say)))
    if view.is_first_throw and not view.pending and not urgent_fault(view, say):
        scene = _explained(scene, view, say)
    elif (
        len(view.dice) == 1 and view.rules.one_die == "six-or-less" and not urgent_fault(view, say)
    ):
        scene = replace(scene, title=one_die_now(say), asides=())
    return with_hint(scene, view, say, hint_in_words(view, say))


def _explained(scene: Scene, view: View, say: Words) -> Scene:
    """Add an explanation for somebody who may never have played."""
    scene = replace(scene, title=who(view.player, say), asides=(say("Tap for a hint"),))
    if not view.target_is_enough:
        return scene
    caption, totals = say("Shut lids to make"), any_of(view.to_make, say)
    if len(view.targets) > 1:
        scene = replace(scene, title=target_sums(view, say), asides=())
        return replace(scene, large_item=(caption, totals))
    line = say("Shut lids to\nmake {target}", target=totals)
    return replace(scene, label="", number="", lines=(line,), large_item=(caption, totals))


def target_sums(view: View, say: Words) -> str:
    """List the sum that gives each target, without its answer."""
    return any_of([as_a_sum(view.dice, target) for target in view.targets], say)


def ok(view: View, say: Words) -> Scene:
    made, tap = listed(view.pending, "+"), say("Tap!")
    if len(view.pending) == 1:
        made = say("Lid {number}", number=made)
    elif len(view.pending) > _MOST_LIDS_IN_A_SUM:
        made = say.plural("{count} lid", "{count} lids", len(view.pending))
    elif len(view.pending) < 4 and view.target_is_enough:
        made = f"{made}={sum(view.pending)}"
    scene = replace(in_play(view, say), lines=(made, tap), large_item=(made, tap))
    # The number stays where it was on the screen.
    if any(view.pending == {total} for total, _ in view.targets):
        scene = replace(scene, label=say("Made"), number=str(sum(view.pending)), lines=(tap,))
    advice = other_dice(view, say) if view.pending != view.open else ""
    if trusted := view.pending & view.broken:
        advice = advice or say("Broken lid {lids} counts", lids=listed(trusted))
    return with_advice(scene, advice) if advice else scene


def wrong(view: View, say: Words) -> Scene:
    why, caption = WHY[view.why]
    lids = _lids_to_move(view, say)
    lift = say("Lift {lids}", lids=lids)
    if (count := len(view.blinking)) > _MOST_LIDS_BESIDE_THE_DICE:
        lift = say.plural("Lift {count} lid", "Lift {count} lids", count)
    scene = replace(in_play(view, say), lines=(say(why), lift), large_item=(say(caption), lids))
    if view.why != "too-big" and (rule := house_rule(view, say)):
        return replace(scene, title=rule, asides=())
    return with_advice(scene, _lift_first(view, say)) if view.help_taps else scene


def _lift_first(view: View, say: Words) -> str:
    if (count := len(view.blinking)) > _MOST_LIDS_IN_A_TITLE:
        return say.plural("Lift {count} lid first", "Lift {count} lids first", count)
    return say("Lift {lids} first", lids=blinking_lids(view))


def stray_lids(view: View, say: Words) -> Scene:
    """Ask for a lid that nobody meant as a move to be lifted."""
    lids, why = _lids_to_move(view, say), say("Left down by the menu")
    if view.play_mode == "real":  # It may be left over from a turn, or have been taken back.
        why = say("Not part of this turn")
    if not view.blinking <= view.rules.lids:
        why = say("Use only lids 1 to {most}", most=view.rules.tiles)
    line = say("First lift\n{lids}", lids=lids)
    if len(view.blinking) > _MOST_LIDS_BESIDE_THE_DICE:  # "4 lids" could pass for lid 4.
        line = say("Lift all\nthat blink")
    scene = with_advice(in_play(view, say), why)
    return replace(scene, lines=(line,), large_item=(say("First lift"), lids))


def _lids_to_move(view: View, say: Words) -> str:
    """Name the lids to move, or count them if there is no room, since their LEDs blink."""
    if (count := len(view.blinking)) > _MOST_LIDS_BESIDE_THE_DICE:
        return say.plural("{count} lid", "{count} lids", count)
    return blinking_lids(view)


def with_hint(scene: Scene, view: View, say: Words, in_words: str) -> Scene:
    """Add the hint to the scene, if one was asked for. `in_words` is the first level of hint."""
    hint = view.hint
    if hint is None:
        return scene
    if hint.best:
        return _with_the_best_move(scene, hint.best, say)
    return with_advice(scene, advice_of(hint, view, say, in_words))


def advice_of(hint: Hint, view: View, say: Words, in_words: str) -> str:
    if hint.level == hints.BEST_MOVE:
        return say("Thinking…")
    if hint.level == hints.WORDS:
        return in_words
    if hint.lids and view.phase == "wrong":
        return say("Lift, then try lid {lid}", lid=listed(hint.lids))
    if hint.lids:
        return say("Try lid {lid}", lid=listed(hint.lids))
    return say("Lift the blinking lids") if view.moves else say("No move? Lift, then tap")


def hint_in_words(view: View, say: Words) -> str:
    if view.target_is_enough and view.pending:
        return say("Shut {number} more", number=any_of(view.to_make, say))
    if len(view.dice) == 1 and FLIPS[view.rules.flips].other_moves and view.target_is_enough:
        return say("Shut lid {lid}", lid=view.target)  # With one die, the sum is the face.
    return say(value_of("flips", view.rules.flips).hint, target=any_of(view.to_make, say))


def _with_the_best_move(scene: Scene, best: Odds, say: Words) -> Scene:
    chance, expected = float(best.shut_chance), float(best.expected_score)
    percent = "<1" if 0 < chance < 0.01 else round(100 * chance)
    lines = [say("{percent}% chance to shut all", percent=percent)]
    if expected < 1000:
        lines.append(say("Likely final cost: {points}", points=round(expected)))
    # The odds need the dice's room, and do not fit in one large item.
    scene = replace(scene, dice=(), label="", number="", lines=tuple(lines), large_item=None)
    if (count := len(best.lids)) > _MOST_LIDS_IN_A_SUM:  # Their LEDs blink, so a count is enough.
        advice = say.plural("Best move: {count} lid", "Best move: {count} lids", count)
        return with_advice(scene, advice)
    return with_advice(scene, say("Best move: {lids}", lids=listed(best.lids, "+")))
