"""Where things lie on the simulator's page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from web.at_the_simulator import OUT_OF_REACH, SCROLLS, SIZES, button, viewport, wait_for_phase

pytestmark = pytest.mark.browsers
PLACES = """(selector) => [...document.querySelectorAll(selector)]
    .map((element) => element.getBoundingClientRect().toJSON())"""
# Whether 200 characters fit, and move nothing.
TAKES_A_LONG_CAPTION = """() => {
    const caption = document.querySelector(".caption"), roll = document.querySelector(".roll");
    caption.textContent = "Tap.";
    const before = roll.getBoundingClientRect().top;
    caption.textContent = "4 Leave the match, 5 Give up this turn. ".repeat(5);
    return caption.scrollHeight <= caption.clientHeight
        && roll.getBoundingClientRect().top === before;
}"""


def check_that_it_fits(page):
    assert page.evaluate(OUT_OF_REACH) == []
    assert not page.evaluate(SCROLLS)
    assert page.evaluate(TAKES_A_LONG_CAPTION)
    for place in page.evaluate(PLACES, ".lid, .roll, .menu, .lift"):
        assert min(place["width"], place["height"]) >= 44
    for place in page.evaluate(PLACES, "canvas"):
        assert (place["width"] % 128, place["height"] % 64) == (0, 0)


@pytest.mark.parametrize("tiles", [9, 12])
def test_a_box_fits_every_screen_with_controls_for_a_finger(
    simulator, open_page, settings_file, tiles
):
    page = open_page(simulator("--config", settings_file(f"[game]\ntiles = {tiles}")).url)
    wait_for_phase(page, "lobby")
    for size in *SIZES, (768, 1024), (1024, 768), (667, 375):
        page.set_viewport_size(viewport(*size))
        check_that_it_fits(page)


def test_four_boxes_of_twelve_lids_fit_a_tv(simulator, open_page, settings_file):
    sim = simulator("--boxes", 4, "--config", settings_file("[game]\ntiles = 12"))
    page = open_page(sim.url, viewport=viewport(1920, 1080))
    expect(page.locator(".lid")).to_have_count(48)
    check_that_it_fits(page)


def test_the_help_teaches_the_game_and_gives_the_keys_back(simulator, open_page):
    sim = simulator()
    page = open_page(sim.url, viewport=viewport(360, 640))
    wait_for_phase(page, "lobby")
    for close in button(page, "Back to the box").click, lambda: page.keyboard.press("Escape"):
        button(page, "How to play").click()
        for words in (
            "add up",
            "count against you",
            "lowest total",
            "hint",
            "choose Take back",
            "Space",
        ):
            expect(page.get_by_role("dialog")).to_contain_text(words)
        page.keyboard.type("3 m")  # none of these is for the box
        report = Axe().run(page, options={"preload": False})
        assert [violation["id"] for violation in report.response["violations"]] == []
        close()
        expect(page.get_by_role("dialog")).to_be_hidden()
    page.keyboard.press("Space")
    wait_for_phase(page, "ready")
