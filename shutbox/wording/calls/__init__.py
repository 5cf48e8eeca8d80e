"""Decide what the voice says. It calls what has changed, and not the whole screen."""

from dataclasses import dataclass

from shutbox.referee import idle
from shutbox.referee.view import OVERLAY_PHASES, View
from shutbox.wording.calls import at_the_table, confirmations, in_a_turn, in_the_menu, scores
from shutbox.wording.calls.speech import Phrases, lids_moved, spoken
from shutbox.wording.faults import sentence_of
from shutbox.wording.words import Words


@dataclass(frozen=True)
class Call:
    text: str
    # A score or a result must be heard. Anything else is cut off by the next call.
    must_be_heard: bool = False


def switched_to(is_on: bool, say: Words) -> Call:
    """Return the call that says that the voice is now on, or off."""
    return Call(spoken([say("Voice on") if is_on else say("Voice off")], say), must_be_heard=True)


class Caller:
    """The caller turns changes of the view into calls. It must be shown every view, in order."""

    def __init__(self) -> None:
        self._in_play: View | None = None  # This is the last view that had no overlay.

    def calls_for(self, before: View | None, view: View, say: Words) -> list[Call]:
        """Return the calls for what has changed, or for how things stand if `before` is None."""
        if view.idle >= idle.DARK:  # The box does not talk to an empty room.
            return []
        if before and view.idle < idle.ASK <= before.idle:
            before = None  # Somebody has come back to the box.
        news: Phrases = []
        phrases = confirmations.switched(before, view, say) if before else []
        if view.phase in OVERLAY_PHASES:
            phrases += in_the_menu.changes(before, view, say)
        else:
            last, self._in_play = self._in_play, view
            news = scores.news(last, view, say)
            phrases += _game_phrases(before, last, view, say, has_news=bool(news))
        if faults := _new_faults(before, view, say):
            # By themselves they would cut off what the player was being told.
            phrases = phrases + faults if phrases else faults + _how_things_stand(view, say)
        calls = Call(spoken(news, say), must_be_heard=True), Call(spoken(phrases, say))
        return [call for call in calls if call.text]


def _new_faults(before: View | None, view: View, say: Words) -> Phrases:
    known = before.faults if before else ()
    return [sentence_of(fault, say) for fault in view.faults if fault not in known]


def _game_phrases(
    before: View | None, last: View | None, view: View, say: Words, has_news: bool
) -> Phrases:
    phrases = scores.rest_of_the_result(view, say) if has_news else []
    if last:
        phrases += confirmations.joins_and_departures(last, view, say)
    if before and before.phase not in OVERLAY_PHASES:
        return phrases + _changes(before, view, say)
    # Whoever comes back to the game needs to hear where it had got to.
    if before:
        phrases += confirmations.what_was_done(before, view, say)
    return phrases + _changes(None, view, say) + ([] if has_news else scores.totals(view, say))


def _how_things_stand(view: View, say: Words) -> Phrases:
    changes = in_the_menu.changes if view.phase in OVERLAY_PHASES else _changes
    return changes(None, view, say)


def _changes(before: View | None, view: View, say: Words) -> Phrases:
    moved = lids_moved(before, view, say) if before else []
    if view.phase in at_the_table.PHASES:
        return at_the_table.changes(before, view, say, moved)
    return in_a_turn.changes(before, view, say, moved)
