"""What a release stored, and a backup that it made, open whole in this version."""

import re
import shutil
import subprocess
import sys

import pytest

from playing import act, each, faults, lift_all, play, play_round, play_to_the_end, throw
from remote import old_menu
from shutbox_firmware.cli import main
from visiting import PIN, WEB, call, roster

pytestmark = pytest.mark.released


def play_an_evening(box):
    """Play in class and out of it, and stop in mid-throw. The numbers are the release's own."""
    for seat, name in enumerate(["Zoë", "=Łukasz"], 1):
        assert call(box, "/api/seats", {"seat": seat, "name": name})[0] == 200
    for _ in "in class", "out of class":
        old_menu(box, 6, 1)
        box.tap()
        lift_all(box)
        play_to_the_end(box)
        box.tap()
        lift_all(box)
    old_menu(box, 2, 1, 5)
    box.tap()
    lift_all(box)
    box.tap()
    play_round(box, 34, 43)
    box.tap()
    play(box, ((4, 4), (8,)))
    throw(box, 2, 3)


def scores(box):
    """Return the status, less what may differ between two boxes or two versions."""
    may_differ = "text", "address", "choices"
    return {key: value for key, value in box.status().items() if key not in may_differ}


def without_boxes(export):
    """Drop the last column of the turns, which is new, and is empty at a box with no name."""
    is_of_turns = export.startswith('\ufeff"match"')
    return re.sub(r',("box"|"")(?=\r?\n)', "", export) if is_of_turns else export


def assert_alike(then, now, exports):
    """Check that the two boxes hold the same records, and finish their match in the same way."""
    assert now.status()["dice"] == [2, 3]
    for _ in "as opened", "after the match":
        assert scores(then).items() <= scores(now).items()
        assert faults(now) == ""
        for path in exports:
            status, rows = call(now, path, pin=PIN)
            assert (status, without_boxes(rows)) == call(then, path, pin=PIN)
            assert rows.count("Zoë") >= 7
        play_to_the_end(then)
        play_to_the_end(now)


@pytest.fixture
def store(release, released_box, tmp_path):
    box = released_box(release, WEB, tmp_path / "then")
    play_an_evening(box)
    box.close()
    return tmp_path / "then"


def test_its_store_opens_whole_and_plays_on_alike(release, store, released_box, make_box, tmp_path):
    now = make_box(WEB, state_dir=shutil.copytree(store, tmp_path / "now"))
    assert_alike(released_box(release, WEB, store), now, release.exports)


def test_its_store_is_exported_alike_before_any_box_has_opened_it(release, store):
    then, now = release.then_and_now("-m", "shutbox_firmware", "export", "--state-dir", store)
    assert then == without_boxes(now)
    assert then.count("Zoë") >= 7


RESCUE = """
import pathlib, sqlite3, sys
from shutbox_firmware.store.rescue import rescue

db = sqlite3.connect(f"{sys.argv[1]}/shutbox.db")
db.executescript("DELETE FROM matches WHERE id = 1")
db.close()
rescue(pathlib.Path(sys.argv[1]))
"""


def test_a_store_that_it_rescued_opens_whole(last_release, released_box, make_box, tmp_path):
    state = tmp_path / "then"
    box = released_box(last_release, WEB, state)
    play_an_evening(box)
    box.close()
    subprocess.run([last_release.python, "-I", "-c", RESCUE, state], check=True)
    then = last_release.shutbox("export", "--state-dir", state)
    assert '"damaged"' in then
    make_box(WEB, state_dir=state).wait(5)
    command = [sys.executable, "-m", "shutbox_firmware", "export", "--state-dir", state]
    assert without_boxes(subprocess.check_output(command, encoding="utf-8")) == then


def test_its_backup_is_restored_whole(last_release, released_box, make_box, tmp_path, capsys):
    then, now, backup = (str(tmp_path / name) for name in ("then", "now", "backup.zip"))
    box = released_box(last_release, WEB, then)
    assert call(box, "/api/players/import", b"name,group\nMei,3B\nRaj,3B\n", PIN)[0] == 200
    play_an_evening(box)
    box.close()
    last_release.shutbox("backup", "--output", backup, "--state-dir", then)
    assert main(["restore", backup, "--state-dir", now]) == 0

    capsys.readouterr()
    assert main(["players", "--state-dir", now]) == 0
    players = capsys.readouterr().out
    assert "Mei" in players
    assert players.split() == last_release.shutbox("players", "--state-dir", then).split()
    boxes = released_box(last_release, WEB, then), make_box(WEB, state_dir=now)
    assert_alike(*boxes, last_release.exports)


def test_a_name_that_its_import_cut_is_made_whole_by_the_same_list(
    last_release, released_box, make_box, tmp_path
):
    listed = "First name,Last name,Class\nSiobhán,O'Shaughnessy,3B\n".encode()
    box = released_box(last_release, WEB, str(tmp_path / "state"))
    assert call(box, "/api/players/import", listed, PIN)[1]["added"] == 1
    box.close()
    box = make_box(WEB, state_dir=tmp_path / "state")
    siobhan = roster(box)["Siobhán O'Shaughnes. 3B"]
    assert "which this makes whole" in str(call(box, "/api/players/preview", listed, PIN)[1])
    assert call(box, "/api/players/import", listed, PIN)[1]["added"] == 0
    assert roster(box) == {"Siobhán O'Shaughnessy 3B": siobhan}


def test_its_competition_goes_on_alike(last_release, released_box, make_box, tmp_path):
    def play_until(has_won, *boxes):
        """Play a match at a time, and return the winners' names."""
        winners = []
        while len(winners) < has_won:
            for box in boxes:
                box.wait(2)
                lift_all(box)
                box.tap()
                status = play_to_the_end(box)
                box.wait(2)
                act(box)
            assert all(scores(box) == scores(boxes[0]) for box in boxes)
            winners.append(status["players"][status["winners"][0] - 1]["name"])
        return winners

    settings = f"{WEB}[game]\nrounds = 1"
    box = released_box(last_release, settings, tmp_path / "then")
    assert call(box, "/api/players/import", b"Ann\nBo\nCy\nDi\n", PIN)[0] == 200
    players = [player["id"] for player in call(box, "/api/players", pin=PIN)[1]["players"]]
    assert call(box, "/api/league/start", {"kind": "knockout", "players": players}, PIN)[0] == 200
    [first] = play_until(1, box)
    box.close()
    now = make_box(settings, state_dir=shutil.copytree(tmp_path / "then", tmp_path / "now"))
    second, _ = play_until(2, released_box(last_release, settings, tmp_path / "then"), now)
    finalists = call(now, "/turns.csv")[1].splitlines()[-2:]
    assert all(any(name in row for row in finalists) for name in (first, second))


def test_a_match_that_is_past_todays_limits_opens(first_release, released_box, make_box, tmp_path):
    box = released_box(first_release, WEB, tmp_path / "state")
    endless = {"game": {"rounds": 10**17}, "table": {}}
    assert call(box, "/api/settings", endless, PIN)[0] == 200
    box.tap()
    play_round(box, 34, 43)
    box.close()
    box = make_box(WEB, state_dir=tmp_path / "state")
    assert each(box, "total") == [34, 43]
    assert "cut to that" in faults(box)
