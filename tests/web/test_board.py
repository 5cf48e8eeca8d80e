"""The board, as a pub's TV shows it."""

import io
from dataclasses import replace

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from playing import lift_all, play_round, score, throw
from shutbox.play import seating
from shutbox.play.lineup import Fixture, Guest
from shutbox.play.players import Person
from shutbox.rules import Rules
from shutbox_firmware.features.competitions.duties import Duties
from visiting import PIN, WEB, call, sit_down, url
from web.at_the_board import (
    CUT_SHORT,
    SCREENS,
    SIZE_OF_THE_NAMES,
    change,
    long_names,
    put_in_mid_match,
    widest_names,
)
from web.at_the_simulator import SCROLLS, viewport

expect.set_options(timeout=20_000)
ONE_ROUND = WEB + "[game]\nrounds = 1\n"
HARDEST = {"chips": "pot", "scoring": "digital"}


def board(open_page, box, size=(1920, 1080), query=""):
    page = open_page(url(box, f"/board{query}"), viewport=viewport(*size))
    page.locator("#best b").wait_for()
    return page


def cells(page, row):
    return page.locator("#sheet tbody tr").nth(row).locator("td")


def seat_directly(box, *names):
    for name in names:
        change(box, lambda game, name=name: seating.sat_down(game, Person(id="", name=name)))


def play_a_match(box, *names):
    sit_down(box, *names)
    box.tap()
    play_round(box, 34, 40)


def expect_whole(page, names, least_size):
    expect(page.locator("#sheet bdi")).to_have_text(names)
    assert page.evaluate(CUT_SHORT) == []
    assert not page.evaluate(SCROLLS)
    assert page.evaluate(SIZE_OF_THE_NAMES) >= least_size


def resize(page, size):
    page.set_viewport_size(viewport(*size))
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")


def test_three_short_names_are_large_beside_every_round(box, open_page):
    put_in_mid_match(box, ["Zoë", "Sam", "Łukasz"], 3)
    page = board(open_page, box)
    expect_whole(page, ["Zoë", "Sam", "Łukasz"], 3)
    expect(page.locator("#sheet thead th")).to_have_text(["Player", "R1", "R2", "R3", "Total"])


def test_the_widest_names_stay_whole_on_the_smallest_screen(box, open_page):
    put_in_mid_match(box, widest_names(9), 12, **HARDEST)
    seat_directly(box, *long_names(6))
    page = board(open_page, box, (1024, 768))
    expect_whole(page, widest_names(9), 2)
    expect(page.locator("#waiting")).to_contain_text("more")


@pytest.mark.parametrize("look", ["", "?look=cards"])
@pytest.mark.parametrize("names_for", [long_names, widest_names])
def test_names_stay_whole_for_any_players_on_any_screen(box, open_page, names_for, look):
    page = board(open_page, box, query=look)
    for players in *range(1, 10), 16, 40:
        names = names_for(players)
        rounds, rules = [(12, HARDEST), (3, {"chips": "difference"}), (150, {})][players % 3]
        put_in_mid_match(box, names, min(rounds, 300 // players), **rules)
        throw(box, 6, 5)
        expect(page.locator("#sheet bdi")).to_have_text(names)
        expect(page.get_by_role("img", name="A die showing 5")).to_be_visible()
        for size in SCREENS:
            resize(page, size)
            expect_whole(page, names, 1.9 if players <= 9 else 1)


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)])
def test_the_widest_winner_is_named_whole(make_box, open_page, size):
    box = make_box(ONE_ROUND)
    play_a_match(box, *widest_names(2))
    page = board(open_page, box, size)
    expect(page.locator("#who")).to_have_text(f"{'W' * 20} wins!")
    assert page.evaluate(CUT_SHORT) == []


def test_a_play_off_shows_its_scores_the_one_to_beat_and_whose_turn_it_is(make_box, open_page):
    box = make_box(ONE_ROUND)
    sit_down(box, "Ann", "Bob")
    box.tap()
    play_round(box, 34, 34)
    box.tap()
    score(box, 36)
    lift_all(box)
    page = board(open_page, box)
    expect(page.locator("#sheet thead th").last).to_have_text("Play-off")
    expect(cells(page, 0)).to_have_text(["34", "34", "36"])
    expect(page.locator("#to-beat")).to_have_text("To beat: 36")
    expect(page.get_by_role("status")).to_have_text("Bob's turn. to roll")
    score(box, 35)
    expect(cells(page, 1)).to_have_text(["34", "34", "35"])
    expect(page.locator("#to-beat")).to_be_empty()


def test_the_last_match_keeps_its_rules_until_a_new_group_sits_down(make_box, open_page):
    box = make_box(ONE_ROUND)
    play_a_match(box, "Ann", "Bob")
    box.tap()
    page = board(open_page, box)
    call(box, "/api/settings", {"game": {"rounds": 5, "chips": "pot"}, "table": {}}, PIN)
    expect(page.get_by_role("status")).to_contain_text("Next: Classic, 5 rounds")
    for _ in "in the lobby", "in its menu":
        expect(page.locator("#who")).to_have_text("Ann won")
        expect(page.locator("#game")).to_have_text("Classic, 1 round")
        expect(cells(page, 0)).to_have_text(["34", "34"])
        box.hold()
        expect(page.get_by_role("status")).to_contain_text("The menu is open")

    seat_directly(box, *long_names(11))
    expect(page.locator("#sheet bdi")).to_have_text(long_names(9))
    expect(page.locator("#waiting bdi")).to_have_text(long_names(11)[9:])
    expect(page.locator("#who")).to_have_text("Next match")
    expect(page.locator("#game")).to_contain_text("5 rounds")
    expect(page.locator("#sheet td")).to_have_count(0)


def test_class_mode_is_named_for_as_long_as_it_is_on(box, open_page):
    page = board(open_page, box)
    for mode in "class", "game":
        call(box, "/api/settings", {"game": {}, "table": {"mode": mode}}, PIN)
        expect(page.get_by_text("Class mode")).to_be_visible(visible=mode == "class")


def test_an_erased_name_and_a_struck_score_leave_the_board(make_box, open_page, tmp_path):
    box = make_box(ONE_ROUND, state_dir=tmp_path / "state")
    play_a_match(box, "Ann", "Bob")
    box.tap()
    page = board(open_page, box)
    expect(page.locator("#best")).to_contain_text("Ann: 34")
    call(box, "/api/erase-name", {"name": "Ann"}, PIN)
    expect(page.locator("main")).not_to_contain_text("Ann")
    expect(page.locator("#best")).to_contain_text("Bob: 40")
    [match] = call(box, "/api/matches")[1]["matches"]
    call(box, "/api/strike", {"match": match["id"], "struck": True}, PIN)
    expect(page.locator("#best")).to_contain_text("none yet")


def scanned(page):
    page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))]


def test_the_code_for_joining_scans_in_the_lobby_and_in_play(box, open_page):
    page = board(open_page, box, (1024, 768))
    assert scanned(page) == [url(box, "/names")]
    box.tap()
    expect(page.locator("#round")).to_contain_text("Round 1")
    assert scanned(page) == [url(box, "/names")]
    call(box, "/api/settings", {"game": {}, "table": {"naming": False}}, PIN)
    expect(page.get_by_role("img", name="Scan to join")).to_be_hidden()


def test_the_code_of_a_simulated_box_leads_to_that_box(simulator, open_page):
    sim = simulator("--boxes", 2)
    page = open_page(f"{sim.url}/board?box=blue")
    page.locator("#best b").wait_for()
    assert scanned(page) == [f"{sim.url}/names?box=blue"]


def test_an_older_browser_gets_a_sentence(box, open_page):
    page = board(open_page, box)
    expect(page.get_by_text("too old")).to_be_hidden()
    page.add_init_script("CSS.supports = () => false")
    page.reload()
    expect(page.get_by_text("too old")).to_be_visible()
    expect(page.get_by_role("main")).to_be_hidden()


def test_a_called_match_names_who_is_up(box, open_page, monkeypatch):
    monkeypatch.setattr(Duties, "step", lambda *_: None)  # It would take a made-up call away.
    page = board(open_page, box)
    fixture = Fixture("final", (Guest("Ann"), Guest("Bob")), Rules(rounds=1))
    change(box, lambda game: replace(game, fixture=fixture))
    expect(page.locator("#who")).to_have_text("Next: Ann and Bob")
    expect(page.locator("#game")).to_have_text("Classic, 1 round")
