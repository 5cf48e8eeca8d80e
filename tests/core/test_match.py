import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox.moves import dice_counts
from shutbox.play import joining
from shutbox.play.game import Game
from shutbox.play.match import Match
from shutbox.play.options import Options
from shutbox.play.standings import Seat
from shutbox.rules import CHOICES, Rules, name_of, target_of
from shutbox.variants import GAMES


def board_worth(points):
    lids = []
    for lid in range(9, 0, -1):
        if lid <= points - sum(lids):
            lids.append(lid)
    return frozenset(lids)


def play(match, *scores):
    for points in scores:
        match = match.with_turn(replace(match.next_turn(), open=board_worth(points)))
    return match


def match_of(players, *scores, **rules):
    return play(Match(Rules(**rules), (Seat(""),) * players), *scores)


def column(match, key):
    return [getattr(player, key) for player in match.standings.players]


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("classic", ("any-sum", "six-or-less", "rounds", False, "off")),
        ("two-dice", ("any-sum", "never", "rounds", False, "off")),
        ("pub", ("any-sum", "choice", "rounds", True, "off")),
        ("sailors", ("sum-or-faces", "six-or-less", "last-standing", False, "off")),
        ("canoga", ("any-sum", "never", "rounds", False, "pot")),
    ],
)
def test_the_named_games(name, row):
    rules = Rules.named(name)
    assert (rules.flips, rules.one_die, rules.ends, rules.outright, rules.chips) == row
    assert rules.tiles == 9
    assert rules.players == 2
    assert rules.rounds == 3
    assert rules.scoring == "sum"
    assert name_of(rules) == name_of(Rules.named(name, tiles=12, rounds=5)) == name


def test_the_default_targets():
    assert target_of(Rules(ends="target")) == 50
    assert target_of(Rules(ends="knockout")) == 45
    assert target_of(Rules(ends="knockout", scoring="count")) == 10


def test_a_target_match_plays_its_last_round_out():
    match = match_of(2, 30, 10, 20, ends="target")
    assert match.standings.due == (2,)
    assert play(match, 45).standings.winners == (1,)


def test_nobody_is_out_until_the_round_ends_and_then_they_are_skipped():
    match = match_of(3, 45, 10, ends="knockout")
    assert column(match, "out") == [False] * 3
    match = play(match, 20)
    assert column(match, "out") == [True, False, False]
    assert match.standings.due == (2, 3)
    assert play(match, 34, 25).standings.winners == (2,)


def test_when_all_go_out_together_the_lowest_who_played_that_round_wins():
    standings = match_of(3, 45, 40, 40, 9, 8, ends="knockout").standings
    assert standings.ending == "all-out"
    assert standings.winners == (3,)


def test_players_who_tie_as_they_go_out_are_in_for_the_play_off():
    match = match_of(2, 45, 45, ends="knockout")
    assert column(match, "out") == [False, False]
    assert match.standings.due == (1, 2)


def test_a_lone_player_in_a_knockout_plays_until_out():
    match = match_of(1, 20, 24, ends="knockout")
    assert match.standings.winners == ()
    assert play(match, 1).standings.winners == (1,)


def test_a_shut_box_wins_outright_once_the_round_is_over():
    match = match_of(2, 40, 1, 0, outright=True)
    assert match.standings.winners == ()
    assert play(match, 1).standings.winners == (1,)


def test_two_shut_boxes_play_off_whatever_the_totals():
    assert match_of(3, 9, 1, 5, 0, 1, 0, outright=True).standings.due == (1, 3)


@pytest.mark.parametrize(
    ("chips", "scores", "held", "pot"),
    [
        ("off", (11, 13, 14, 15), [0, 0, 0, 0], 0),
        ("pot", (11, 13, 14, 15), [-1, -2, -2, -2], 7),
        ("second-chip", (11, 13, 14, 15), [2, -3, -3, -3], 7),
        ("difference", (11, 13, 14, 15), [-1 + 2 + 3 + 4, -4, -5, -6], 7),
        ("difference", (11, 11, 13, 14), [1, 1, -4, -5], 7),
        ("second-chip", (9, 9, 9, 9), [-1, -1, -1, -1], 4),
    ],
)
def test_chips_after_the_ante_and_one_round(chips, scores, held, pot):
    match = match_of(4, *scores, chips=chips)
    assert column(match, "chips") == held
    assert match.standings.pot == pot


def test_the_winner_takes_the_pot_and_a_play_off_moves_no_chips():
    match = match_of(2, 5, 9, 9, 5, chips="pot", rounds=2)
    assert column(match, "chips") == [-2, -2]
    assert match.standings.pot == 4
    match = play(match, 30, 20)
    assert column(match, "chips") == [-2, 2]
    assert match.standings.pot == 0
    assert column(match, "total") == [14, 14]


def test_a_newcomer_antes_and_starts_on_the_highest_total_still_in():
    match = match_of(3, 45, 10, 20, ends="knockout", chips="pot").joined_by("Ann")
    assert column(match, "total")[3] == 20
    assert column(match, "chips")[3] == -1
    assert match.standings.due == (2, 3, 4)
    assert column(match, "scores")[3] == ()


def test_a_leaver_keeps_their_chips_and_cannot_win():
    match = play(match_of(3, 1, 20, 30, chips="second-chip", rounds=2).left_by(1), 10, 10)
    assert match.standings.winners == (2,)
    assert column(match, "out") == [True, False, False]
    assert column(match, "chips")[0] == 1


def test_leaving_a_play_off_gives_it_to_the_other():
    assert match_of(3, 5, 5, 9, rounds=1).left_by(1).standings.winners == (2,)


@st.composite
def rule_sets(draw):
    keys = {
        key: draw(st.sampled_from(CHOICES[key])) for key in ("flips", "scoring", "ends", "chips")
    }
    if keys["scoring"] == "digital":
        keys |= {"ends": "rounds", "chips": "pot"}
    return Rules.named(
        draw(st.sampled_from(list(GAMES))),
        tiles=draw(st.integers(2, 12)),
        players=draw(st.integers(1, 9)),
        rounds=draw(st.integers(1, 3)),
        target=draw(st.integers(1, 30)),
        **keys,
    )


@settings(max_examples=300)
@given(rule_sets(), st.integers(0, 1 << 30))
def test_any_match_with_comings_and_goings(rules, seed):
    rng = random.Random(seed)
    game = Game.fresh(rules, Options()).started(None)
    for _ in range(20_000):
        standings = game.match.standings
        assert sum(column(game.match, "chips")) + standings.pot == 0
        if game.stage == "lobby":
            break
        staying = [player.seat for player in standings.players if not player.left]
        if rng.random() < 0.02 and game.under_way and len(staying) > 1:
            game = joining.left_by(game, rng.choice(staying))
        elif rng.random() < 0.1 and not joining.why_nobody_can_join(game):
            game = joining.joined(game)
        elif game.stage in ("ended", "result"):
            game = game.moved_on()
        elif game.stage == "playing" and not game.moves:
            game = game.turn_ended()
        else:
            assert not standings.players[game.turn.seat - 1].out
            if game.stage == "playing":
                game = game.moved(rng.choice(game.moves))
            if game.stage != "ended":
                count = rng.choice(dice_counts(game.turn.open, rules))
                game = game.thrown(tuple(rng.randint(1, 6) for _ in range(count)))
    [winner] = standings.winners
    assert standings.players[winner - 1].left is False
    assert standings.pot == 0
    shuffled = tuple(rng.sample(game.match.turns, len(game.match.turns)))
    assert replace(game.match, turns=shuffled).standings == standings
