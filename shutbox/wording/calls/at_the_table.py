"""The voice says these things in the lobby, and between turns and rounds."""

from dataclasses import replace

from shutbox.referee.view import View
from shutbox.wording.calls.speech import Phrases, lift
from shutbox.wording.scenes import scene_for
from shutbox.wording.scenes.real_dice import what_follows
from shutbox.wording.scenes.standings import to_beat
from shutbox.wording.scenes.turn import review
from shutbox.wording.words import Words

PHASES = ("lobby", "waiting", "dead", "shut", "result")


def changes(before: View | None, view: View, say: Words, moved: Phrases) -> Phrases:
    """Return the facts that are new, and then what to do."""
    facts, what_to_do = _facts_and_what_to_do(view, say)
    if before is None or before.phase != view.phase:
        menu = say("Hold the button for the menu") if view.phase == "lobby" else ""
        return [*facts, what_to_do, menu]
    known, was_to_do = _facts_and_what_to_do(before, say)
    if view.phase == "lobby" and view.pointing.number not in (None, before.pointing.number):
        known = []  # Say who is playing, even if that lid has not changed it.
    new = [fact for fact in facts if fact and fact not in known]
    if view.taken_score:  # Naming each lid as it is lifted would be noise.
        moved = []
    return [*moved, *new, what_to_do] if moved or new or what_to_do != was_to_do else []


def _facts_and_what_to_do(view: View, say: Words) -> tuple[Phrases, str]:
    if view.phase in ("dead", "shut"):
        return _after_a_turn(view, say)
    # Faults have their own call, and the slides of how to play have none.
    scene = scene_for(replace(view, faults=(), idle_slides=0, done=""), say)
    if view.phase == "result":
        what_to_do = say("Tap to finish") if view.standings.winners else scene.footer
        return [], what_to_do
    # A plain lobby's title is the last winner, who has been called already.
    has_a_heading = view.phase == "waiting" or view.offer or view.notice or view.fixture
    title = scene.title if has_a_heading else ""
    undo = say("The match is over. To go back to it, hold the button") if view.can_go_back else ""
    if view.fixture and view.phase == "lobby":
        return [undo, title, " ".join(scene.lines)], scene.footer
    return [undo, title, *scene.lines, scene.note], scene.footer


def _after_a_turn(view: View, say: Words) -> tuple[Phrases, str]:
    if view.is_the_rivals_turn:
        return [], ""
    if taken := view.taken_score:
        beat = to_beat(view, taken.next_seat, say) if taken.next_seat else ""
        return [beat], say("Lift the lids") if view.lids_to_lift else what_follows(view, taken, say)
    undo = say("To undo it, hold the button") if view.can_go_back else ""
    facts = [review(view, say), undo]
    if len(view.lids_to_lift) > 1:
        return facts, say("Lift the lids")
    return facts, lift(view.lids_to_lift, say) or say("Tap to go on")
