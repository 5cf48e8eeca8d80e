"""Every page leads to every other, and to every box of a simulator."""

from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from visiting import PIN, call, url
from web.at_the_simulator import viewport, wait_for_phase

OF_A_BOX = ["Board", "Names", "Records", "League", "Players", "Settings", "Class"]


def link(page, name):
    return page.get_by_role("navigation").get_by_role("link", name=name, exact=True)


def walk_through(page, labels):
    for label in labels:
        link(page, label).click()
        expect(page.locator("nav [aria-current=page]")).to_have_text(label)
        expect(page.locator("nav .pages a")).to_have_text(labels)
        for each in page.locator("nav a").all():
            expect(each).to_be_in_viewport(ratio=0.99)


def test_a_real_box_links_only_to_what_it_has_and_needs_no_scripts(box, open_page):
    walk_through(open_page(url(box), java_script_enabled=False), OF_A_BOX)


def test_the_simulator_links_to_itself_and_to_its_room(simulator, open_page):
    page = open_page(simulator("--boxes", 4).url, viewport=viewport(360, 640))
    walk_through(page, ["Play", *OF_A_BOX, "Room"])


def test_the_pages_reach_every_box_and_stay_with_it(simulator, open_page, settings_file):
    sim = simulator("--boxes", 2, "--config", settings_file(f'[web]\npin = "{PIN}"'))
    page = open_page(f"{sim.url}/names")
    link(page, "Blue").click()
    page.wait_for_load_state()
    page.get_by_label("Your name").fill("Bea")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Bea")
    assert sim.status()["players"][0]["name"] == "P1"  # an address with no box is the first's

    link(page, "Board").click()
    expect(page.locator("#sheet")).to_contain_text("Bea")
    for look in "Cards", "Lids":
        page.get_by_role("link", name=look).click()
        expect(page.locator("#sheet")).to_contain_text("Bea")
    link(page, "Settings").click()
    page.wait_for_load_state()
    page.get_by_label("PIN").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#who")).to_contain_text("Bea")
    link(page, "Records").click()
    expect(page.locator("#where option")).to_have_text(["Whole room", "Red", "Blue"])
    link(page, "Play").click()
    wait_for_phase(page, "lobby")
    with pytest.raises(HTTPError, match="404"):
        sim.open("/api/status?box=pink")


@pytest.mark.parametrize("path", ["/settings", "/players", "/league", "/class"])
def test_a_page_that_needs_the_pin_says_how_to_set_one(box, make_box, path):
    with_none = make_box('[web]\nlisten = "127.0.0.1:0"')
    assert "no PIN yet" in call(with_none, path)[1]
    assert "no PIN yet" not in call(box, path)[1]
