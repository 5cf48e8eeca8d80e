"""The pages of a room, in a browser. Red is the hub."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from backing_up import ONE_ROUND, a_match, back_up
from competing import ask_to, night, play_match, start, up
from linking import cut_off, until, wait
from shutbox_firmware.link.transport import InProcess, LocalBroker
from visiting import PIN, WEB, call, change_player, enrol, roster, sit_down, url
from web.at_the_simulator import button, viewport

expect.set_options(timeout=20_000)
BLUE_IS_OFF = "Blue is not answering, so its latest play may be missing."
RED_IS_OFF = "Red is the hub, which keeps the room's records, and it is not answering."
STILL_NAMED = "Blue is not answering, and keeps an erased name until it is next linked."


@pytest.fixture
def network():
    return LocalBroker()


@pytest.fixture
def room(make_box, network, tmp_path):
    """Ann has beaten Bo on Red, and Cy has beaten Ann on Blue."""
    red, blue = boxes = [
        make_box(
            f'[link]\nname = "{name}"\nhub = {is_hub}\n{WEB}{ONE_ROUND}',
            state_dir=tmp_path / name,
            _transport=lambda: InProcess(network),
        )
        for name, is_hub in (("Red", "true"), ("Blue", "false"))
    ]
    for box, names in (red, ("Ann", "Bo")), (blue, ("Cy", "Ann")):
        wait(boxes, 2)
        sit_down(box, *names)
        box.wait(0.6)
        a_match(box, 34, 40)
    wait(boxes, 3)
    return boxes


@pytest.fixture
def phone(open_page):
    """Open a box's page, and agree to each question, which is then in `asked`."""

    def open_(box, path, pin=None):
        page = open_page(url(box, path), viewport=viewport(360, 640))
        page.asked = []
        page.on("dialog", lambda dialog: (page.asked.append(dialog.message), dialog.accept()))
        if pin:
            page.locator("#pin").fill(pin)
            page.keyboard.press("Enter")
        return page

    return open_


def check_the_layout(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    assert [violation["id"] for violation in violations] == []


def test_a_reader_chooses_a_box_and_is_told_of_one_that_is_off(room, network, phone):
    page = phone(room[0], "records")
    leaders, matches = page.locator("#leaders tbody th"), page.locator("#matches summary")
    expect(leaders).to_have_text(["Cy", "Ann", "Bo"])
    expect(matches).to_have_text([re.compile("Cy.* · Blue · "), re.compile("Bo.* · Red · ")])
    expect(page.locator("#where option")).to_have_text(["Whole room", "Red", "Blue"])
    page.locator("#where").select_option("Blue")
    expect(leaders).to_have_text(["Cy", "Ann"])
    expect(matches).to_have_count(1)
    with cut_off(network, "Blue"):
        wait(room, 1)
        expect(page.locator("#coverage")).to_have_text(BLUE_IS_OFF)
        check_the_layout(page)
        leaders.get_by_role("link", name="Ann").click()
        expect(page.locator("#who")).to_have_text("Ann")
        expect(page.locator("#where")).to_have_value("Blue")
        expect(page.locator("#coverage")).to_have_text(BLUE_IS_OFF)
        expect(page.locator("#rivals tbody th")).to_have_text(["Cy"])
        page.locator("#where").select_option("")
        expect(page.locator("#rivals tbody th")).to_have_count(2)
        check_the_layout(page)
    wait(room, 3)
    expect(page.locator("#coverage")).to_be_empty()


def test_a_corrected_match_says_so(room, phone):
    red = room[0]
    ids = start(red, "league", "Di", "Ed", season="Winter", each=1)
    until(room, lambda: any(map(up, room)))
    play_match(next(filter(up, room)))
    wait(room, 2)
    page = phone(red, "records")
    latest = page.locator("#matches summary").first
    expect(latest.locator("strong")).to_have_text("Di 34 ★")
    [match] = night(red)["matches"]
    totals = [10 if id_ == ids["Ed"] else 20 for id_ in match["pair"]]
    ask_to(red, "result", match, player=ids["Ed"], totals=totals)
    expect(latest.locator("strong")).to_have_text("Ed 10 ★")
    expect(latest).to_contain_text("· corrected")
    wait(room, 3)
    expect(page.locator("#coverage")).to_be_empty()
    latest.click()
    expect(page.locator("#matches .turn")).to_have_count(2)
    check_the_layout(page)


def test_a_teacher_is_told_whose_results_may_be_missing(room, network, phone):
    call(room[0], "/api/players/import?class=1", b"name,group\nMei,3B\n", PIN)
    page = phone(room[0], "class?tab=results", PIN)
    with cut_off(network, "Blue"):
        wait(room, 1)
        expect(page.locator("#coverage")).to_have_text(BLUE_IS_OFF)
        check_the_layout(page)
    wait(room, 3)
    expect(page.locator("#coverage")).to_be_empty()


def test_a_group_is_made_a_class_as_it_is_added_or_later(room, phone):
    red = room[0]
    enrol(red, "name,group\nDave,Quiz\nOlu,Year 4\n")
    page = phone(red, "players", PIN)
    page.locator("details", has=page.locator("#pasted")).locator("summary").click()
    page.locator("#pasted").fill("name,group\nMei,Year 3\nJun,Year 3")
    page.locator("#paste button").click()
    page.get_by_label("These are pupils").check()
    check_the_layout(page)
    page.locator("dialog .primary").click()
    page.get_by_text("Classes", exact=True).click()
    expect(page.locator("#classes label:has(:checked)")).to_have_text(["Year 3"])
    page.get_by_role("checkbox", name="Year 4").check()
    expect(page.locator("#said")).to_contain_text("Year 4")
    check_the_layout(page)
    page.get_by_role("checkbox", name="Year 3").uncheck()
    expect(page.locator("#said")).to_contain_text("Year 3")
    private = {n for n, id_ in roster(red).items() if call(red, f"/api/player?id={id_}")[0] == 403}
    assert private == {"Olu Year 4"}


def test_an_erasure_names_the_box_that_it_has_yet_to_reach(room, network, phone):
    page = phone(room[0], "players", PIN)
    with cut_off(network, "Blue"):
        wait(room, 1)
        page.locator("#roster summary", has_text="Cy").click()
        page.locator("#roster").get_by_role("button", name="Erase").click()
        expect(page.locator("#notes")).to_have_text(STILL_NAMED)
        assert re.search(f"Cy.*no backup that was downloaded.*{STILL_NAMED}", page.asked[0], re.S)
        expect(page.locator("#roster summary")).to_have_text(["Ann", "Bo"])
        check_the_layout(page)
    wait(room, 4)
    expect(page.locator("#notes")).to_be_empty()


def test_the_hubs_health_names_a_box_that_is_off_and_can_forget_it(room, phone):
    red, blue = room
    blue.close()
    change_player(red, "erase", id=roster(red)["Cy"])
    red.wait(1)
    page = phone(red, "settings", PIN)
    lines = page.locator("#link p")
    expect(lines).to_contain_text(["It is the hub", STILL_NAMED, "Blue is not answering."])
    expect(page.locator("#matches .strike")).to_have_count(2)
    check_the_layout(page)
    button(page, "Forget Blue").click()
    expect(page.locator("#link")).not_to_contain_text("Blue")
    assert page.asked[0].startswith("Forget Blue? Its matches stay")


def test_another_boxs_settings_lead_to_the_hub_for_striking_and_erasing(room, network, phone):
    red, blue = room
    page = phone(blue, "settings", PIN)
    expect(page.locator("#to-the-hub")).to_contain_text("Red is the hub")
    expect(page.get_by_role("button", name=re.compile("Strike|Erase"))).to_have_count(0)
    check_the_layout(page)
    page.locator("#to-the-hub a").click()
    expect(page).to_have_url(url(red, "settings"))
    page.wait_for_load_state()
    page.close()
    red.close()
    blue.wait(1)
    page = phone(blue, "settings", PIN)
    expect(page.locator("#link .wrong")).to_have_text(RED_IS_OFF)
    expect(page.locator("#to-the-hub")).to_contain_text(RED_IS_OFF)
    expect(page.locator("#to-the-hub a")).to_have_count(0)
    check_the_layout(page)


def test_a_restore_brings_back_only_the_erased_players_who_are_ticked(room, phone, tmp_path):
    red = room[0]
    backup = back_up(tmp_path / "Red", tmp_path / "backup.zip")
    for name in "Bo", "Cy":
        change_player(red, "erase", id=roster(red)[name])
    page = phone(red, "settings", PIN)
    expect(button(page, "Upload a backup…")).to_be_enabled()
    for answer in "Cancel", "Restore the backup":
        page.locator("#backup-file").set_input_files(backup)
        page.get_by_role("checkbox", name="Bo", exact=True).check()
        check_the_layout(page)
        assert roster(red).keys() == {"Ann"}
        button(page, answer).click()
        expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#said")).to_contain_text("The backup is in place")
    assert roster(red).keys() == {"Ann", "Bo"}
    assert len(call(red, "/api/health", pin=PIN)[1]["kept"]) == 1


@pytest.mark.parametrize("path", ["league", "players", "class"])
def test_another_box_leads_to_the_hub_or_says_why_not_and_asks_for_no_pin(room, phone, path):
    red, blue = room
    page = phone(blue, path)
    expect(page).to_have_url(url(red, path))
    expect(page.locator("#pin")).to_be_visible()
    page.close()
    red.close()
    blue.wait(1)
    page = phone(blue, path)
    expect(page.get_by_text(RED_IS_OFF)).to_be_visible()
    expect(page.locator("#pin")).to_be_hidden()
    check_the_layout(page)


def test_with_the_hub_off_a_box_shows_its_own_records_and_the_room(room, phone):
    red, blue = room
    red.tap()
    wait(room, 1)
    overview = phone(blue, "room")
    card = overview.locator("article", has_text="Red")
    expect(card).to_contain_text("Ann")
    red.close()
    blue.wait(1)
    expect(card).to_contain_text("Offline")
    expect(card).not_to_contain_text("Ann")
    check_the_layout(overview)
    page = phone(blue, "records")
    expect(page.locator("#leaders tbody th")).to_have_text(["Cy", "Ann"])
    expect(page.locator("#coverage")).to_have_text(
        f"These are only the scores of Blue. {RED_IS_OFF}"
    )
    expect(page.locator("#where")).to_be_hidden()
    check_the_layout(page)


def test_strike_out_asks_before_it_takes_a_title_away(room, phone):
    red, _ = room
    start(red, "knockout", "Ann", "Bo")
    until(room, lambda: any(map(up, room)))
    play_match(next(filter(up, room)))
    wait(room, 2)
    page = phone(red, "settings", PIN)
    button(page, "Strike out").first.click()
    expect(page.locator("#matches .strike").first).to_contain_text("Restore")
    assert page.asked == [
        "Ann's win over Bo will be wiped.\nAnn will no longer be the champion.\nGo ahead?"
    ]
