"""What the screen says in the menu, and when it asks first."""

from shutbox.view import MenuView, View
from shutbox.words import listed
from shutbox_firmware.screen.scene import Scene


def menu(view: View) -> Scene:
    assert view.menu
    page, pointer = view.menu.page, view.menu.pointer
    if page.kind == "goodbye":
        return Scene(title=page.title, lines=("Wait 20 seconds,\nthen unplug",))
    if page.kind == "rows":
        return Scene(title=page.title, rows=page.rows, footer="Tap to go back")
    if page.kind == "lid-test":
        return _lid_test(view.menu)
    if pointer is None:
        choices = tuple((n, choice.label, choice.current) for n, choice in page.choices.items())
        return Scene(title=page.title, choices=choices, footer="Lid: pick. Tap: back.")
    choice = page.choices[pointer]
    return Scene(
        title=page.title,
        lines=tuple(filter(None, (choice.label, choice.refusal or choice.detail))),
        footer="Tap to go back" if choice.refusal else "Tap to choose this",
    )


def _lid_test(test: MenuView) -> Scene:
    lids = range(1, test.tiles + 1)
    untested = [lid for lid in lids if lid not in test.tested]
    if not untested:
        line = "All the lids work"
    elif len(untested) > 6:
        line = f"{len(untested)} to go"
    else:
        line = f"Not seen: {listed(untested, ' ')}"
    return Scene(
        title=test.page.title,
        lines=(line, "Tap to go back"),
        lids=tuple("pending" if lid in test.down else "up" for lid in lids),
    )


def confirm(view: View) -> Scene:
    return Scene(lines=(view.question,), footer="Tap: yes. Move a lid: no.")
