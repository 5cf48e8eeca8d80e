"""Long names are kept whole, and shortened only on the screen, which conftest.py checks."""

import json

import pytest

from playing import LONGEST_NAME, each, play_round
from shutbox_firmware.settings import languages
from visiting import WEB, call, enrol, roster

NAMES = ["W" * 60, LONGEST_NAME, "Siobhán O'Shaughnessy"]


def sit_everybody_down(box):
    for id_ in roster(box).values():
        assert call(box, "/api/queue", {"name": "", "player": id_})[0] == 200


@pytest.mark.parametrize("tag", languages.tags())
@pytest.mark.parametrize("table", ["", "large = true"])
def test_a_match_is_played_under_the_longest_names(make_box, table, tag):
    box = make_box(
        f"[game]\nplayers = 3\nrounds = 1\n[table]\nnames = {json.dumps(NAMES)}\n{table}\n"
        f'language = "{tag}"'
    )
    box.tap()
    play_round(box, 0, 34, 40)
    box.wait(30)
    box.tap()
    assert each(box, "name") == NAMES


def test_namesakes_are_seated_with_their_whole_groups(make_box):
    box = make_box(WEB)
    groups = "Wednesday Darts Team A", "Wednesday Darts Team B"
    enrol(box, "Name,Group\n" + "\n".join(f"Siobhán O'Shaughnessy,{group}" for group in groups))
    sit_everybody_down(box)
    box.tap()
    assert each(box, "name") == [f"Siobhán O'Shaughnessy ({group})" for group in groups]


def test_the_longest_name_gives_way_to_some_of_its_group(make_box):
    box = make_box(WEB)
    enrol(box, f"Name,Group\n{LONGEST_NAME},3B\n{LONGEST_NAME},Wednesday Darts")
    sit_everybody_down(box)
    box.tap()
    assert each(box, "name") == [f"{LONGEST_NAME[:55]} (3B)", f"{LONGEST_NAME[:49]} (Wednesda)"]
