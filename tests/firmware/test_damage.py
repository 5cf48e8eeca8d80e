"""Whatever is damaged, it is named, and the history stays."""

import csv
import io
import random
import shutil
from types import SimpleNamespace

import pytest

import shutbox.referee.gestures
import shutbox.referee.referee
from playing import (
    each,
    faults,
    lift_all,
    menu,
    phase,
    play,
    play_round,
    play_to_the_end,
    start_and_throw,
    text,
    throw,
)
from shutbox_firmware.cli import main
from shutbox_firmware.errors import BoxError
from shutbox_firmware.mock import MockBox
from storing import as_format_1, past, query, retype
from visiting import PIN, WEB, call, first_event

NAMES = '[table]\nnames = ["Zoë", "Raj"]\n'
EITHER_FORMAT = pytest.mark.parametrize("format_", [1, "the latest"])


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """A class's match, a whole match, and a third in which Zoë has shut 8 and thrown 2 and 3."""
    folder = tmp_path_factory.mktemp("evening")
    (config := folder / "shutbox.toml").write_text(NAMES, encoding="utf-8")
    with MockBox(config, folder / "state", seed=1) as box:
        for _ in "in class", "out of class":
            menu(box, 6, 1)
            box.tap()
            lift_all(box)
            play_to_the_end(box)
            box.tap()
            lift_all(box)
        menu(box, 7)
        lift_all(box)
        box.tap()
        play_round(box, 34, 43)
        box.tap()
        play(box, ((4, 4), (8,)))
        throw(box, 2, 3)
    with MockBox(config, folder / "state") as box:
        status = box.status()
    assert status["phase"] == "ask"
    assert status["round"] == 2
    assert status["dice"] == [2, 3]
    return SimpleNamespace(state=folder / "state", status=status, past=past(folder / "state"))


@pytest.fixture
def state(evening, tmp_path):
    return shutil.copytree(evening.state, tmp_path / "state")


@pytest.fixture
def start(settings_file, state):
    return lambda more="": MockBox(settings_file(NAMES + more), state)


def game_of(status):
    return {key: value for key, value in status.items() if key not in ("faults", "text", "address")}


def marks(box):
    return call(box, "/api/records", pin=PIN)[1]["marks"]


TYPOS = {
    "a key": ('"sound"', '"sounf"'),
    "an open lid": ("7,9]", "7,8]"),
    "the round": ('"round":2', '"round":3'),
    "the seat": ('"seat":1', '"seat":2'),
    "a die of seven": ('"dice":[2,3]', '"dice":[7,3]'),
    "another die": ('"dice":[2,3]', '"dice":[6,3]'),
    "a move": ('"move":[8]', '"move":[9]'),
    "the stage": ('"playing"', '"waiting"'),
    "a brace": ('"turn":{', '"turn":z'),
    "the match": ('"match":"', '"latch":"'),
}


@EITHER_FORMAT
@pytest.mark.parametrize("typo", TYPOS)
def test_a_spoilt_game_is_named_and_put_right(evening, state, start, format_, typo):
    with start(WEB) as box:
        marks_before = marks(box)
    if format_ == 1:
        as_format_1(state)
    retype(state, *TYPOS[typo])
    with start(WEB) as box:
        assert "The saved game was damaged" in faults(box)
        assert game_of(box.status()) == game_of(evening.status)
        assert marks(box) == marks_before != []
        box.power_cycle()
        assert faults(box) == ""
        box.tap()
        menu(box, 5)
        box.tap()
        assert each(box, "scores") == [[34, 37], [43]]
    assert evening.past < past(state)
    assert not list(state.glob("ruined*"))


def test_what_could_not_be_read_is_kept(state, start):
    as_format_1(state)
    retype(state, '"markbook":{', '"markbook":z')
    start().close()
    assert '"tallies":[{' in (state / "damaged-game-1.txt").read_text(encoding="utf-8")


def test_a_turn_whose_throws_are_all_lost_starts_again(state, start):
    as_format_1(state)
    retype(state, '"dice":[2,3]', '"dice":[7,3]')
    query(state, "UPDATE turns SET throws = '[[' WHERE score IS NULL")
    with start() as box:
        box.tap()
        assert phase(box) == "ready"
        assert each(box, "total") == [34, 43]
        assert "its turn starts again" in faults(box)


def test_a_game_that_has_vanished_is_rebuilt_from_the_history(evening, state, start):
    as_format_1(state)
    query(state, "DELETE FROM state")
    with start() as box:
        assert "Game was damaged" in text(box)
        assert game_of(box.status()) == game_of(evening.status)


def test_a_new_match_does_not_inherit_the_turns_of_one_whose_row_has_gone(state, start):
    query(state, "DELETE FROM matches WHERE id = 3")
    before = query(state, "SELECT * FROM turns WHERE match = 3")
    with start() as box:
        start_and_throw(box, 5, 6)
    assert query(state, "SELECT * FROM turns WHERE match = 3") == before
    assert query(state, "SELECT max(id) FROM matches") == [(4,)]


@EITHER_FORMAT
@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE turns SET throws = replace(throws, '[9]', '[8]') WHERE match = 3",
        "UPDATE turns SET seat = 7 WHERE match = 3 AND seat = 2",
        "UPDATE matches SET key = 'other' WHERE id = 3",
    ],
)
def test_a_match_that_cannot_go_on_is_all_that_is_lost(state, start, format_, statement):
    if format_ == 1:
        as_format_1(state)
    query(state, statement)
    before = past(state)
    with start(WEB) as box:
        assert phase(box) == "lobby"
        assert "its match cannot go on" in faults(box)
        assert "Game was damaged" in text(box)
        assert marks(box)
        box.tap()
        assert faults(box) == ""
    assert past(state) == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE seats SET start = 4 WHERE match = 3",
        "DELETE FROM seats WHERE match = 3 AND seat = 2",
        """UPDATE matches SET rules = replace(rules, '"rounds":3', '"rounds":2')""",
        "DELETE FROM state",
        "UPDATE spare SET game = 'x'",
    ],
)
def test_the_spare_and_the_rows_make_up_for_each_other(evening, state, start, statement):
    query(state, statement)
    with start() as box:
        for named in True, False:
            assert ("has been put right" in faults(box)) is named
            assert game_of(box.status()) == game_of(evening.status)
            box.power_cycle()


def flip_a_bit(data, rng, within=None):
    at = rng.choice(within or range(len(data)))
    return data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]


def restore(evening, state):
    shutil.rmtree(state)
    shutil.copytree(evening.state, state)


@pytest.mark.slow
def test_bits_flipped_all_over_the_saved_game(evening, state, start):
    """In the file itself: in the game, in its spare, and in what SQLite keeps around them."""
    rng, whole = random.Random(1), (state / "shutbox.db").read_bytes()
    places = []
    for table in "state", "spare":
        [(cell,)] = query(state, f"SELECT CAST(game AS BLOB) FROM {table}")
        [(page,)] = query(state, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
        at, page_starts = whole.index(cell), (page - 1) * 4096
        places += [range(at, at + len(cell))] * 2
        places += [[*range(at - 8, at), *range(page_starts, page_starts + 10)]]
    named = 0
    for within in places * 30:
        restore(evening, state)
        (state / "shutbox.db").write_bytes(flip_a_bit(whole, rng, within))
        with start() as box:
            assert game_of(box.status()) == game_of(evening.status)
            assert "not saving" not in faults(box)
            named += "damaged" in faults(box)
        assert past(state) == evening.past
    assert named > 120


@pytest.mark.slow
def test_bits_flipped_all_over_a_saved_game_of_the_first_format(evening, state, start):
    """It has no checksum, so a setting or a mark may change unseen. The match may not."""
    rng = random.Random(2)
    [(whole,)] = query(state, "SELECT CAST(game AS BLOB) FROM state")
    the_turn = range(whole.index(b'"match"'), whole.index(b'"markbook"'))
    for within in [None, the_turn] * 60:
        restore(evening, state)
        as_format_1(state)
        query(state, "UPDATE state SET game = CAST(? AS TEXT)", flip_a_bit(whole, rng, within))
        with start() as box:
            assert game_of(box.status()) == game_of(evening.status) or "cannot go on" in faults(box)
        assert past(state) == evening.past


@pytest.mark.parametrize("always", [False, True], ids=["for that game", "for any game"])
def test_a_bug_at_the_start_costs_nothing(evening, state, start, monkeypatch, caplog, always):
    def view_of(game, moment, as_before=shutbox.referee.referee.view_of):
        return {}["bug"] if always or game.under_way else as_before(game, moment)

    with monkeypatch.context() as buggy:
        buggy.setattr(shutbox.referee.referee, "view_of", view_of)
        if always:
            with pytest.raises(BoxError, match="scores are untouched"):
                start()
        else:
            with start() as box:
                assert phase(box) == "lobby"
                assert "The game has failed (KeyError)" in faults(box)
    with start() as box:
        assert box.status() == evening.status
    assert caplog.text.count("KeyError: 'bug'") == 1
    caplog.clear()


def test_a_bug_in_play_is_named_and_the_match_goes_on(box, monkeypatch, caplog):
    start_and_throw(box, 4, 4)
    with monkeypatch.context() as buggy:
        buggy.setattr(shutbox.referee.gestures, "action_for_a_tap", lambda *_: 1 / 0)
        box.tap()
    assert phase(box) == "ask"
    assert "The game has failed (ZeroDivisionError)" in faults(box)
    box.tap()
    assert box.status()["dice"] == [4, 4]
    caplog.clear()


def test_a_store_with_an_endless_match_starts_with_a_warning(evening, state, start):
    as_format_1(state)
    for place in ("state", "game"), ("matches", "rules"), ("rule_sets", "rules"):
        retype(state, '"rounds":3', f'"rounds":{10**200}', *place)
    with start(WEB) as box:
        assert "cut to that" in faults(box)
        assert "Game shortened" in text(box)
        assert game_of(box.status()) == game_of(evening.status)
        assert first_event(box, "/api/board")["round_title"] == "Round 2 of 9999"
        assert call(box, "/api/records")[0] == 200


def overwrite(at, data):
    def spoil(state):
        with (state / "shutbox.db").open("r+b") as file:
            file.seek(at)
            file.write(data)

    return spoil


def garble(old, new):
    def spoil(state):
        data = (state / "shutbox.db").read_bytes()
        assert old in data
        (state / "shutbox.db").write_bytes(data.replace(old, new))

    return spoil


def spoil_the_page_of(table):
    def spoil(state):
        [(page,)] = query(state, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
        overwrite((page - 1) * 4096, b"\xff" * 4096)(state)

    return spoil


def cut_short(state):
    (state / "shutbox.db").write_bytes((state / "shutbox.db").read_bytes()[:5000])


# Each with how many of the three matches can still be read.
RUINS = {
    "a garbled table": (garble(b"CREATE TABLE dice", b"CR\xc5ATE TABLE dice"), 3),
    "a garbled column": (garble(b"started INTEGER", b"rtarted INTEGER"), 3),
    "the game's page": (spoil_the_page_of("state"), 3),
    "the rule sets' page": (spoil_the_page_of("rule_sets"), 3),
    "an index's page": (spoil_the_page_of("matches_by_rules"), 3),
    "a lost table": (lambda state: query(state, "DROP TABLE dice"), 3),
    "another program's": (lambda state: query(state, "PRAGMA application_id = 5"), 3),
    "the first byte": (overwrite(0, b"T"), 3),
    "the size of a page": (overwrite(16, b"\x11"), 3),
    "another size of page": (overwrite(16, b"\x04"), 3),
    "the count of pages": (overwrite(31, b"\x05"), 3),
    "the encoding": (overwrite(59, b"\x02"), 3),
    "the format's number": (overwrite(60, b"\xff" * 4), 3),
    "the list of tables": (overwrite(0, b"\xde\xad" * 2048), 3),
    "noise": (overwrite(0, b"\xde\xad" * 30_000), 0),
    "cut short": (cut_short, 0),
}


@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruined_store_is_kept_aside_and_what_can_be_read_is_rescued(evening, state, start, ruin):
    spoil, readable = RUINS[ruin]
    (state / "ruined-1.db").touch()
    spoil(state)
    remains = (state / "shutbox.db").read_bytes()
    with start() as box:
        assert f"ruined-2.db. Matches rescued from them: {readable}." in faults(box)
        assert "not saving" not in faults(box)
        assert (state / "ruined-2.db").read_bytes() == remains
        if readable:
            assert game_of(box.status()) == game_of(evening.status)
            assert past(state) == evening.past
            box.hold()
        start_and_throw(box, 5, 6)
        box.power_cycle()
        assert box.status()["dice"] == [5, 6]
        assert faults(box) == ""


def export_of(state, capsysbinary):
    assert main(["export", "--state-dir", str(state)]) == 0
    return list(csv.reader(io.StringIO(capsysbinary.readouterr().out.decode())))


def test_turns_are_rescued_without_their_matches(evening, state, start, capsysbinary):
    turns = query(state, "SELECT * FROM turns")
    spoil_the_page_of("matches")(state)
    with start(WEB) as box:
        assert f"Matches rescued from them: 0. Turns: {len(turns)}." in faults(box)
        for page in "/api/records?period=all", "/api/matches":
            assert call(box, page)[0] == 200
    assert query(state, "SELECT * FROM turns") == turns
    assert len(export_of(state, capsysbinary)) == 1 + len(turns)


def test_a_bad_page_costs_only_the_turns_that_are_on_it(state, start):
    for round_ in range(10, 400):
        query(state, "INSERT INTO turns VALUES (?, ?, 1, ?, 5, 0, 0, 0)", *long_turn(round_))
    before, whole = len(query(state, "SELECT * FROM turns")), (state / "shutbox.db").read_bytes()
    leaves = [
        at
        for at in range(0, len(whole), 4096)
        if whole[at] == LEAF and b"[[],[]]" in whole[at : at + 4096]
    ]
    lost = 0
    for at in leaves[1], leaves[-2]:
        lost += int.from_bytes(whole[at + 3 : at + 5])  # the page's own count of its rows
        overwrite(at, b"\xff" * 4096)(state)
    with start() as box:
        assert f"Turns: {before - lost}." in faults(box)


LEAF = 10  # how such a page starts


def long_turn(round_):
    return round_ // 10, round_, f"[[[],[]]{' ' * 99}]"


@pytest.mark.parametrize("match", ["'x'", -7, 99])
def test_the_export_has_a_turn_whose_match_is_spoilt(state, capsysbinary, match):
    clean = export_of(state, capsysbinary)
    query(state, f"UPDATE turns SET match = {match} WHERE (match, round, seat) = (2, 1, 1)")
    assert len(export_of(state, capsysbinary)) == len(clean)


def test_the_export_does_not_need_the_games_page(evening, state, capsysbinary):
    spoil_the_page_of("state")(state)
    assert len(export_of(state, capsysbinary)) > len(evening.past)


@pytest.mark.parametrize(
    "value", ["'x'", "x'ff00'", "CAST(x'ff' AS TEXT)", "1e999", "-7", "9223372036854775807"]
)
def test_a_cell_of_any_kind_spoils_only_itself(evening, state, start, capsysbinary, value):
    clean = export_of(state, capsysbinary)
    rows = {
        "matches": "id = 2",
        "rule_sets": "id = 2",
        "seats": "match = 2 AND seat = 1",
        "turns": "match = 2 AND round = 1 AND seat = 1",
        "dice": "low = 1 AND high = 1",
    }
    pages = "/api/records?period=all", "/api/matches", "/api/tonight", "/api/regulars", "/turns.csv"
    with start(WEB) as box:
        for table, where in rows.items():
            [whole, *_] = query(state, f"SELECT * FROM {table} WHERE {where}")
            for index, column, *_ in query(state, f"PRAGMA table_info({table})"):
                if column in ("id", "match"):
                    continue
                query(state, f"UPDATE OR IGNORE {table} SET {column} = {value} WHERE {where}")
                box._service.saver.revision += 1  # or the pages would answer from memory
                assert len(export_of(state, capsysbinary)) == len(clean), (table, column)
                for page in *pages, "/api/settings":
                    assert call(box, page, pin=PIN)[0] == 200, (table, column, page)
                assert call(box, "/api/matches/2")[0] in (200, 503), (table, column)
                put_back = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = {value}"
                query(state, put_back, whole[index])


def test_a_spoilt_game_does_not_stop_the_export(evening, state, capsysbinary):
    retype(state, '"turn":{', '"turn":z')
    query(state, "UPDATE matches SET started = 'noon' WHERE id = 1")
    assert main(["export", "--state-dir", str(state)]) == 0
    _, first, *rest = csv.reader(io.StringIO(capsysbinary.readouterr().out.decode()))
    assert first[1] == "damaged"
    assert 1 + len(rest) == len(evening.past) + 1
