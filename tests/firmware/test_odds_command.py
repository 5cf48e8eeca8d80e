import json

import pytest

from shutbox_firmware.cli import main


@pytest.fixture
def odds(capsys):
    def run(arguments):
        status = main(["odds", *arguments.split()])
        return status, *capsys.readouterr()

    return run


def test_it_defaults_to_the_classic_game_on_a_full_box(odds):
    assert "9.7614%" in odds("")[1]
    figures = json.loads(odds("--json")[1])
    assert figures.keys() == {"shut_chance", "expected_score"}
    assert figures["shut_chance"] == 956177159 / 9795520512


def test_a_throws_moves_are_ranked(odds):
    moves = json.loads(odds("--open 1,2,3 --dice 3 --json")[1])["moves"]
    assert [move["lids"] for move in moves] == [[3], [1, 2]]
    assert moves[1] == {"lids": [1, 2], "shut_chance": 1 / 6, "expected_score": 2.5}


def test_the_rules_can_be_changed(odds):
    assert "11.1575" in odds("--one-die never")[1]
    assert "7.4194%" in odds("--flips two-at-most")[1]
    assert "shut 12" in odds("--tiles 12 --dice 6,6")[1]


def test_a_throw_with_no_move(odds):
    assert "No move. The turn scores 13." in odds("--open 6,7 --dice 1,2")[1]
    assert json.loads(odds("--open 6,7 --dice 1,2 --json")[1])["moves"] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--open 1,10", "no lid 10"),
        ("--open 1,1", "lid 1 twice"),
        ("--open a", "whole numbers"),
        ("--dice 3,7", "not 7"),
        ("--dice 1,2,3", "one die or two"),
        ("--tiles 13", "from 2 to 12"),
        ("--tiles many", "from 2 to 12"),
        ("--flips any", "any-sum"),
    ],
)
def test_a_mistake_gets_one_line(odds, arguments, cause):
    status, out, errors = odds(arguments)
    assert status == 1
    assert out == ""
    assert errors.count("\n") == 1
    assert cause in errors
