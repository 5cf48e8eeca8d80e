"""These test the admin's page, its sheet of paper, and the board's panel."""

import re

import pytest
from playwright.sync_api import expect

from competing import PUB, add_players, ask_to, begin, night, play_by_lot, play_match, start, up
from pseudo_language import Hashes, english_in
from shutbox.wording.words import Words
from visiting import AWKWARD_NAMES, PIN, sit_down, url
from web.at_the_board import CUT_SHORT, change
from web.at_the_simulator import NO_PAUSE, button, switch_off

expect.set_options(timeout=20_000)
PHONE = {"viewport": {"width": 360, "height": 740}}
WIDEST = [f"{'W' * 17}{number:03}" for number in range(400)]
# Each name, and the box of whatever should hold them all.
STICKING_OUT = """(holder) => {
    const room = holder.getBoundingClientRect();
    return [...holder.querySelectorAll("bdi, td, p")].filter((part) => {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        return left < room.left - 1 || right > room.right + 1 || top < room.top - 1 || bottom > room.bottom + 1;
    }).map((part) => part.textContent);
}"""  # noqa: E501


@pytest.fixture
def box(make_box):
    return make_box(PUB)


def unlock(page):
    page.locator("#pin").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#unlock")).to_be_hidden()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_landlord_starts_a_league_night_from_a_phone_and_a_guest_follows_it(box, open_page):
    add_players(box, *AWKWARD_NAMES)
    guest, page = (open_page(url(box, "/league"), **PHONE) for _ in range(2))
    unlock(page)
    page.get_by_label("<b>Bo</b>").check()
    search = page.locator("#picker").get_by_role("searchbox")
    search.fill("Newcomer")
    press(page, "Add Newcomer")
    expect(page.get_by_label("Newcomer")).to_be_checked()
    page.get_by_label("League night").check()
    page.locator("#season").fill("<i>Winter")
    page.locator("#each").fill("1")
    press(page, "Start with 2 players")
    expect(guest.get_by_role("heading", level=1)).to_have_text("<i>Winter: league night")
    box.wait(0.3)
    expect(guest.locator("#up")).to_contain_text("Up now")
    expect(guest.get_by_role("button", name="Change")).to_have_count(0)
    play_match(box, "<b>Bo</b>")
    expect(guest.locator("#about")).to_contain_text("<b>Bo</b> wins the night")
    guest.get_by_role("link", name="<i>Winter", exact=True).click()
    expect(guest.get_by_role("heading", level=1)).to_have_text("<i>Winter, after 1 night")


def test_a_landlord_sees_to_a_late_entrant_a_no_show_and_a_wrong_result(box, open_page):
    start(box, "round-robin", "Ann", "Bo")
    page = open_page(url(box, "/league"), expected=["400"], **PHONE)
    page.on("dialog", lambda question: question.accept())
    unlock(page)
    page.locator("#late summary").click()
    page.locator("#late").get_by_role("searchbox").fill("Cy")
    page.keyboard.press("Enter")
    expect(page.locator("#about")).to_contain_text("0 of 3 decided")
    expect(page.locator("#said")).to_have_text(re.compile("In the draw: .*Cy"))

    press(page, "Change")
    play_match(box, "Ann")  # while the dialog is open
    press(page, "Ann misses this match")
    expect(page.get_by_role("dialog")).to_contain_text("has changed meanwhile")
    press(page, "Close")
    page.locator("#match-1").click()
    expect(page.get_by_role("dialog")).to_contain_text("The records follow a new result")
    page.get_by_role("radio", name="Bo").check()
    press(page, "Save the result")
    expect(page.get_by_role("dialog")).to_contain_text("The lower score wins")
    page.get_by_role("spinbutton", name="Bo").fill("12")
    press(page, "Save the result")
    expect(page.locator("#match-1 .won")).to_contain_text("Bo")
    page.locator("#leaving summary").click()
    page.locator("#leaver").select_option(label="Cy")
    press(page, "Withdraw")
    expect(page.locator("#about")).to_contain_text("Bo is the champion")
    press(page, "Call off")
    expect(page.locator("#about")).to_contain_text("No competition is on")
    box.wait(0.3)
    assert up(box) == []


def test_a_simulators_boxes_share_the_matches_in_real_time(simulator, open_page, settings_file):
    sim = simulator(
        "--boxes", 2, "--config", settings_file(f"[web]\npin = {PIN}"), prelude=NO_PAUSE
    )
    page = open_page(f"{sim.url}/league")
    unlock(page)
    for count, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1):
        page.locator("#picker").get_by_role("searchbox").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#go")).to_contain_text(f"Start with {count}")
    press(page, "Start with 4 players")
    expect(page.locator("#up .called small")).to_have_text(["On Blue", "On Red"])
    blues_page = open_page(f"{sim.url}/league?box=blue")
    expect(blues_page.locator("#about")).to_contain_text("Red is the hub")
    board = open_page(f"{sim.url}/board?box=blue")
    expect(board.get_by_role("heading", level=1)).to_contain_text("Next:")
    expect(board.locator("#best")).to_contain_text("Tonight's best on Blue")

    table = open_page(sim.url)
    blue = table.get_by_role("region", name="Blue")
    button(blue).click()
    expect(page.locator("#up")).to_contain_text("Playing on Blue")
    board.close()
    blues_page.close()
    switch_off(table, blue)
    expect(page.locator("#up")).to_contain_text("Blue is not answering")


def test_the_page_has_no_words_of_its_own(box, open_page):
    start(box, "league", "Ann", "Raj", "Zoë", season="Red")
    box._service.say = Words(Hashes())
    page = open_page(url(box, "/league"), locale="ja-JP")
    unlock(page)
    page.locator("#up button").first.click()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert english_in(re.sub("Ann|Raj|Zoë|Red", "", page.locator("body").text_content())) == []


def a_full_night(box, kind, leaving, boxes=()):
    if kind == "league":
        for first in range(64, 320, 64):
            start(box, kind, *WIDEST[first : first + 64], season="W" * 40)
            ask_to(box, "end")
    start(box, kind, *WIDEST[:64], **({"season": "W" * 40, "each": 9} if kind == "league" else {}))
    play_by_lot(box, leaving, boxes)


@pytest.mark.parametrize("kind", ["knockout", "round-robin", "league"])
def test_the_biggest_night_fits_a_phone_and_one_sheet_of_paper(box, open_page, kind):
    a_full_night(box, kind, leaving=1)
    addresses = ["/league", *([f"/league?season={night(box)['season']}"] * (kind == "league"))]
    for address in addresses:
        page = open_page(url(box, address), **PHONE)
        page.evaluate("window.print = () => {}; 0")  # or its dialog would keep `pdf` out
        press(page, "Print")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator("#sheet bdi").count() >= 64
        assert page.locator("#sheet").evaluate(STICKING_OUT) == []
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize(("kind", "leaving"), [("knockout", 50), ("knockout", 1), ("league", 20)])
def test_the_boards_panel_keeps_names_whole_and_never_scrolls(box, open_page, kind, leaving):
    a_full_night(box, kind, leaving, boxes=[f"{'M' * 19}{number}" for number in range(6)])
    for width, height in (1024, 768), (1920, 1080):
        page = open_page(url(box, "/board"), viewport={"width": width, "height": height})
        page.wait_for_function("() => document.querySelector('.draw')?.style.fontSize")
        assert page.locator("#panel").evaluate(STICKING_OUT) == []
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        assert page.evaluate("parseFloat(document.querySelector('.draw').style.fontSize)") >= 11


def test_the_board_turns_the_pages_of_a_big_draw_and_drops_one_that_is_called_off(box, open_page):
    start(box, "round-robin", *WIDEST[:20])
    page = open_page(url(box, "/board"))
    expect(page.locator("#panel")).to_contain_text("2 of 2")
    ask_to(box, "call-off")
    expect(page.locator("#panel")).to_be_hidden()


def test_the_board_says_who_is_wanted_next_while_a_match_fills_it(box, open_page):
    start(box, "knockout", *WIDEST[:4])
    waiting = set(WIDEST[:4]) - set(up(box))
    begin(box)
    page = open_page(url(box, "/board"), viewport={"width": 1024, "height": 768})
    for name in waiting:
        expect(page.locator("#calls")).to_contain_text(name)
    assert page.evaluate(CUT_SHORT) == []


def test_the_board_keeps_the_nights_rules_then_hails_the_champion(box, open_page):
    ids = start(box, "knockout", "Ann", "Bo")
    sit_down(box, "Cy")
    page = open_page(url(box, "/board"))
    ask_to(box, "drop-box", night(box)["up"][0], box="")
    change(box, lambda game: game.with_settings(rounds=2))
    expect(page.locator("#panel")).to_contain_text("0 of 1 decided")
    expect(page.get_by_role("heading", level=1)).to_have_text("Next match")
    expect(page.locator("#game")).to_have_text("Classic, 1 round")
    ask_to(box, "no-show", night(box)["matches"][0], player=ids["Bo"])
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann is the champion")
    expect(page.locator("#waiting")).to_contain_text("Cy")
