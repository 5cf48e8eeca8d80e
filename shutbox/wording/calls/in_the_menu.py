"""The voice reads out the menu and its questions, in the screen's own words."""

from shutbox.referee.view import View
from shutbox.wording.calls.speech import Phrases, name_of, up_and_down
from shutbox.wording.menu import text_of, title_of
from shutbox.wording.scenes import menu, scene_for
from shutbox.wording.scenes.parts import round_title
from shutbox.wording.words import Words


def changes(before: View | None, view: View, say: Words) -> Phrases:
    phrases = _phrases(view, say)
    if before is None or before.phase != view.phase:
        return phrases
    # A choice that is pointed at begins with its own number, and no lid answers a question.
    is_pointing = view.menu and view.menu.pointer
    moved = [] if is_pointing or view.question else _lids_moved(before, view, say)
    return moved + phrases if moved or phrases != _phrases(before, say) else []


def _lids_moved(before: View, view: View, say: Words) -> Phrases:
    if before.menu and view.menu:  # The lid test reports even a broken lid.
        return up_and_down(before.menu.down, view.menu.down, say)
    return up_and_down(before.down, view.down, say)


def _phrases(view: View, say: Words) -> Phrases:
    if view.question:
        return [text_of(view.question, say).question, say("Tap for yes. Hold for no")]
    scene = scene_for(view, say)
    if view.paused:
        return [scene.title, scene.footer]
    if not view.menu:
        whose = say("{name}'s turn", name=name_of(view.player, say))
        return [scene.title, round_title(view, say), whose, *scene.lines]
    page, pointer = view.menu.page, view.menu.pointer
    if pointer:
        label, detail, what_to_do = menu.pointed_at(page.choices[pointer], say)
        return [_numbered(pointer, label, say), "" if detail == label else detail, what_to_do]
    if page.id == "how-to-play":
        return [scene.title, *scene.lines] if view.idle_slides else [scene.title, scene.footer]
    if page.id == "address" and view.address:  # The screen has the address in pieces.
        return [scene.lines[0], view.address.removeprefix("http://").strip("/"), say("Tap to exit")]
    if view.menu.missed or not scene.choices:
        return list(scene.large_phrases) or [scene.spoken(say)]
    choices = [
        _numbered(number, say("{choice} (chosen)", choice=label) if is_chosen else label, say)
        for number, label, is_chosen in scene.choices
    ]
    return [title_of(page, say), *choices, say("Flip a lid to choose, or tap to leave")]


def _numbered(number: int, label: str, say: Words) -> str:
    return say("{number}: {choice}", number=number, choice=label)
