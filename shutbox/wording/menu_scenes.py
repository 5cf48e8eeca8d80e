"""What the screen says in the menu, and when it asks first."""

import re

from shutbox.referee.view import MenuView, View
from shutbox.wording.in_play import fault_label, round_title
from shutbox.wording.phrases import listed, who
from shutbox.wording.scene import Scene


def menu(view: View) -> Scene:
    assert view.menu
    page, pointer = view.menu.page, view.menu.pointer
    if page.kind == "goodbye":
        return Scene(title=page.title, lines=("Wait 20 seconds,\nthen unplug",))
    if page.kind == "address":
        if not view.address:
            return Scene(title="No scoreboard", lines=("It needs a network\nand [web] listen",))
        host, _, port = view.address.removeprefix("http://").strip("/").rpartition(":")
        halves = re.fullmatch(r"(\d+\.\d+\.)(\d+\.\d+)", host)
        parts = halves.groups() if halves else (host,)
        return Scene(qr=view.address, lines=("Scan, or visit", *parts, f":{port}"))
    if page.kind == "rows":
        return Scene(title=page.title, rows=page.rows, footer="Tap to exit")
    if page.kind == "lid-test" and pointer is None:
        return _lid_test(view, view.menu)
    if pointer is None:
        choices = tuple((n, choice.label, choice.current) for n, choice in page.choices.items())
        return Scene(
            title=next(iter(fault_label(view)), page.title),
            choices=choices,
            footer="Lid: pick. Tap: exit.",
        )
    choice = page.choices[pointer]
    return Scene(
        title=page.title,
        lines=tuple(filter(None, (choice.label, choice.refusal or choice.detail))),
        footer="Tap to go back" if choice.refusal else "Tap to choose this",
    )


def _lid_test(view: View, test: MenuView) -> Scene:
    lids = range(1, test.tiles + 1)
    untested = [lid for lid in lids if lid not in test.tested | view.broken]
    if not untested:
        line = f"On trust: {listed(view.broken, ' '):.11}" if view.broken else "All the lids work"
    elif len(untested) > 6:
        line = f"{len(untested)} to go"
    else:
        line = f"Not seen: {listed(untested, ' ')}"
    return Scene(
        title=next(iter(fault_label(view)), test.page.title),
        lines=(line, "Hold: mark. Tap: exit."),
        lids=tuple("pending" if lid in test.down else "up" for lid in lids),
    )


def ask(view: View) -> Scene:
    # It is the first screen after a start, so like the lobby it tells of any fault.
    footer = view.faults[0].label if view.faults else f"{round_title(view)}, {who(view.player)}"
    return Scene(title="Carry on?", lines=("Tap: carry on", "Hold: new game"), footer=footer)


def confirm(view: View) -> Scene:
    return Scene(lines=(view.question,), footer="Tap: yes. Move a lid: no.")
