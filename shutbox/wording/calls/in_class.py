"""In class the voice, like the screen, gives no total, and no verdict until the tap."""

from shutbox.referee.hints import WORDS
from shutbox.referee.view import View
from shutbox.wording.calls import hints
from shutbox.wording.calls.speech import Phrases, faces, lift
from shutbox.wording.scenes import in_class, move
from shutbox.wording.scenes.parts import house_rule
from shutbox.wording.words import Words


def what_to_do(view: View, say: Words) -> Phrases:
    if view.mark:
        return _after_a_wrong_try(view, say)
    if view.phase == "wrong":
        return [say("Right sum, but…"), house_rule(view, say), say("Try\nother lids")]
    if view.hint:  # The child is following the lid that was shown.
        return [hints.advice(view.hint, view, say, "")]
    if view.phase == "part":
        return [say("Good. Shut more")]
    if view.pending:
        return [say("Tap to check")]
    sums = say("Make {target}", target=move.target_sums(view, say)) if len(view.targets) > 1 else ""
    if view.is_first_throw:
        task = sums or house_rule(view, say) or say("Shut lids to match the dice")
        return [task, say("If no move, tap")]
    return [sums]


def _after_a_wrong_try(view: View, say: Words) -> Phrases:
    """Give the verdict, and then each step of the help. A step lasts about a second."""
    hint = view.hint
    assert hint
    counts_dots = hint.level == WORDS and hint.last_step > 0
    so_far = str(view.dots_counted) if view.dots_counted else ""
    if not hint.step:
        so_far = in_class.verdict(view, say)
    if view.has_help_to_come:
        return [so_far, say("Count with me") if counts_dots and not hint.step else ""]
    to_lift = lift(view.blinking & view.pending, say)
    if counts_dots:
        in_all = say("{total} in all", total=view.dots_counted)
        return [in_all, to_lift, say("Try again"), hints.open_lids(view, say)]
    advice = hints.advice(hint, view, say, in_class.hint_in_words(view, say))
    phrases = [so_far, hints.open_lids(view, say), faces(view.dice, say), to_lift, advice]
    return list(dict.fromkeys(phrases))  # The advice may repeat the call to lift those lids.
