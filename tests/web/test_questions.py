"""A question stays open on the admin's phone while the table plays on."""

from itertools import product

from playwright.sync_api import expect

from backing_up import a_match, back_up
from competing import PUB, champion, night, play_match, start
from storing import query
from visiting import PIN, change_player, enrol, roster, url

expect.set_options(timeout=20_000)


def admin_page(open_page, box, path, meanwhile):
    """The admin says yes to every question, and is slow over the first."""
    page, asked = open_page(url(box, path), expected=["400"]), []

    def say_yes(question):
        if not asked:
            meanwhile()
        asked.append(question.message)
        question.accept()

    page.on("dialog", say_yes)
    page.locator("#pin").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#unlock")).to_be_hidden()
    return page, asked


def test_playing_a_match_again_does_not_wipe_a_final_that_was_won_meanwhile(make_box, open_page):
    box = make_box(PUB)
    start(box, "knockout", "Ann", "Bob", "Cy", "Di")
    for _ in range(2):
        play_match(box)
    page, asked = admin_page(open_page, box, "/league", lambda: play_match(box))
    page.locator(f"#match-{night(box)['matches'][1]['number']}").click()
    page.get_by_role("button", name="Play it again").click()
    expect(page.get_by_role("dialog")).to_contain_text("nothing was done")
    assert champion(box) == "Ann"
    page.get_by_role("button", name="Play it again").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert ["champion" in question for question in asked] == [False, True]
    assert champion(box) is None


def test_erasing_everything_spares_a_season_that_began_meanwhile(make_box, open_page):
    box = make_box(PUB)
    page, asked = admin_page(
        open_page, box, "/settings", lambda: start(box, "league", "Ann", "Bob", season="Winter")
    )
    page.locator("#erase-all").click()
    expect(page.locator("#said")).to_contain_text("nothing was done")
    assert night(box)["season"] == "Winter"
    page.locator("#erase-all").click()
    expect(page.locator("#said")).to_contain_text("erased")
    assert ["Winter" in question for question in asked] == [False, True]
    assert night(box) is None


def test_a_restore_does_not_replace_a_match_that_ended_meanwhile(make_box, open_page, tmp_path):
    box = make_box(PUB, state_dir=(state := tmp_path / "state"))
    a_match(box, 34, 40)
    backup = back_up(state, tmp_path / "backup.zip")
    page, _ = admin_page(open_page, box, "/settings", lambda: a_match(box, 34, 40))
    for said, matches in ("nothing was done", 2), ("The backup is in place", 1):
        page.locator("#backup-file").set_input_files(backup)
        expect(page.locator("#said")).to_contain_text(said)
        assert query(state, "SELECT count(*) FROM matches") == [(matches,)]


def test_erasing_a_class_spares_it_if_a_child_has_joined_meanwhile(make_box, open_page):
    def swap_ben_for_cy():
        change_player(box, "erase", id=roster(box)["Ben 3B"])
        enrol(box, "Name,Group\nCy,3B")

    box = make_box(PUB)
    enrol(box, "Name,Group\nAva,3B\nBen,3B")
    page, asked = admin_page(open_page, box, "/class", swap_ben_for_cy)
    page.get_by_role("button", name="Children", exact=True).click()
    page.locator("#erase-class").click()
    expect(page.locator("#said")).to_contain_text("nothing was done")
    assert "2 children" in asked[0]
    assert set(roster(box)) == {"Ava 3B", "Cy 3B"}


def test_a_list_adds_only_those_whom_its_preview_showed_as_new(make_box, open_page):
    box = make_box(PUB)
    enrol(box, "Ava\nBen")
    page, _ = admin_page(open_page, box, "/players", meanwhile=None)
    page.get_by_text("Add a whole list").click()
    file = {"name": "list.txt", "mimeType": "text/plain", "buffer": b"Ava\nBen\nCy\nDi"}
    page.get_by_label("Or choose a file").set_input_files(file)
    expect(add := page.get_by_role("button", name="Add 2 names")).to_be_visible()
    change_player(box, "erase", id=roster(box)["Ava"])
    enrol(box, "Cy")
    add.click()
    expect(page.get_by_role("status")).to_have_text("Added: 1. Here already: 2.")
    assert set(roster(box)) == {"Ben", "Cy", "Di"}


def test_a_long_double_spaced_list_can_be_added_again_with_one_more_name(make_box, open_page):
    box, names = make_box(PUB), ["".join(letters) for letters in product("bcdfghjklpqr", repeat=3)]
    enrol(box, "\n".join(names))
    page, _ = admin_page(open_page, box, "/players", meanwhile=None)
    page.get_by_text("Add a whole list").click()
    data = "\n\n".join([*names, "Ava"]).encode()
    file = {"name": "list.txt", "mimeType": "text/plain", "buffer": data}
    page.get_by_label("Or choose a file").set_input_files(file)
    page.get_by_role("button", name="Add 1 name").click()
    expect(page.get_by_role("status")).to_have_text(f"Added: 1. Here already: {len(names)}.")
