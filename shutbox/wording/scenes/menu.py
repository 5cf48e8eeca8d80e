"""What the screen says in the menu, and when it asks first."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from shutbox.referee.view import View
from shutbox.wording.faults import label_of
from shutbox.wording.menu import text_of, title_of
from shutbox.wording.phrases import listed, who
from shutbox.wording.refusals import REFUSALS
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.parts import round_title, urgent_fault
from shutbox.wording.words import Words

if TYPE_CHECKING:
    from shutbox.menu.page import MenuView

_MOST_LIDS_NAMED = 6


def menu(view: View, say: Words) -> Scene:
    assert view.menu
    page, pointer = view.menu.page, view.menu.pointer
    if pointer is None:
        return PAGE_SCENES.get(page.id, _choices)(view, view.menu, say)
    choice = page.choices[pointer]
    text = text_of(choice, say)
    detail = say(REFUSALS[choice.refusal]) if choice.refusal else text.detail
    return Scene(
        title=title_of(page, say),
        lines=tuple(filter(None, (text.label, detail))),
        footer=say("Tap to go back") if choice.refusal else say("Tap to choose this"),
    )


def _choices(view: View, shown: "MenuView", say: Words) -> Scene:
    choices = shown.page.choices.items()
    return Scene(
        title=urgent_fault(view, say) or title_of(shown.page, say),
        choices=tuple((n, text_of(choice, say).label, choice.current) for n, choice in choices),
        footer=say("Lid: pick. Tap: exit."),
    )


def _goodbye(view: View, shown: "MenuView", say: Words) -> Scene:
    return Scene(title=say("Shutting down"), lines=(say("Wait 20 seconds,\nthen unplug"),))


def _address(view: View, shown: "MenuView", say: Words) -> Scene:
    if not view.address:
        line = say("It needs a network\nand [web] listen")
        return Scene(title=say("No scoreboard"), lines=(line,))
    host, _, port = view.address.removeprefix("http://").strip("/").rpartition(":")
    halves = re.fullmatch(r"(\d+\.\d+\.)(\d+\.\d+)", host)
    parts = halves.groups() if halves else (host,)
    return Scene(qr=view.address, lines=(say("Scan, or visit"), *parts, f":{port}"))


def _refusal(view: View, shown: "MenuView", say: Words) -> Scene:
    rows = ((say(REFUSALS[shown.page.about["reason"]]),),)
    return Scene(title=say("Not now"), rows=rows, footer=say("Tap to exit"))


def _marks(view: View, shown: "MenuView", say: Words) -> Scene:
    tallies = shown.page.about["tallies"]
    right, wrong = sum(tally.right for tally in tallies), sum(tally.wrong for tally in tallies)
    rows = tuple(
        (
            say("Make {target}", target=tally.total),
            say("{wrong} of {tries} wrong", wrong=tally.wrong, tries=tally.right + tally.wrong),
        )
        for tally in tallies
    )
    return Scene(
        title=say("{right} right, {wrong} wrong", right=right, wrong=wrong),
        rows=rows or ((say("No tries yet"),),),
        footer=say("Tap to exit"),
    )


def _lid_test(view: View, shown: "MenuView", say: Words) -> Scene:
    lids = range(1, shown.tiles + 1)
    untested = [lid for lid in lids if lid not in shown.tested | view.broken]
    if len(untested) > _MOST_LIDS_NAMED:
        line = shorter = say("{number} to go", number=len(untested))
    elif untested:
        line = shorter = say("Not seen: {lids}", lids=listed(untested, " "))
    elif view.broken:
        line = say("On trust: {lids}", lids=listed(view.broken, " "))
        shorter = say.plural("{count} lid on trust", "{count} lids on trust", len(view.broken))
    else:
        line = shorter = say("All the lids work")
    what_next = say("Hold: mark. Tap: exit.")
    return Scene(
        title=urgent_fault(view, say) or title_of(shown.page, say),
        lines=(line, what_next),
        shorter_lines=(shorter, what_next),
        lids=tuple("pending" if lid in shown.down else "up" for lid in lids),
    )


# The pages that show something other than a list of choices, by their ids.
PAGE_SCENES: dict[str, Callable[[View, "MenuView", Words], Scene]] = {
    "goodbye": _goodbye,
    "address": _address,
    "refusal": _refusal,
    "marks": _marks,
    "lid-test": _lid_test,
}


def ask(view: View, say: Words) -> Scene:
    footer = say("{round}, {name}", round=round_title(view, say), name=who(view.player))
    if view.faults:  # it is the first screen after a start, so like the lobby it tells of any
        footer = label_of(view.faults[0], say)
    lines = say("Tap: carry on"), say("Hold: new game")
    return Scene(title=say("Carry on?"), lines=lines, footer=footer)


def confirm(view: View, say: Words) -> Scene:
    assert view.question
    question = text_of(view.question, say).question
    return Scene(lines=(question,), footer=say("Tap: yes. Move a lid: no."))
