"""Health and backups on the settings page, in a browser."""

import re
import threading

import pytest
from playwright.sync_api import expect

from backing_up import ONE_ROUND, a_match, back_up
from playing import phase, start_and_throw
from shutbox_firmware.features.backup import checking
from shutbox_firmware.settings import version
from storing import past, query
from visiting import PIN, WEB, url

expect.set_options(timeout=20_000)


@pytest.fixture
def box(make_box, tmp_path):
    box = make_box(ONE_ROUND + WEB, state_dir=tmp_path / "state")
    a_match(box, 34, 43)
    return box


def unlocked(open_page, address, **options):
    page = open_page(address, viewport={"width": 360, "height": 640}, **options)
    page.get_by_label("PIN").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("#version")).to_have_text(version.installed())
    page.asked = []
    page.on("dialog", lambda dialog: (page.asked.append(dialog.message), dialog.accept()))
    return page


def download(page, path):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download a backup").click()
    started.value.save_as(path)
    expect(page.locator("#said")).to_contain_text(started.value.suggested_filename)
    return path


def upload(page, path):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Upload a backup").click()
    choosing.value.set_files(path)


def test_the_landlord_backs_up_restores_in_mid_match_and_goes_back(
    box, open_page, tmp_path, monkeypatch
):
    page, other = (unlocked(open_page, url(box, "/settings")) for _ in range(2))
    expect(page.locator("#last-backup")).to_have_text("None has been taken.")
    backup = download(page, tmp_path / "<b>.zip")
    start_and_throw(box, 4, 5)
    expect(page.locator("#last-backup")).to_contain_text("1 match since")
    may_go_on, real = threading.Event(), checking.make_ready
    monkeypatch.setattr(checking, "make_ready", lambda *given: may_go_on.wait(20) and real(*given))
    upload(page, backup)
    expect(page.get_by_role("progressbar", name="Reading the backup")).to_be_visible()
    expect(page.get_by_role("button", name="Download a backup")).to_be_disabled()
    may_go_on.set()
    expect(page.locator("#said")).to_have_text(
        "The backup is in place, with 1 match. To undo that, go back to copy 1."
    )
    assert re.search("<b>.zip.*match that is being played will stop", page.asked[0], re.DOTALL)
    assert phase(box) == "lobby"
    expect(other.locator("#matches .strike")).to_have_count(1)
    other.get_by_text("What was replaced").click()
    other.get_by_role("button", name="Go back").click()
    expect(other.locator("#said")).to_contain_text("with 2 matches")
    assert phase(box) == "ask"
    other.get_by_role("button", name="Delete").last.click()
    expect(other.locator(".copy")).to_have_text([re.compile("^Copy 2")])


def test_a_bad_file_is_named_and_a_fault_shows_by_itself(box, open_page, tmp_path):
    page = unlocked(open_page, url(box, "/settings"), expected=["400"])
    (tmp_path / "photo.jpg").write_bytes(bytes(3_000_000))
    upload(page, tmp_path / "photo.jpg")
    expect(page.locator("#said.wrong")).to_contain_text("not a shutbox backup. Nothing has changed")
    with (tmp_path / "film.mp4").open("wb") as film:
        film.truncate(600_000_000)
    upload(page, tmp_path / "film.mp4")
    expect(page.locator("#said.wrong")).to_contain_text("film.mp4 is over 500 MB")
    box.unplug_display()
    box.hold()
    expect(page.locator("#faults")).to_contain_text("No display answers")
    expect(page.locator("#said.wrong")).to_contain_text("film.mp4")


def test_the_page_opens_on_a_box_that_cannot_read_its_records(box, open_page, tmp_path):
    backup = back_up(tmp_path / "state", tmp_path / "b.zip")
    query(tmp_path / "state", "PRAGMA user_version = 99")
    box.power_cycle()
    page = unlocked(open_page, url(box, "/settings"), expected=["503"])
    expect(page.locator("#faults")).to_contain_text("newer shutbox")
    upload(page, backup)
    expect(page.locator("#faults")).to_have_text("None")
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("1")


@pytest.mark.parametrize(("boxes", "which", "folder"), [(1, "", ""), (3, "?box=Blue", "blue")])
def test_a_simulated_box_takes_a_real_ones_backup(
    boxes, which, folder, box, simulator, settings_file, open_page, tmp_path
):
    backup = back_up(tmp_path / "state", tmp_path / "b.zip")
    state = tmp_path / "sim"
    sim = simulator("--config", settings_file(WEB), "--boxes", boxes, "--state-dir", state)
    # The question changes once the box has met its hub.
    sim.wait_until(lambda _: boxes == 1 or query(state / folder, "SELECT 1 FROM peers"))
    page = unlocked(open_page, f"{sim.url}/settings{which}")
    upload(page, backup)
    expect(page.locator("#said")).to_contain_text("with 1 match")
    assert past(state / folder) == past(tmp_path / "state")
    assert download(page, tmp_path / "again.zip").stat().st_size > 2000
    if boxes > 1:
        sim.wait_until(lambda _: past(state / "red") == past(tmp_path / "state"))
        assert past(state / "green") == set()
