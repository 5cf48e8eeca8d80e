"""Every page copes with the longest names and groups, with spaces in them or with none."""

import json
import re

import pytest
from playwright.sync_api import expect

from competing import PUB, play_by_lot, start
from linking import gather, until, wait
from playing import LONGEST_NAME, play_round
from shutbox_firmware.link.transport import InProcess, LocalBroker
from teaching import a_turn
from visiting import PIN, WEB, enrol, roster, sit_down, url
from web.at_the_board import CUT_SHORT, SIZE_OF_THE_NAMES, put_in_mid_match
from web.at_the_simulator import SCROLLS, button, viewport, wait_for_phase

expect.set_options(timeout=20_000)
UNBROKEN, GROUP = "W" * 60, "M" * 60
NAMES = [UNBROKEN, LONGEST_NAME, "Siobhán O'Shaughnessy"]
SIZES = [(360, 740), (1920, 1080)]


def check_that_it_fits(page):
    page.wait_for_load_state("networkidle")
    for size in SIZES:
        page.set_viewport_size(viewport(*size))
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def unlock(page):
    page.locator("#pin").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#pin")).to_be_hidden()


def enrol_a_group(box):
    enrol(box, "Name,Group\n" + "\n".join(f"{name},{GROUP}" for name in NAMES))


def test_a_guest_types_a_long_name_and_every_page_has_room_for_it(make_box, open_page):
    box = make_box(PUB)
    enrol_a_group(box)
    sit_down(box, *NAMES[1:])
    page = open_page(url(box, "/names"))
    expect(page.locator("main")).to_contain_text(LONGEST_NAME)
    page.locator("#name").press_sequentially(UNBROKEN)
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text(UNBROKEN)
    check_that_it_fits(page)
    box.tap()
    play_round(box, 34, 40, 0)
    box.wait(1)
    own_page = f"player?id={roster(box)[f'{UNBROKEN} {GROUP}']}"
    for path in "names", "records", own_page, "settings", "league", "players":
        page = open_page(url(box, path), expected=["403"])
        if path in ("settings", "league", "players"):
            unlock(page)
        expect(page.locator("main")).to_contain_text(UNBROKEN)
        page.evaluate("document.querySelectorAll('main details').forEach((d) => d.open = true)")
        check_that_it_fits(page)
        page.close()


@pytest.mark.parametrize("look", ["", "?look=cards"])
def test_the_board_drops_the_middle_of_a_wide_name_and_stays_large(box, open_page, look):
    namesakes = [f"{LONGEST_NAME[:55]} ({group})" for group in ("3B", "4C")]
    put_in_mid_match(box, [*NAMES, *namesakes], 3)
    page = open_page(url(box, f"/board{look}"))
    ends = ["W", "Villanueva", None, r"\(3B\)", r"\(4C\)"]
    expect(page.locator("#sheet bdi")).to_have_text(
        [re.compile(f"….*{end}$") if end else "Siobhán O'Shaughnessy" for end in ends]
    )
    for size in SIZES:
        page.set_viewport_size(viewport(*size))
        page.reload()
        page.locator("#best b").wait_for()
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert page.evaluate(CUT_SHORT) == []
    assert page.evaluate(SIZE_OF_THE_NAMES) >= 1.9


@pytest.mark.parametrize("kind", ["knockout", "round-robin"])
def test_a_competition_fits_its_page_the_board_and_one_sheet(make_box, open_page, kind):
    box = make_box(PUB)
    start(box, kind, *NAMES, *(f"{UNBROKEN[:58]}{number:02}" for number in range(5)))
    play_by_lot(box, leaving=2)
    check_that_it_fits(open_page(url(box, "/board")))
    page = open_page(url(box, "/league"))
    unlock(page)
    check_that_it_fits(page)
    page.evaluate("window.print = () => {}; 0")
    page.get_by_role("button", name="Print", exact=True).click()
    assert page.evaluate("parseFloat(document.querySelector('#sheet').style.fontSize)") >= 9
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1


def test_a_teacher_runs_a_lesson_for_a_class_with_long_names(make_box, open_page):
    network = LocalBroker()
    box = make_box(f'{WEB}[link]\nname = "Red"\nhub = true', _transport=lambda: InProcess(network))
    page = open_page(url(box, "/class"), expected=["403"])
    unlock(page)
    page.get_by_label("The class's name").press_sequentially(GROUP)
    page.get_by_label("paste the children's names").fill("\n".join(NAMES))
    page.get_by_role("button", name="Check the names").click()
    add = page.get_by_role("button", name="Add 3 names")
    add.wait_for()
    check_that_it_fits(page)
    add.click()
    wait([box], 2)
    page.get_by_role("button", name="Start lesson 1").click()
    until([box], lambda: "1 of 1 box started" in page.locator("#news").inner_text())
    expect(page.locator("#news")).to_contain_text(GROUP)
    for _ in NAMES:
        a_turn(box, lambda total: (1,) if total > 6 else None)
    wait([box], 2)
    for tab in page.locator("[data-tab]").all():
        tab.click()
        check_that_it_fits(page)
    page.locator("[data-tab=sheets]").click()
    until([box], lambda: page.locator(".sheet").count() == len(NAMES))
    check_that_it_fits(page)
    for paper in "A4", "Letter":
        pages = len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))
        assert pages == len(NAMES) + 1  # The last is the key.


def test_the_room_keeps_long_names_on_one_screen(make_box, open_page):
    network = LocalBroker()
    boxes = [
        make_box(
            f"{web}[game]\nplayers = 3\n[table]\nnames = {json.dumps(NAMES)}\n"
            f'[link]\nname = "{name}"',
            _transport=lambda: InProcess(network),
        )
        for name, web in (("Red", WEB), ("Blue", ""), ("Green", ""))
    ]
    wait(boxes, 1)
    gather(boxes)
    page = open_page(url(boxes[0], "/room"))
    expect(page.locator(".totals li", has_text="Siobhán O'Shaughnessy")).to_have_count(3)
    check_that_it_fits(page)
    assert not page.evaluate(SCROLLS)


def test_the_simulator_has_room_for_long_names(simulator, settings_file, open_page):
    settings = settings_file(f"[game]\nplayers = 3\n[table]\nnames = {json.dumps(NAMES)}")
    page = open_page(simulator("--config", settings).url)
    wait_for_phase(page, "lobby")
    check_that_it_fits(page)
    button(page).click()
    wait_for_phase(page, "ready")
    check_that_it_fits(page)
