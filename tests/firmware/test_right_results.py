"""Who wins, who gets the points, and whose name is on the score."""

import pytest

from competing import PUB, ask_to, begin, champion, night, play_match, points, start, up
from dating import DAY, at
from listening import heard
from playing import each, lift_all, phase, play_round, score, text
from recording import a_match
from shutbox_firmware.mock.clock import MockClock
from visiting import WEB, call, sit_down

LAST_STANDING = '[game]\nends = "last-standing"\n'


def turn(box, points):
    score(box, points)
    lift_all(box)


def test_in_sailors_the_last_one_left_wins_at_once(make_box):
    box = make_box('[game]\nname = "sailors"\nflips = "any-sum"')
    box.tap()
    play_round(box, 34, 40)
    box.tap()
    turn(box, 34)
    assert (phase(box), box.status()["winners"]) == ("result", [2])
    assert (each(box, "total"), each(box, "out")) == ([68, 40], [True, False])
    assert text(box).startswith("P2 wins!")
    box.power_cycle()
    assert box.status()["winners"] == [2]


def test_with_three_a_player_is_out_at_once_and_the_others_play_on(make_box):
    box = make_box(f"{LAST_STANDING}players = 3\ntarget = 40")
    box.tap()
    turn(box, 43)
    assert (each(box, "out"), box.status()["player"]) == ([True, False, False], 2)
    turn(box, 34)
    turn(box, 40)
    assert box.status()["winners"] == [2]


def test_a_knockout_still_gives_equal_turns_and_has_a_leaderboard_of_its_own(make_box, tmp_path):
    sailors = f'{WEB}[game]\nname = "sailors"\nflips = "any-sum"\none_die = "never"\ntarget = 30\n'
    with make_box(sailors + 'ends = "knockout"', state_dir=tmp_path) as box:
        a_match(box, 34, 40)
    box = make_box(sailors, state_dir=tmp_path)
    box.tap()
    turn(box, 34)
    new, old = call(box, "/api/matches")[1]["matches"]
    assert [[player["won"] for player in each["players"]] for each in (old, new)] == [
        [True, False],
        [False, True],
    ]
    assert old["label"] != new["label"]


@pytest.mark.parametrize("kind", ["league", "round-robin"])
def test_two_who_have_both_gone_get_nothing_for_their_match(make_box, kind):
    box = make_box(PUB)
    ids = start(box, kind, "Ann", "Bob", "Cy", "Di", season="Winter")
    for name in "Ann", "Bob":
        assert ask_to(box, "withdraw", player=ids[name])[0] == 200
    assert points(box) == {"Ann": 0, "Bob": 0, "Cy": 4, "Di": 4}
    results = call(box, f"/league/results.csv?night={night(box)['id']}")[1]
    assert results.count('"","withdrawn"') == 1
    assert ask_to(box, "enter", player=ids["Bob"])[0] == 200
    assert points(box)["Bob"] == 2


@pytest.mark.parametrize("kind", ["league", "round-robin", "knockout"])
def test_two_leavers_get_nothing_even_if_the_first_to_go_ends_the_night(make_box, kind):
    box = make_box(PUB)
    ids = start(box, kind, "Ann", "Bob", season="Winter", each=1)
    for name in "Ann", "Bob":
        assert ask_to(box, "withdraw", player=ids[name])[0] == 200
        assert night(box)["over"]
    assert (sum(points(box).values()), champion(box)) == (0, None)
    assert night(box)["matches"][0]["forfeited"]
    assert '"","withdrawn"' in call(box, f"/league/results.csv?night={night(box)['id']}")[1]
    assert "has gone for the night" in ask_to(box, "replay", night(box)["matches"][0])[1]
    assert ask_to(box, "enter", player=ids["Ann"])[0] == 200
    assert champion(box) == "Ann"


def test_a_bye_is_lost_by_leaving_without_playing(make_box):
    box = make_box(PUB)
    ids = start(box, "league", "Ann", "Bob", "Cy", season="Winter", each=1)
    [lucky] = (name for name, its in points(box).items() if its)
    assert ask_to(box, "withdraw", player=ids[lucky])[0] == 200
    assert list(points(box).items())[-1] == (lucky, 0)
    assert min(play_match(box)) == champion(box)


def test_after_a_league_night_nobody_from_before_it_is_seated_unasked(make_box):
    box = make_box(PUB)
    sit_down(box, "Olga", "Pat")
    a_match(box, 34, 40)
    start(box, "knockout", "Ann", "Bob")
    play_match(box)
    assert call(box, "/api/queue")[1]["next"] == []
    assert sit_down(box, "Quin")[0]["next"] == ["Quin"]


@pytest.fixture
def clock():
    return MockClock(at(1, 20))


@pytest.fixture
def undated(make_box, clock):
    box = make_box(PUB, _clock=clock)
    sit_down(box, "Ann", "Bob")
    return box


def test_with_no_date_names_do_not_outlast_switching_off(undated):
    a_match(undated, 34, 40)
    undated.power_cycle()
    undated.tap()
    assert each(undated, "name") == ["P1", "P2"]


def test_unless_their_match_is_carried_on(undated):
    undated.tap()
    undated.power_cycle()
    undated.wait(120)
    undated.tap()
    play_round(undated, 34, 40)
    undated.tap()
    lift_all(undated)
    undated.tap()
    assert (phase(undated), each(undated, "name")) == ("ready", ["Ann", "Bob"])


def test_a_new_match_in_place_of_theirs_has_no_names(undated):
    undated.tap()
    undated.power_cycle()
    undated.hold()
    undated.tap()
    assert (phase(undated), each(undated, "name")) == ("ready", ["P1", "P2"])


@pytest.mark.parametrize(("gap", "names"), [(60, ["Ann", "Bob"]), (DAY, ["P1", "P2"])])
def test_a_date_that_comes_soon_after_the_start_decides(undated, clock, gap, names):
    undated.power_cycle()
    undated.wait(20)
    clock.jump(clock.time() + gap, "network")
    undated.wait(60)
    undated.tap()
    assert each(undated, "name") == names


def test_with_no_date_a_competition_does_not_call_strangers_by_its_names(make_box, clock):
    box = make_box(PUB, _clock=clock)
    start(box, "knockout", "Ann", "Bob", "Cy", "Di")
    play_match(box)
    box.tap()
    box.power_cycle()
    box.wait(1)
    assert up(box) == []
    box.wait(70)
    assert night(box)["state"] == "paused"
    assert ask_to(box, "carry-on")[0] == 200
    box.wait(1)
    begin(box)
    box.power_cycle()
    box.wait(70)
    assert (night(box)["state"], len(up(box))) == ("on", 2)


def ready_screen(make_box, name):
    box = make_box(f'[table]\nvoice = true\nnames = ["{name}", "Al"]')
    return heard(box, "tap"), box.screen()


@pytest.mark.parametrize("name", ["美咲 K", "太郎 K", "Zoë 🎲"])
def test_a_name_that_cannot_be_drawn_whole_gives_way_to_its_seat(make_box, name):
    assert ready_screen(make_box, name)[1] == ready_screen(make_box, "")[1]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("美咲 K", "Player 1"),
        ("Иван", "Player 1"),
        ("سارة", "Player 1"),
        ("Μαρία", "Player 1"),
        ("Łukasz", "Łukasz"),
        ("Nguyễn", "Nguyen"),
    ],
)
def test_a_name_that_cannot_be_said_gives_way_to_its_seat(make_box, name, said):
    assert said in ready_screen(make_box, name)[0]
