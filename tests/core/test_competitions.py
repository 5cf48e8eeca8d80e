"""The draw, at every size, whatever the night brings."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shutbox_firmware.errors import Refused
from shutbox_firmware.features.competitions import words
from shutbox_firmware.features.competitions.draw import calling, changes, tables
from shutbox_firmware.features.competitions.draw.model import NOBODY

SIZES = range(2, 65)
KINDS = ("knockout", "round-robin", "league")
BOXES = [f"box{number}" for number in range(32)]


def people(count):
    return [f"p{number}" for number in range(count)]


def number_of(competition, *pair):
    return next(n for n, match in competition.numbered() if set(match.pair) == set(pair))


def beats(competition, winner, loser, by=1):
    number = number_of(competition, winner, loser)
    totals = tuple(10 if p == winner else 10 + by for p in competition.match(number).pair)
    return changes.played(competition, number, winner, totals)


def played_out(competition, rng, boxes=BOXES):
    while not competition.is_over:
        competition = calling.called(competition, boxes)
        check(competition)
        assert competition.calls, "it is stuck"
        for call in competition.calls:
            winner = rng.choice(competition.match(call.number).pair)
            competition = changes.played(competition, call.number, winner, (3, 4))
    return competition


def byes_in(competition):
    return Counter(match.winner for match in competition.matches if match.how == "bye")


def check(competition):
    up = [player for call in competition.calls for player in competition.match(call.number).pair]
    assert len(up) == len(set(up)), "somebody is on two boxes"
    assert len({call.box for call in competition.calls}) == len(competition.calls)
    assert all(competition.match(call.number).is_ready for call in competition.calls)
    assert competition.gone.isdisjoint(up)
    assert max(byes_in(competition).values(), default=0) <= 1
    if competition.kind == "knockout":
        first_round = competition.matches[len(competition.matches) // 2 :]
        drawn = [player for match in first_round for player in match.pair if player]
        assert sorted(drawn) == sorted(competition.entrants)
        losses = Counter(match.loser for match in competition.matches if match.loser)
        assert max(losses.values(), default=0) <= 1 and losses.keys().isdisjoint(up)


def something_happens(competition, rng):
    competition = calling.called(competition, BOXES[:3])
    number = rng.randint(1, len(competition.matches))
    if competition.calls and rng.random() < 0.6:
        number = rng.choice(competition.calls).number
    one_of_them = rng.choice(competition.match(number).pair)
    anybody, begun = rng.choice(competition.entrants), competition.calls[:1]
    return rng.choice(
        [
            *[lambda: changes.played(competition, number, one_of_them, (1, 2))] * 4,
            lambda: changes.no_show(competition, number, one_of_them),
            lambda: changes.corrected(competition, number, one_of_them),
            lambda: changes.replayed(competition, number),
            lambda: changes.withdrawn(competition, anybody),
            lambda: changes.entered_late(competition, anybody),
            *[lambda: changes.entered_late(competition, f"p{len(competition.entrants)}")] * 2,
            lambda: replace(competition, calls=tuple(c._replace(begun=True) for c in begun)),
        ]
    )()


def a_rough_night(kind, size, each, rng):
    competition = changes.drawn(kind, people(size), each)
    for _ in range(20):
        before = competition
        with suppress(Refused):
            competition = something_happens(competition, rng)
        check(competition)
        for old, new in zip(before.matches, competition.matches, strict=False):
            assert new == old or new.version > old.version
    if kind == "round-robin":
        met = Counter(frozenset(match.pair) for match in competition.matches)
        assert met == Counter(map(frozenset, combinations(competition.entrants, 2)))
    if kind == "league":
        matches = Counter(player for match in competition.matches for player in match.pair)
        assert {matches[player] for player in people(size)} == {each}
        assert all(1 <= matches[player] <= each for player in competition.entrants)
    return competition


@pytest.mark.parametrize(
    ("kind", "sizes"),
    [
        ("knockout", SIZES),
        ("league", SIZES),
        ("round-robin", SIZES[:12]),
        pytest.param("round-robin", SIZES[12:], marks=pytest.mark.slow),
    ],
)
def test_every_size_stands_a_rough_night_and_comes_to_an_end(kind, sizes):
    for size in sizes:
        rng = random.Random(size)
        played_out(a_rough_night(kind, size, size % 9 + 1, rng), rng)


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=5)
@given(each=st.integers(1, 9), seed=st.integers())
def test_any_night_of_any_size_keeps_the_draw_fair(kind, size, each, seed):
    a_rough_night(kind, size, each, random.Random(seed))


def test_a_knockout_of_any_size_has_one_unbeaten_player_and_no_more_byes_than_it_needs():
    for size in SIZES:
        done = played_out(changes.drawn("knockout", people(size)), random.Random(size))
        losers = [match.loser for match in done.matches if match.how == "played"]
        assert sorted([*losers, tables.champion(done)]) == sorted(people(size))
        assert byes_in(done).total() == 2 ** (size - 1).bit_length() - size


@given(st.sampled_from(SIZES), st.integers(1, 9))
def test_a_league_night_is_as_even_as_it_can_be(size, each):
    night = changes.drawn("league", people(size), each)
    matches = Counter(player for match in night.matches for player in match.pair if player)
    assert matches == dict.fromkeys(people(size), each)
    assert byes_in(night).total() == size * each % 2
    met = Counter(frozenset(match.pair) for match in night.matches)
    times = [met[frozenset(pair)] for pair in combinations(people(size), 2)]
    assert max(times) - min(times) <= 1


def test_over_a_season_nobody_has_a_second_bye_while_another_has_had_none():
    for size in 3, 5, 7, 9, 21, 63:
        rng, byes = random.Random(size), Counter()
        for _ in range(size + 2):
            *early, late = rng.sample(people(size), size)
            if rng.random() < 0.5:
                night = changes.drawn("league", [*early, late], 3, byes)
            else:
                night = changes.entered_late(changes.drawn("league", early, 3, byes), late, byes)
            byes += byes_in(night)
            assert max(byes.values()) - min(byes[player] for player in people(size)) <= 1


@pytest.mark.parametrize("size", [6, 7, 8, 13])
def test_on_one_box_nobody_plays_twice_running_while_another_match_could_be_played(size):
    competition, last = changes.drawn("round-robin", people(size)), set()
    while not competition.is_over:
        pair = competition.match(next(calling.playable(competition))).pair
        if any(match.is_ready and last.isdisjoint(match.pair) for match in competition.matches):
            assert last.isdisjoint(pair)
        competition, last = beats(competition, *pair), set(pair)


@pytest.mark.parametrize(
    ("entrants", "reason"), [(["a"], "too-few"), (people(65), "too-many"), ("aba", "entered-twice")]
)
def test_a_draw_that_cannot_be_made_is_refused(entrants, reason):
    with pytest.raises(Refused, match=getattr(words, reason.upper().replace("-", "_"))):
        changes.drawn("knockout", entrants)


def test_a_late_entrant_takes_a_byes_place_in_a_knockout():
    cup = changes.entered_late(beats(changes.drawn("knockout", "abc"), "b", "c"), "d")
    assert [match.pair for match in cup.matches] == [(NOBODY, "b"), ("a", "d"), ("b", "c")]


def test_a_late_entrant_plays_in_to_a_full_bracket_against_somebody_who_has_not_played():
    cup = changes.entered_late(beats(changes.drawn("knockout", "abcd"), "a", "b"), "e")
    assert [cup.match(number).pair for number in calling.playable(cup)] == [("d", "e")]
    assert cup.match(number_of(cup, "a", "b")).winner == "a"


def test_a_late_entrant_is_refused_once_those_with_byes_have_begun():
    cup = calling.called(beats(changes.drawn("knockout", "abc"), "b", "c"), ["Red"])
    assert not changes.entered_late(cup, "d").calls
    with pytest.raises(Refused, match=words.DRAW_HAS_MOVED_ON):
        changes.entered_late(replace(cup, calls=(cup.calls[0]._replace(begun=True),)), "d")


def test_a_corrected_knockout_plays_again_only_what_rested_on_the_result():
    cup = beats(beats(beats(changes.drawn("knockout", "abcd"), "a", "b"), "c", "d"), "a", "c")
    assert tables.champion(changes.corrected(cup, 2, "a", (5, 9))) == "a"
    cup = changes.corrected(cup, 2, "b")
    assert [(m.pair, m.winner) for m in cup.matches[::2]] == [(("b", "c"), ""), (("c", "d"), "c")]


def test_somebody_who_has_gone_gives_walkovers_until_they_come_back():
    night = changes.withdrawn(beats(changes.drawn("round-robin", "abcd"), "a", "b"), "a")
    points = {line.player: line.points for line in tables.night_table(night)}
    assert points == {"a": 2, "b": 1, "c": 2, "d": 2}
    assert sum(match.is_ready for match in changes.entered_late(night, "a").matches) == 5


def test_a_tie_goes_to_the_match_between_them_and_then_to_the_score_difference():
    night = changes.drawn("round-robin", "abcd")
    for winner, loser, by in ("b", "a", 1), ("a", "c", 30), ("a", "d", 30), ("b", "c", 1):
        night = beats(night, winner, loser, by)
    night = beats(beats(night, "d", "b"), "c", "d")
    assert [line.player for line in tables.night_table(night)] == ["b", "a", "c", "d"]
    ring = changes.drawn("round-robin", "abc")
    ring = beats(beats(beats(ring, "a", "b", 1), "b", "c", 9), "c", "a", 2)
    assert [line.player for line in tables.night_table(ring)] == ["b", "a", "c"]


def test_a_season_follows_merges_leaves_out_the_erased_and_shares_level_places():
    nights = [beats(changes.drawn("league", pair, 1), *pair) for pair in ("ab", "Ac", "xd")]
    known_as = {"A": "a", "x": NOBODY}
    season = tables.season_table(map(tables.night_table, nights), lambda p: known_as.get(p, p))
    assert [(line.place, line.player, line.nights, line.points) for line in season] == [
        (1, "a", 2, 4), (2, "b", 1, 1), (2, "c", 1, 1), (2, "d", 1, 1),
    ]  # fmt: skip
