"""The hub's pages have the records of the whole room."""

import json

import pytest

from linking import cut_off, gather, overhear, play_out, until, wait
from recording import a_match, board, page_of, records
from visiting import change_player, roster


@pytest.fixture
def switch_on(linked):
    def make(name, names=("Ann", "Raj")):
        game = f"[game]\nrounds = 1\nplayers = {len(names)}\n[table]\nnames = {json.dumps(names)}"
        return linked(name, game, seed=len(name))

    return make


def test_the_room_adds_up_each_players_turns_and_keeps_up_with_play(switch_on, bad_network):
    red, blue = boxes = switch_on("Red"), switch_on("Blue")
    a_match(red, 34, 40)
    a_match(blue, 0, 43)
    until(boxes, lambda: board(red) == {"Ann": (2, 17, 1, 2), "Raj": (2, 41.5, 0, 0)})
    assert sum(records(red)["dice"]["totals"]["seen"]) == 12
    assert records(red, "where=box")["turns"] == 2
    a_match(blue, 43, 34)
    until(boxes, lambda: sum(wins for *_, wins in board(red).values()) == 3)
    ann = page_of(red, "Ann")
    assert sorted(dot["average"] for dot in ann["form"]["dots"]) == [0, 34, 43]
    assert ann["form"]["best_turn"]["score"] == 0
    assert [(r["name"], r["won"], r["lost"]) for r in ann["rivals"]] == [("Raj", 2, 1)]


@pytest.mark.parametrize("order", [1, -1], ids=["the hub hosts", "the hub is a guest"])
def test_an_all_play_match_counts_once(linked, order):
    boxes = [
        linked(
            name,
            f'[game]\nrounds = 1\nplayers = 1\n[table]\nnames = ["{player}"]',
            hub=is_hub,
            seed=len(name),
        )
        for name, player, is_hub in (("Red", "Ann", order > 0), ("Blue", "Raj", order < 0))
    ]
    gather(boxes)
    play_out(boxes)
    wait(boxes, 3)
    hub = boxes[::order][0]
    lines = board(hub)
    assert {name: line[0] for name, line in lines.items()} == {"Ann": 1, "Raj": 1}
    assert sum(wins for *_, wins in lines.values()) == 1
    assert [(r["matches"], r["won"] + r["lost"]) for r in page_of(hub, "Ann")["rivals"]] == [(1, 1)]


def test_rules_and_evenings_that_only_another_box_has_played_are_shown(switch_on):
    red, blue = boxes = switch_on("Red"), switch_on("Blue")
    blue.choose("Two dice")
    a_match(blue, 34, 40)
    wait(boxes, 3)
    room = records(red, "period=all")
    assert [each["label"] for each in room["boards"]] == ["Two dice, 1 round"]
    assert (list(board(red, "period=all")), len(room["evenings"])) == (["Ann", "Raj"], 1)


def test_the_page_says_which_boxes_are_missing_and_keeps_what_they_sent(switch_on, network):
    red, blue, green = boxes = switch_on("Red"), switch_on("Blue"), switch_on("Green")
    a_match(blue, 34, 40)
    wait(boxes, 3)
    assert "answering" not in str(records(red))
    green.close()
    with cut_off(network, "Blue"):
        a_match(blue, 34, 40)
        red.wait(1)
        assert "Blue, Green are not answering" in str(records(red))
        assert records(red)["turns"] == 2
    until([red, blue], lambda: records(red)["turns"] == 4)
    assert "Green is not answering" in str(records(red))


def test_a_match_is_sent_with_no_name_so_an_erased_player_cannot_come_back(switch_on, network):
    red, blue = boxes = switch_on("Red"), switch_on("Blue")
    a_match(blue, 34, 40)
    wait(boxes, 3)
    sent = overhear(network, "shutbox/main/batch/Red/+")
    with cut_off(network, "Blue"):
        change_player(red, "erase", id=roster(red)["Raj"])
        a_match(blue, 34, 40)
    until(boxes, lambda: records(red)["turns"] == 4)
    assert list(board(red)) == ["Ann", ""]
    assert '"match"' in json.dumps(sent)
    assert "Raj" not in json.dumps(sent)


def test_a_room_at_rest_is_nearly_silent_however_many_pages_are_open(switch_on, network):
    red, _ = boxes = switch_on("Red"), switch_on("Blue")
    wait(boxes, 5)
    topics = "box", "fetch/Red", "fetch/Blue", "batch/Red", "batch/Blue"
    heard = [overhear(network, f"shutbox/main/{topic}/+") for topic in topics]
    heard[0].clear()
    for day in range(1, 21):
        records(red, f"period=2030-03-{day:02}")
        wait(boxes, 1)
    assert max(map(len, heard)) <= 2
