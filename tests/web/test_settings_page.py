"""The settings page, left open on the admin's phone."""

import socket

import pytest
from playwright.sync_api import expect

from visiting import PIN, WEB, call, url
from web.at_the_board import put_in_mid_match

expect.set_options(timeout=20_000)
CUT_OFF_CHOICES = """() => [...document.querySelectorAll("#settings option")].filter((option) => {
    const pen = document.createElement("canvas").getContext("2d"), list = option.parentElement;
    const style = getComputedStyle(list), arrow = 16;
    pen.font = style.font;
    const room = list.clientWidth - 2 * parseFloat(style.paddingLeft) - arrow;
    return list.clientWidth && pen.measureText(option.text).width > room;
}).map((option) => option.text)"""


def unlocked(open_page, box, **options):
    page = open_page(url(box, "/settings"), viewport={"width": 360, "height": 640}, **options)
    page.get_by_label("PIN").fill(PIN)
    page.keyboard.press("Enter")
    page.locator("#matches > *").first.wait_for()
    return page


def save(page):
    """Press Save, and return what was sent."""
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        page.get_by_role("button", name="Save").click()
    return answer.value.request.post_data_json


def elsewhere(box, game=None, table=None):
    return call(box, "/api/settings", {"game": game or {}, "table": table or {}}, PIN)


def offered(page):
    return set(
        page.locator("#settings :is(input, select):visible").evaluate_all(
            "(all) => all.map((field) => field.id)"
        )
    )


def test_the_page_follows_the_box_except_where_it_has_been_edited(box, open_page):
    page = unlocked(open_page, box)
    page.locator("#rounds").fill("7")
    elsewhere(box, {"players": 5, "rounds": 2, "one_die": "never"}, {"locked": True})
    box.choose("Sound")
    expect(page.get_by_label("Sound")).not_to_be_checked()
    expect(page.locator("#locked")).to_be_checked()
    expect(page.locator("#named")).to_have_value("two-dice")
    expect(page.locator("#players")).to_have_value("5")
    expect(page.locator("#rounds")).to_have_value("7")
    assert save(page) == {"game": {"rounds": "7"}, "table": {}}
    expect(page.get_by_role("status")).to_contain_text("Saved")
    elsewhere(box, {"rounds": 4})
    expect(page.locator("#rounds")).to_have_value("4")
    assert save(page) == {"game": {}, "table": {}}


def test_choosing_a_game_sets_all_of_it_and_nothing_else(box, open_page):
    page = unlocked(open_page, box)
    page.locator("#named").select_option("pub")
    elsewhere(box, {"players": 5, "rounds": 2, "chips": "pot", "dice": "real"}, {"locked": True})
    save(page)
    now = call(box, "/api/settings", pin=PIN)[1]
    assert now["game"] | {"tiles": 9} == now["games"]["pub"] | {
        "players": 5,
        "rounds": 2,
        "dice": "real",
    }
    assert now["table"]["locked"]


def test_a_field_that_would_do_nothing_is_neither_offered_nor_saved(box, open_page):
    page = unlocked(open_page, box)
    usual = offered(page)
    assert not usual & {"target", "level", "lesson", "team"}
    page.locator("#rounds").fill("7")
    page.locator("#ends").select_option("knockout")
    assert offered(page) ^ usual == {"rounds", "target"}
    assert save(page)["game"] == {"ends": "knockout"}

    page.locator("#mode").select_option("class")
    page.locator("#level").select_option("six-lids")
    page.locator("#team").check()
    save(page)
    fixed = box._service.snapshot().game.fixed_rules.keys() - {"tiles"}
    assert usual - offered(page) == fixed | {"rival", "chances"}


def test_every_choice_is_explained_and_fits_a_small_phone(make_box, open_page):
    box = make_box(WEB)
    page = unlocked(open_page, box)
    page.locator("#scoring").select_option("digital")
    expect(page.locator("#scoring")).to_have_accessible_description(
        "Read them as one number 1, 2 and 5 cost 125"
    )
    for mode in "game", "class":
        page.locator("#mode").select_option(mode)
        assert page.evaluate(CUT_OFF_CHOICES) == []
    form = call(box, "/api/settings", pin=PIN)[1]["form"]
    fields = [form["name"], *form["game"], *form["table"]]
    assert all(choice["detail"] for field in fields for choice in field["choices"])


@pytest.mark.parametrize(
    ("game", "table", "words"),
    [
        ({"players": "12"}, {}, "Players must be a whole number from 1 to 9."),
        ({"rounds": ""}, {}, "Rounds must be a whole number from 1 to 9999."),
        ({}, {"lesson": "1000"}, "Lesson must be a whole number from 1 to 999."),
        ({"one_die": "always"}, {}, "One die has no such choice on this box."),
        ({"scoring": "digital", "ends": "target"}, {}, "Ends by cannot be “Target” while"),
        ({"scoring": "Digital", "chips": "difference"}, {}, "Chips cannot be “Difference” while"),
        ({"tiles": 12}, {}, "a key must be one of"),
    ],
)  # fmt: skip
def test_a_refusal_names_the_field_as_the_page_does(box, game, table, words):
    status, said = elsewhere(box, game, table)
    assert status == 400
    assert said.startswith(words)


def test_a_class_that_is_refused_for_real_dice_can_be_put_right(make_box, open_page):
    box = make_box(WEB + '[game]\ndice = "real"')
    page = unlocked(open_page, box, expected=["400"])
    page.locator("#mode").select_option("class")
    save(page)
    expect(page.get_by_role("status")).to_contain_text("Dice cannot be “Your own” while Mode is")
    page.locator("#dice").select_option("box")
    assert save(page) == {"game": {"dice": "box"}, "table": {"mode": "class"}}
    expect(page.get_by_role("status")).to_contain_text("Saved")


def test_striking_out_keeps_the_edits_and_the_list_and_older_lists_a_page_once(box, open_page):
    for number in range(45):
        put_in_mid_match(box, [f"Guest {number}"], 1)
    page = unlocked(open_page, box)
    entries = page.locator(".strike")
    first_page = entries.count()
    page.locator("#rounds").fill("7")
    page.locator("#who").select_option("Guest 3")
    page.locator("#older").evaluate("(button) => { button.click(); button.click(); }")
    expect(entries).to_have_count(2 * first_page)
    entries.last.get_by_role("button").click()
    expect(entries.last.get_by_role("button", name="Restore")).to_be_focused()
    put_in_mid_match(box, ["Guest 45"], 1)
    newest_first = [f"Guest {45 - place}" for place in range(2 * first_page + 1)]
    expect(entries.locator("bdi")).to_have_text(newest_first)
    expect(page.locator("#rounds")).to_have_value("7")
    expect(page.locator("#who")).to_have_value("Guest 3")


def test_a_page_whose_pin_has_been_changed_asks_for_it_again(make_box, open_page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = f'[web]\nlisten = "127.0.0.1:{free.getsockname()[1]}"\n'
    with make_box(f"{settings}pin = {PIN}") as box:
        page = unlocked(open_page, box, expected=["net::ERR", "403"])
    make_box(f"{settings}pin = 9999")
    expect(page.get_by_label("PIN")).to_be_visible()
