"""A simulated box that sleeps, is switched off, or is started again."""

import json

import pytest
from playwright.sync_api import expect

from playing import next_action
from web.at_the_simulator import (
    NO_PAUSE,
    button,
    expect_down,
    lid,
    switch_off,
    wait_for_phase,
)

pytestmark = pytest.mark.browsers
LEFT_FOR_AN_HOUR = """
import time
from shutbox.referee.idle import IdleClock
start = IdleClock.__init__
def an_hour_ago(clock):
    start(clock)
    clock.keep_time(time.monotonic() - 3600, touched=True)
IdleClock.__init__ = an_hour_ago
"""


def count_a_move(sim, page):
    """From the lobby. Returns the lids that were counted."""
    for phase in "lobby", "ready":
        wait_for_phase(page, phase)
        page.keyboard.press("Space")
    wait_for_phase(page, "choose")
    _, *move = next_action(sim.status())
    page.keyboard.type("".join(map(str, move)))
    wait_for_phase(page, "ok")
    page.keyboard.press("Space")
    wait_for_phase(page, "choose")
    return sorted(move)


def test_after_a_restart_the_lids_lie_as_they_did_and_menu_keeps_the_match(
    simulator, open_page, tmp_path
):
    sim = simulator("--state-dir", tmp_path)
    page = open_page(sim.url)
    move, before = count_a_move(sim, page), sim.status()
    page.close()
    sim.stop()

    sim = simulator("--state-dir", tmp_path)
    page = open_page(sim.url)
    wait_for_phase(page, "ask")
    expect_down(page, *move)
    button(page, "Menu").click()
    wait_for_phase(page, "menu")
    button(page).click()
    wait_for_phase(page, "choose")
    for key in "dice", "open", "pending", "blinking":
        assert sim.status()[key] == before[key]


def test_a_box_that_is_asleep_says_so_on_its_dark_screen(simulator, open_page):
    page = open_page(simulator(prelude=LEFT_FOR_AN_HOUR).url)
    notice = page.locator(".window").get_by_text("Asleep")
    expect(notice).to_be_visible()
    button(page).click()
    expect(notice).to_be_hidden()


def test_off_ends_a_simulator_of_one_box_and_the_page_gives_the_command(
    simulator, open_page, tmp_path
):
    sim = simulator("--state-dir", tmp_path, prelude=NO_PAUSE)
    page = open_page(sim.url, expected=["WebSocket"])
    wait_for_phase(page, "lobby")
    switch_off(page, page.locator(".seat"))
    command = page.get_by_role("status").locator("code")
    expect(command).to_contain_text("shutbox sim --no-browser --port 0 --state-dir")
    assert "Traceback" not in sim.process.communicate(timeout=20)[1]
    assert sim.process.returncode == 0

    simulator(port=sim.port)
    wait_for_phase(page, "lobby")


def test_off_on_the_first_box_leaves_the_others_and_it_can_be_switched_on(simulator, open_page):
    sim = simulator("--boxes", 2, prelude=NO_PAUSE)
    page = open_page(sim.url)
    red, blue = (page.get_by_role("region", name=name) for name in ("Red", "Blue"))
    board, room = (
        open_page(f"{sim.url}/{path}", expected=["net::ERR", "503"]) for path in ("board", "room")
    )
    move = count_a_move(sim, page)
    switch_off(page, red)
    expect(board.get_by_role("alert")).to_be_visible()
    expect(room.locator("article", has_text="Red")).to_contain_text("Offline")

    lid(red, 9).click()  # nothing keeps this for later
    button(blue).click()
    expect(blue).to_have_attribute("data-phase", "ready")
    with sim.open("/api/status?box=blue") as answer:
        assert json.load(answer)["phase"] == "ready"
    page.reload()

    button(red, "Switch on").click()
    wait_for_phase(page, "ask")
    expect_down(red, *move)
    button(red).click()
    wait_for_phase(page, "choose")
    expect(board.locator("#stale")).to_be_hidden()
    expect(room.locator("article", has_text="Red")).not_to_contain_text("Offline")
    assert sim.status()["faults"] == []
