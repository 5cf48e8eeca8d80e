"""Whole matches in the simulator, in real time, on every size of screen."""

from itertools import product

import pytest

from web.at_the_simulator import (
    HANDS,
    NO_PAUSE,
    OUT_OF_REACH,
    SCROLLS,
    SIZES,
    play_a_match,
    viewport,
    wait_for_phase,
)

pytestmark = pytest.mark.browsers
# Every hand at every size. Each hand and each size meets both numbers of lids.
MATCHES = [
    pytest.param(hand, size, 12 if number % 2 else 9, id=f"{hand}-{size[0]}x{size[1]}")
    for number, (hand, size) in enumerate(product(HANDS, SIZES))
]


@pytest.mark.parametrize(("hand", "size", "tiles"), MATCHES)
def test_a_match_is_played_with_every_control_in_sight(
    simulator, open_page, settings_file, hand, size, tiles
):
    players = 2 if size == (1366, 650) else 1
    rules = settings_file(f"[game]\nrounds = 1\nplayers = {players}\ntiles = {tiles}")
    sim = simulator("--config", rules, prelude=NO_PAUSE)
    by_touch = hand == "touch"
    page = open_page(sim.url, viewport=viewport(*size), has_touch=by_touch, is_mobile=by_touch)
    hands = HANDS[hand](page)
    wait_for_phase(page, "lobby")
    hands.open_the_menu()
    wait_for_phase(page, "menu")
    hands.tap()
    wait_for_phase(page, "lobby")

    phases = set()
    for status in play_a_match(sim, hands, tiles):
        phases.add(status["phase"])
        assert page.evaluate(OUT_OF_REACH) == []
        assert not page.evaluate(SCROLLS)
    wait_for_phase(page, "result")
    assert {"ready", "choose", "ok"} <= phases
    assert [len(player["scores"]) for player in sim.status()["players"]] == [1] * players
