"""The voice gives hints for somebody who may see neither the screen nor the lids."""

from shutbox.referee.hints import ONE_LID, WORDS, Hint
from shutbox.referee.view import View
from shutbox.wording.calls.speech import Phrases, faces, lift
from shutbox.wording.phrases import any_of, listed
from shutbox.wording.scenes import move, real_dice
from shutbox.wording.words import Words


def open_lids(view: View, say: Words) -> str:
    standing = view.open - view.pending
    return say("Open: {lids}", lids=listed(standing)) if standing else say("Open: none")


def still_to_make(view: View, say: Words) -> str:
    totals = any_of(view.to_make, say)
    return say.plural("Need {total}", "Need {total}", max(view.to_make), total=totals)


def hint(view: View, say: Words) -> Phrases:
    assert view.hint
    phrases = [open_lids(view, say)]
    if best := view.hint.best:
        to_lift = lift(view.pending.difference(best.lids), say)
        phrases += [say("Best move: {lids}", lids=listed(best.lids, "+")), to_lift]
        percent = max(1, round(100 * float(best.shut_chance))) if best.shut_chance else 0
        return [*phrases, say("{percent}% chance to shut all", percent=percent)]
    if view.play_mode == "real":
        return [*phrases, real_dice.hint_in_words(view, say)]
    phrases.append(faces(view.dice, say))
    if view.pending and view.hint.level != WORDS:  # A hint in words says this already.
        phrases.append(still_to_make(view, say))
    return [*phrases, advice(view.hint, view, say, move.hint_in_words(view, say))]


def advice(hint: Hint, view: View, say: Words, in_words: str) -> str:
    """Return the screen's advice, but with numbers where that points to blinking lids."""
    if hint.lids:
        return say("Try lid {lid}", lid=listed(hint.lids))
    if hint.level == ONE_LID and view.moves:
        return lift(view.blinking, say)
    return move.advice_of(hint, view, say, in_words)
