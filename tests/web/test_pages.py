"""The pages, in Chromium, on a mock box."""

import socket
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from playing import each, play_round, start_and_throw, text
from shutbox.variants import FLIPS, FlipRule, offered
from shutbox.wording.rules import KEYS, Value
from visiting import AWKWARD_NAMES, PIN, WEB, call, sit_down, url

expect.set_options(timeout=20_000)
TV, PHONE = {"width": 1920, "height": 1080}, {"width": 390, "height": 844}


def unlock(page, pin=PIN):
    page.get_by_label("PIN").fill(pin)
    page.get_by_role("button", name="Open").click()


def test_the_board_follows_play_and_names_stay_text(make_box, open_page):
    box = make_box(WEB + '[game]\nname = "canoga"\nplayers = 5')
    sit_down(box, *AWKWARD_NAMES)
    page = open_page(url(box, "/board"), viewport=TV)
    box.tap()
    play_round(box, 40, 34, 43, 43, 43)
    start_and_throw(box, 4, 5)
    box.shut(2)
    expect(page.get_by_role("status")).to_have_text("=1+1's turn. Need 7")
    expect(page.get_by_role("img", name="A die showing 5")).to_be_visible()
    expect(page.locator(".pending")).to_have_text("2")
    expect(page.locator("#sheet bdi")).to_have_text(AWKWARD_NAMES)
    expect(page.locator("#sheet tbody tr").nth(1).locator("td")).to_have_text(
        ["34", "34", "\u22121"]
    )
    expect(page.locator("#pot")).to_have_text("Pot: 9 chips")
    expect(page.locator("#best")).to_contain_text("<b>Bo</b>: 34")
    page.get_by_role("link", name="Cards").click()
    expect(page.locator(".hand").nth(1).locator(".up").first).to_have_text("A ♥\ufe0e")


def test_in_class_the_board_gives_away_no_sum(make_box, open_page):
    box = make_box(WEB + '[table]\nmode = "class"')
    page = open_page(url(box, "/board"))
    start_and_throw(box, 5, 6)
    box.shut(9)
    expect(page.get_by_role("status")).to_have_text("P1's turn. = ?")
    assert "11" not in page.locator("#play").inner_text()


def test_the_board_says_when_it_is_stale_and_reconnects(make_box, open_page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = f'[web]\nlisten = "127.0.0.1:{free.getsockname()[1]}"\n'
    with make_box(settings) as box:
        page = open_page(url(box, "/board"), expected=["net::ERR"])
        expect(page.locator("#game")).to_contain_text("Classic")
    expect(page.get_by_role("alert")).to_be_visible()
    make_box(settings + '[game]\nname = "pub"')
    expect(page.locator("#game")).to_contain_text("Pub")
    expect(page.locator("#stale")).to_be_hidden()


def test_the_pin_opens_the_settings(box, open_page):
    sit_down(box, "Raj")
    page = open_page(url(box, "/settings"), expected=["403"])
    unlock(page, "0000")
    expect(page.get_by_role("status")).to_have_text("That is not the PIN.")
    unlock(page)
    page.locator("#named").select_option("sailors")
    page.get_by_role("spinbutton", name="Target").fill("30")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert "Sailors, out at 30. Raj" in text(box)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("A name").select_option("Raj")
    page.get_by_role("button", name="Erase the name").click()
    expect(page.get_by_role("status")).to_have_text("Raj is erased.")
    assert each(box, "name") == ["P1", "P2"]


def test_saving_does_not_undo_what_was_chosen_in_the_menu_meanwhile(box, open_page):
    page = open_page(url(box, "/settings"))
    unlock(page)
    page.get_by_role("spinbutton", name="Players").fill("4")
    box.choose("Sound")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    expect(page.get_by_label("Sound")).not_to_be_checked()
    assert len(each(box, "name")) == 4


def test_a_new_flip_rule_can_be_chosen_on_the_settings_page(box, open_page, monkeypatch):
    monkeypatch.setitem(FLIPS, "three-at-most", FlipRule(most_lids=3))
    monkeypatch.setitem(KEYS["flips"].values, "three-at-most", Value("Three lids", "Up to three"))
    page = open_page(url(box, "/settings"))
    unlock(page)
    page.get_by_label("Flips").select_option(label="Three lids")
    labels = [KEYS["one_die"].values[value].label for value in offered("one_die")]
    expect(page.locator("#one_die option")).to_have_text(labels)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert call(box, "/api/settings", pin=PIN)[1]["game"]["flips"] == "three-at-most"


def test_the_records_show_a_match_throw_by_throw_and_export_it(box, open_page):
    sit_down(box, "Zoë", "<b>Bo</b>")
    box.tap()
    play_round(box, 0, 34)
    page = open_page(url(box, "/records"))
    expect(page.locator("#leaders")).to_contain_text("1 box shut in 2 turns")
    page.locator("#matches summary").click()
    expect(page.locator(".turn").last).to_contain_text("<b>Bo</b> 34")
    expect(page.locator(".turn li")).to_have_count(7)
    with page.expect_download() as download:
        page.get_by_role("link", name="Every turn").click()
    assert '"Zoë",0,"6+6 shut 3 9 |' in Path(download.value.path()).read_text(encoding="utf-8-sig")


READY = {
    "board": "#sheet bdi", "board?look=cards": ".hand", "names": "#naming",
    "records": "#dice p", "settings": "#matches > *",
}  # fmt: skip


def check(page):
    report = Axe().run(page, options={"preload": False})  # preloading breaks the page's policy
    assert [violation["id"] for violation in report.response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("viewport", "full"), [(TV, False), (PHONE, True)])
def test_every_page_is_accessible_and_fits(box, open_page, viewport, full):
    if full:
        sit_down(box, "W" * 20, "שרה")
        box.tap()
        play_round(box, 0, 34)
        start_and_throw(box, 4, 4)
        box.shut(9)
    page = open_page(url(box), viewport=viewport)
    for path, ready in READY.items():
        page.goto(url(box, path))
        if path == "settings":
            unlock(page)
        page.locator(ready).first.wait_for()
        check(page)


def test_the_simulator_is_accessible_and_has_the_cards_look(simulator, open_page):
    page = open_page(simulator().url)
    page.get_by_label("Cards").check()
    expect(page.locator(".card").first).to_have_text("A ♠\ufe0e", use_inner_text=True)
    check(page)
