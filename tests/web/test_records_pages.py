"""The records and a player's page, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from linking import wait
from playing import play_round
from pseudo_language import Hashes
from recording import a_match, id_of, set_the_clock
from shutbox.wording.words import Words
from shutbox_firmware.link.transport import InProcess, LocalBroker
from visiting import PIN, WEB, call, change_player, sit_down, url
from web.at_the_simulator import viewport
from web.test_language import english_on

expect.set_options(timeout=20_000)
ONE_ROUND = WEB + "[game]\nrounds = 1\n"
LARGEST_TEXT = """() => {
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const all = [...document.querySelectorAll("body *")].filter((each) => each.offsetParent);
    return all.reduce((most, each) => (size(each) > size(most) ? each : most)).closest("#leaders");
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def names_on(page):
    return page.locator("#leaders tbody th")


def test_the_morning_after_leads_to_last_night_and_on_to_a_player(make_box, open_page, monkeypatch):
    box = make_box(ONE_ROUND + '[table]\nnames = ["Ann", "<b>Bo</b>"]')
    set_the_clock(monkeypatch, 3, 14, 22)
    a_match(box, 40, 34)
    set_the_clock(monkeypatch, 3, 15, 10)
    page = open_page(url(box, "/records"))
    button(page, "See last night's records").click()
    expect(names_on(page)).to_have_text(["<b>Bo</b>", "Ann"])
    expect(page.locator("#matches summary")).to_have_count(1)
    page.get_by_role("link", name="<b>Bo</b>").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Bo</b>")
    expect(page.locator("nav [aria-current=page]")).to_have_text("Records")
    expect(page.locator(".form circle")).to_have_count(1)
    expect(page.locator("#rivals tbody tr > *")).to_have_text(["Ann", "1", "1", "0"])
    page.go_back()
    expect(button(page, "Last night")).to_have_attribute("aria-pressed", "true")


def test_the_page_keeps_up_and_keeps_what_was_opened_and_chosen(make_box, open_page):
    box = make_box(WEB)
    sit_down(box, "Ann", "Raj")
    box.tap()
    play_round(box, 34, 40)
    page = open_page(url(box, "/records"))
    button(page, "All time").click()
    page.locator("#matches summary").click()
    page.locator("#dice summary").first.click()
    box.tap()
    play_round(box, 43, 0)
    expect(names_on(page)).to_have_text(["Raj", "Ann"])
    expect(page.locator(".turn:visible")).to_have_count(4)
    expect(page.locator("#dice table").first).to_be_visible()
    expect(page.locator("#dice summary").first).to_be_focused()
    expect(button(page, "All time")).to_have_attribute("aria-pressed", "true")
    call(box, "/api/strike", {"match": 1, "struck": True}, PIN)
    expect(page.locator("#leaders")).to_contain_text("struck out")


@pytest.mark.parametrize("width", [360, 1366])
def test_long_names_and_digital_scores_fit_and_the_leaders_stand_out(make_box, open_page, width):
    box = make_box(ONE_ROUND + 'scoring = "digital"\nflips = "two-at-most"')
    sit_down(box, "W" * 20, "Bartholomew the Bold")
    a_match(box, 43, 40)
    page = open_page(url(box, "/records"), viewport=viewport(width, 640))
    expect(names_on(page).first).to_be_in_viewport()
    assert page.evaluate(LARGEST_TEXT)
    assert "two-at-most" not in page.locator("main").inner_text()
    for path, ready in ("/records", ".leaders"), (f"/player?id={id_of(box, 'W' * 20)}", ".form"):
        page.goto(url(box, path))
        page.locator(ready).wait_for()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        report = Axe().run(page, options={"preload": False})
        assert [violation["id"] for violation in report.response["violations"]] == []


def test_an_older_evening_is_chosen_from_a_list_and_read_to_its_start(
    make_box, open_page, monkeypatch
):
    monkeypatch.setattr("shutbox_firmware.features.records.matches._PAGE", 1)
    box = make_box(ONE_ROUND)
    for day in 2, 2, 9:
        set_the_clock(monkeypatch, 3, day, 21)
        a_match(box, 43, 40)
    page = open_page(url(box, "/records"))
    page.get_by_label("Evening").select_option("2030-03-02")
    button(page, "Older matches").dblclick()
    expect(page.locator("summary:visible .match")).to_have_count(2)
    expect(button(page, "Older matches")).to_be_hidden()


def test_a_players_page_speaks_the_boxs_language_and_follows_a_merge_and_an_erasure(
    make_box, open_page
):
    box = make_box(ONE_ROUND)
    sit_down(box, "Ann", "Raj")
    a_match(box, 34, 40)
    ann, raj = id_of(box, "Ann"), id_of(box, "Raj")
    english, box._service.say = box._service.say, Words(Hashes())
    page = open_page(url(box, f"/player?id={raj}"), locale="ja-JP")
    assert english_on(page, ".form") == []
    box._service.say = english
    page.reload()
    change_player(box, "merge", id=raj, into=ann)
    expect(page).to_have_url(url(box, f"/player?id={ann}"))
    change_player(box, "erase", id=ann)
    expect(page.locator("#nothing")).to_have_text("This player has been erased.")
    assert "Ann" not in page.content()


def test_the_hubs_page_opens_on_the_whole_room_and_follows_the_other_boxes(make_box, open_page):
    network = LocalBroker()
    red, blue = (
        make_box(f"{ONE_ROUND}[link]\n{link}", _transport=lambda: InProcess(network))
        for link in ('name = "Red"\nhub = true', 'name = "Blue"')
    )
    page = open_page(url(red, "/records"))
    for turns in 2, 4:
        a_match(blue, 34, 40)
        wait([red, blue], 3)
        expect(page.locator("#leaders")).to_contain_text(f"in {turns} turns")
