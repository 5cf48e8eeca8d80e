"""In a turn, the voice calls whose it is, the throw, each lid, and what is still to do."""

from shutbox.referee.view import Seen, View
from shutbox.wording.calls import at_the_table, hints, in_class
from shutbox.wording.calls.speech import Phrases, faces, lift, name_of, up_and_down
from shutbox.wording.phrases import any_of, either, listed
from shutbox.wording.scenes import move, real_dice
from shutbox.wording.scenes.parts import house_rule, own_chips, round_title
from shutbox.wording.scenes.standings import to_beat
from shutbox.wording.words import Words

_MOST_LIDS_NAMED = 4
_CHOOSING = ("choose", "part", "ok", "wrong")


def changes(before: View | None, view: View, say: Words, moved: Phrases) -> Phrases:
    if before and view.is_the_rivals_turn and before.is_the_rivals_turn:
        prompt = _what_to_do(view, say)
        return prompt if prompt != _what_to_do(before, say) else []
    if before is None or before.phase in at_the_table.PHASES:
        return [*_introduction(before, view, say), *_what_to_do(view, say)]
    if view.phase == "rolling":
        is_praise = view.mark and before.phase != "rolling"
        return [say("Right!")] if is_praise else moved
    if before.phase == "rolling":
        return [faces(view.dice, say), *_lids_down(view, say), *_what_to_do(view, say)]
    if view.tumbling and before.tumbling and view.tumbling != before.tumbling:
        return [say.plural("Let go for\n{count} die", "Let go for\n{count} dice", view.tumbling)]
    is_asked_for = view.help_taps > before.help_taps
    if (
        view.hint
        and not view.classroom
        and (is_asked_for or (view.hint != before.hint and not moved))
    ):
        return hints.hint(view, say)
    prompt = _what_to_do(view, say)
    if view.seen and view.seen.is_lifting and view.seen.can_be_stuck and view.phase != "fix":
        moved = []  # The prompt is said once, however many lids are lifted.
    # A child hears no total, and so needs the dice again.
    if view.classroom and moved and not view.pending:
        moved = [*moved, faces(view.dice, say)]
    return [*moved, *prompt] if moved or is_asked_for or prompt != _what_to_do(before, say) else []


def _introduction(before: View | None, view: View, say: Words) -> Phrases:
    """Introduce a turn that is beginning, or is being resumed."""
    is_a_new_round = (
        before is None or before.phase not in ("dead", "shut") or before.round != view.round
    )
    phrases = [round_title(view, say)] if is_a_new_round else []
    if view.is_the_rivals_turn:
        return [*phrases, say("My turn")]
    phrases.append(say("{name}'s turn", name=name_of(view.player, say)))
    if view.rules.chips != "off" and not (view.player.scores or view.dice):
        phrases.append(own_chips(view, say))
    if not (before and before.taken_score):  # It has been called with that score.
        phrases.append(to_beat(view, view.seat, say))
    if view.dice:
        phrases += [hints.open_lids(view, say), faces(view.dice, say), *_lids_down(view, say)]
    return phrases


def _lids_down(view: View, say: Words) -> Phrases:
    """Name the lids that are part of the move so far."""
    if view.why == "astray":
        return []
    return up_and_down(view.broken & view.pending, view.pending, say)


def _what_to_do(view: View, say: Words) -> Phrases:
    if view.seen and view.phase not in ("fix", "wrong"):
        return _with_real_dice(view, view.seen, say)
    if view.phase == "lift":
        is_few = len(view.blinking) <= _MOST_LIDS_NAMED or view.rules.opening != view.rules.lids
        return [lift(view.blinking, say) if is_few else say("Lift all the lids")]
    if view.is_the_rivals_turn:
        shuts = say("I shut\n{lids}", lids=listed(view.pending))
        return [shuts if view.phase == "ok" else faces(view.dice, say)]
    if view.phase == "ready":
        return [say("Tap to roll"), _other_dice(view, say)]
    if view.phase == "fix" and view.is_setting_up:
        return [say("To start, shut\n{lids}", lids=listed(view.blinking))]
    if view.phase == "fix":
        return [say("Shut {lids}\nagain", lids=listed(view.blinking))]
    if view.why == "astray":
        return [say("First lift\n{lids}", lids=listed(view.blinking))]
    if view.phase not in _CHOOSING:
        return []
    return in_class.what_to_do(view, say) if view.classroom else _about_the_move(view, say)


def _about_the_move(view: View, say: Words) -> Phrases:
    if view.phase == "wrong":
        rule = house_rule(view, say) if view.why != "too-big" else ""
        return [say(move.WHY[view.why][0]), lift(view.blinking, say), rule]
    if view.phase == "ok":
        trusted = view.pending & view.broken
        counts = say("Broken lid {lids} counts", lids=listed(trusted)) if trusted else ""
        return [counts, say("Good. Tap"), _other_dice(view, say)]
    if view.pending:
        return [hints.still_to_make(view, say)]
    totals = any_of(view.to_make, say)
    if view.moves and not view.target_is_enough:
        return [say("Shut {lids}", lids=either(view.moves, say))]
    if view.is_first_throw:
        return [say("Shut lids to make {target}", target=totals), say("Tap for a hint.")]
    return [say("Make {target}", target=totals)]


def _with_real_dice(view: View, seen: Seen, say: Words) -> Phrases:
    if seen.is_lifting and seen.can_be_stuck:
        return [say("Lift the rest\nto score {points}", points=seen.cost)]
    if seen.move:
        return [real_dice.that_makes(seen, say), say("Shut more") if view.phase == "part" else ""]
    stuck = say("Stuck? Lift all the lids")
    if view.open == view.rules.opening:
        stuck = say("No move? Tap twice")
    return [
        real_dice.roll(view, say),
        hints.open_lids(view, say),
        stuck if seen.can_be_stuck else "",
    ]


def _other_dice(view: View, say: Words) -> str:
    if len(view.dice_counts) < 2 or view.pending == view.open:
        return ""
    return say.plural(
        "For {count} die, hold for a second",
        "For {count} dice, hold for a second",
        view.dice_counts[1],
    )
