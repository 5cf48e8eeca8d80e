from playing import (
    each,
    lift_all,
    lit,
    phase,
    play_round,
    play_to_the_end,
    score,
    start_and_throw,
    text,
    throw,
)


def test_two_people_play_from_the_lobby_to_a_winner(box):
    assert phase(box) == "lobby"
    for number, scores in enumerate([(34, 40), (43, 0), (35, 36)], 1):
        box.tap()
        assert phase(box) == "ready"
        assert box.status()["round"] == number
        assert box.status()["winners"] == []
        play_round(box, *scores)
    assert each(box, "scores") == [[34, 43, 35], [40, 0, 36]]
    assert each(box, "total") == [112, 76]
    assert box.status()["winners"] == [2]
    assert "P2 wins" in text(box)
    box.tap()
    assert phase(box) == "lobby"
    assert "Last winner: P2" in text(box)
    box.tap()
    assert each(box, "total") == [0, 0]
    assert box.status()["winners"] == []


def test_a_tie_is_played_off_until_one_is_lowest(make_box):
    box = make_box("[game]\nrounds = 1\nplayers = 3")
    box.tap()
    play_round(box, 35, 40, 35)
    assert "It's a tie" in text(box)
    box.tap()
    play_round(box, 38, 38)
    assert box.status()["winners"] == []
    box.tap()
    score(box, 40)
    lift_all(box)
    status = box.status()
    assert status["player"] == 3
    assert status["playoff"] is True
    assert status["round"] == 1
    play_round(box, 36)
    assert box.status()["winners"] == [3]
    assert each(box, "scores") == [[35], [40], [35]]


def test_one_lid_in_the_lobby_is_the_number_of_players(box):
    box.shut(4)
    assert "4 players" in text(box)
    assert lit(box) == [4]
    box.tap()
    assert each(box, "name") == ["P1", "P2", "P3", "P4"]
    assert phase(box) == "lift"
    assert box.status()["blinking"] == [4]


def test_the_next_match_has_as_many_players_whatever_lids_are_left_over(make_box):
    box = make_box("[game]\nrounds = 1")
    box.shut(1)
    box.tap()
    box.lift(1)
    score(box, 43)
    box.tap()
    box.tap()
    assert phase(box) == "lobby"
    assert box.status()["pending"] == [2]
    box.tap()
    assert each(box, "name") == ["P1"]


def test_nine_players_with_random_dice_have_one_winner(make_box):
    box = make_box("[game]\nplayers = 9\nrounds = 1")
    status = play_to_the_end(box)
    [winner] = status["winners"]
    assert each(box, "total")[winner - 1] == min(each(box, "total"))


def test_a_long_score_sheet_turns_its_own_pages(make_box):
    box = make_box("[game]\nplayers = 9")
    box.tap()
    play_round(box, 43, 38, 40, 39, *[43] * 5)
    pages = []
    for _ in range(3):
        pages.append(box.screen().tobytes())
        box.wait(3)
    assert pages[0] == pages[2] != pages[1]


def test_a_second_play_off_lists_its_players_first_and_has_nothing_to_beat_yet(make_box):
    box = make_box("[game]\nrounds = 1\nplayers = 3")
    for scores in (40, 40, 40), (43, 34, 34):
        box.tap()
        play_round(box, *scores)
    assert "It's a tie. P2: 40, then 34. P3: 40, then 34. P1" in text(box)
    start_and_throw(box, 1, 1)
    assert "To beat" not in text(box)
    box.shut(2)
    throw(box, 1, 1)
    lift_all(box)
    throw(box, 4, 4)
    assert "To beat: 43" in text(box)
