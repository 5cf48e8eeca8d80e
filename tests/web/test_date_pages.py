"""The clock on the settings page, and undated evenings on the others, in Chromium."""

import re
import time
from datetime import UTC, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from competing import PUB, play_match, start
from dating import an_evening, at, evenings, press
from recording import a_match, id_of
from shutbox_firmware.mock.clock import MockClock
from teaching import a_turn
from visiting import PIN, WEB, url

expect.set_options(timeout=20_000)
PHONE = {"viewport": {"width": 360, "height": 740}, "locale": "en-GB"}


@pytest.fixture
def clock():
    return MockClock(at(1, 12))


@pytest.fixture
def box(make_box, clock, tmp_path):
    """It is on its third evening with no date."""
    names = '["Bartholomew the Bold", "Wilhelmina Wigglesby"]'
    box = make_box(f"{PUB}[table]\nnames = {names}", state_dir=tmp_path, _clock=clock)
    an_evening(box, 34, 40)
    an_evening(box, 36, 40)
    a_match(box, 38, 40)
    return box


def unlocked(page):
    page.fill("#pin", PIN)
    page.press("#pin", "Enter")
    return page


def settings(box, open_page, phones_time, **options):
    page = open_page(url(box, "/settings"), **PHONE, **options)
    page.clock.set_fixed_time(datetime.fromtimestamp(phones_time, UTC))
    return unlocked(page)


def test_the_landlord_dates_tonight_in_one_press_and_an_earlier_evening_by_hand(box, open_page):
    page = settings(box, open_page, at(14, 21))
    expect(page.locator("#clock")).to_contain_text("does not know the date")
    page.get_by_text("Give each evening its date").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert Axe().run(page, options={"preload": False}).violations_count == 0
    page.get_by_role("button", name="Take the date from this device").click()
    expect(page.locator("#clock")).to_contain_text("14 Mar 2030, 21:00, from a phone")
    second = page.locator("#clock form", has_text="Undated evening 2")
    second.get_by_label("Date").fill("2030-03-07")
    second.get_by_role("button").click()
    expect(second).to_have_count(0)
    assert evenings(box) == ["2030-03-14", "2030-03-07", "undated-1"]


def test_a_phone_with_an_earlier_date_is_doubted(box, open_page, clock):
    press(box, at(14, 20))
    box.power_cycle()
    page = settings(box, open_page, at(10, 21))
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_role("button", name="Take the date from this device").click()
    expect(page.locator("#clock")).to_contain_text("10 Mar 2030")
    assert "play that is dated 14 Mar 2030" in asked[0]


def test_a_box_in_another_zone_is_sent_the_phones(box, open_page, clock):
    zone = "Pacific/Marquesas" if time.timezone != 34200 else "Asia/Tokyo"
    clock.jump(at(14, 21), "network")
    page = settings(box, open_page, at(14, 21), timezone_id=zone)
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name="Use this device's time zone").click()
    assert (clock.zone(), clock.source()) == (zone, "network")


def test_no_page_shows_an_undated_evening_as_a_date(box, open_page):
    def shows(path, words):
        page = open_page(url(box, path), **PHONE, timezone_id="America/Los_Angeles")
        expect(page.locator("main")).to_contain_text(words)
        assert not re.search(r"197[01]", page.locator("main").text_content())
        return page

    page = shows("/records", "Undated evening 3 ·")
    page.get_by_role("button", name="Undated evening 2").click()
    expect(page.locator("#when")).to_have_text("Undated evening 2")
    expect(page.locator("#leaders")).to_contain_text("36.0")
    shows(f"/player?id={id_of(box, 'Bartholomew the Bold')}", "Undated evening 1")
    start(box, "league", "Ann", "Bo", season="Spring", each=1)
    play_match(box)
    shows("/league", "Undated evening 3")


def test_nor_does_the_teachers(make_box, clock, open_page):
    box = make_box(f'{WEB}[table]\nmode = "class"\nlesson = 4', _clock=clock)
    box.tap()
    a_turn(box)
    page = unlocked(open_page(url(box, "/class")))
    page.get_by_text("Results", exact=True).click()
    expect(page.locator("#over")).to_contain_text("Undated 1")
