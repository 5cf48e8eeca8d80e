"""The rival, head starts, chances and arithmetic, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from playing import each, lift_all, play_round, throw
from recording import id_of
from rivalry import a_round, against
from visiting import PIN, WEB, call, enrol, sit_down, url
from web.at_the_board import CUT_SHORT, SCREENS, long_names, put_in_mid_match
from web.at_the_simulator import viewport

expect.set_options(timeout=20_000)
CHANCES = WEB + "[table]\nchances = true\n"


def violations(page):
    return [v["id"] for v in Axe().run(page, options={"preload": False}).response["violations"]]


def unlocked(page):
    page.fill("#pin", PIN)
    page.press("#pin", "Enter")
    return page


def test_the_board_follows_the_chances_and_plots_them(make_box, open_page):
    box = make_box(CHANCES)
    page = open_page(url(box, "/board"))
    box.tap()
    expect(page.locator("td.chance")).to_have_text(["50%", "50%"])
    play_round(box, 34, 43)
    first = round(100 * each(box, "chance")[0])
    assert 60 < first < 90
    expect(page.locator("td.chance")).to_have_text([f"{first}%", f"{100 - first}%"])
    lines = page.locator("#plot polyline").all()
    heights = [
        [float(p.split(",")[1]) for p in line.get_attribute("points").split()] for line in lines
    ]
    assert heights[0][0] == heights[1][0] and heights[0][-1] < heights[1][-1]


@pytest.mark.parametrize("players", [9, 40])
def test_long_names_stay_whole_beside_the_chances(make_box, open_page, players):
    box = make_box(CHANCES)
    put_in_mid_match(box, long_names(players), 4)
    for size in SCREENS:
        page = open_page(url(box, "/board"), viewport=viewport(*size))
        expect(page.locator("td.chance")).to_have_count(players)
        assert page.evaluate(CUT_SHORT) == []


def test_a_parent_gives_a_head_start_from_a_phone_and_the_board_shows_it(box, open_page):
    sit_down(box, "Ava", "Dad")
    board, phone = open_page(url(box, "/board")), open_page(url(box, "/names"))
    phone.get_by_text("Give somebody a head start").click()
    phone.get_by_label("Points off for Ava").fill("12")
    phone.keyboard.press("Enter")
    expect(phone.locator("#said")).to_have_text("Ava has a head start of 12 in the next match.")
    assert violations(phone) == []
    expect(board.locator("#sheet tbody tr").first).to_contain_text("\u221212")
    box.tap()
    expect(board.locator("#sheet tbody tr").first.locator("td")).to_have_text(
        ["", *["\u221212"] * 2]
    )


def test_the_landlord_sets_the_new_keys(box, open_page):
    page = unlocked(open_page(url(box, "/settings")))
    page.get_by_label("Rival").select_option("Best")
    page.locator("#start").select_option("Three down")
    page.get_by_label("Show who is winning").check()
    page.locator("form", has=page.locator("#rival")).get_by_role("button", name="Save").click()
    expect(page.locator("#said")).to_contain_text("Saved")
    box.tap()
    assert (each(box, "name")[-1], box.status()["blinking"]) == ("Box (best)", [1, 2, 3])
    assert each(box, "chance") == [0.3333] * 3


def test_a_players_page_has_their_record_against_the_box(make_box, open_page):
    box = make_box(WEB + against("fair", table='names = ["Ann"]'))
    box.tap()
    a_round(box, 40, 1, 1, 1, 1)
    page = open_page(url(box, f"/player?id={id_of(box, 'Ann')}"))
    expect(page.locator("#levels tbody tr > *")).to_have_text(["Fair", "1", "1", "0"])


def test_the_teacher_has_a_grid_and_questions_for_each_operation(make_box, open_page):
    box = make_box(f'{WEB}[game]\nflips = "sum-difference-or-product"\n[table]\nmode = "class"')
    enrol(box, "Ava, 3B")
    sit_down(box, "Ava")
    box.tap()
    throw(box, 4, 6)
    for lids in (9, 8, 6), (3,):
        box.shut(*lids)
        box.tap()
        lift_all(box)
    page = unlocked(open_page(url(box, "/class")))
    page.get_by_role("button", name="Results").click()
    expect(page.locator("#grid h2")).to_have_text(["Taking away", "Multiplying"])
    expect(page.get_by_role("button", name="Ava, multiplying to make 24")).to_have_text("0/11")
    assert violations(page) == []
    page.get_by_role("button", name="Worksheets").click()
    expect(page.locator(".paper.key")).to_contain_text("To practise: difference 2, product 24")
    expect(page.locator(".paper.key")).to_contain_text("6 \xd7 4 = 24")
    expect(page.locator(".paper.key")).to_contain_text("6 \u2212 4 = 2")


@pytest.mark.parametrize(("before", "after"), [("1", "5"), ("", "15")])
def test_a_guest_who_sits_down_does_not_disturb_a_head_start_being_typed(
    box, open_page, before, after
):
    sit_down(box, "Ava", "Dad")
    phone = open_page(url(box, "/names"))
    phone.get_by_text("Give somebody a head start").click()
    phone.get_by_label("Points off for Ava").select_text()
    phone.keyboard.type(before)
    sit_down(box, "Gran")
    expect(phone.get_by_label("Points off for Gran")).to_be_visible()
    phone.keyboard.type(after)
    expect(phone.get_by_label("Points off for Ava")).to_have_value("15")

    phone.keyboard.press("Enter")
    expect(phone.locator("#said")).to_contain_text("Ava has a head start of 15")
    call(box, "/api/head-starts", {"name": "Ava", "points": 7})
    expect(phone.get_by_label("Points off for Ava")).to_have_value("7")
