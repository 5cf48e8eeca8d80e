"""Works out which fixture this box should have up."""

from collections.abc import Mapping
from dataclasses import replace

from shutbox.play import seating
from shutbox.play.game import Game
from shutbox.play.lineup import Fixture, Guest, fixture_key_of
from shutbox.play.players import Person
from shutbox_firmware.features.competitions.draw import calling, knockout
from shutbox_firmware.features.competitions.night import Night

People = Mapping[str, Person | None]  # by the id that they were entered under


def hosting(night: Night | None, people: People, here: str, is_adrift: bool, game: Game) -> Game:
    """Return the game with the right fixture. A box that is adrift starts no new one."""
    if not night and game.under_way and game.plays_a_fixture:
        game = game.abandoned()  # it is over; the two can take that back, and play on for fun
    if not night or night.competition.state != "on":
        return seating.called(game, None)
    under_way = fixture_key_of(game.match) if game.under_way else ""
    if number := night.number_for(under_way):
        return _with_fixture(game, night, number, people)
    if under_way.startswith(night.id) and game.plays_a_fixture:
        game = replace(game, stage="lobby")  # the admin has settled it, or will have it replayed
    number = next((call.number for call in night.competition.calls if call.box == here), None)
    can_play = seating.is_free(game) and night.rules.tiles <= game.rules.tiles
    if not (number and can_play) or is_adrift:
        return seating.called(game, None)
    return _with_fixture(game, night, number, people)


def _with_fixture(game: Game, night: Night, number: int, people: People) -> Game:
    """Leave a fixture that is up as it is, since the game keeps its own names up to date."""
    is_up = game.fixture and game.fixture.key == night.key_of(number)
    return game if is_up else seating.called(game, _fixture(night, number, people))


def _fixture(night: Night, number: int, people: People) -> Fixture | None:
    """None until this box has heard of both players."""
    competition = night.competition
    pair = competition.match(number).pair
    first, second = people.get(pair[0]), people.get(pair[1])
    if not (first and second):
        return None
    guests = Guest(first.name, first.id), Guest(seating.name_among(second, [first.name]), second.id)
    if competition.kind == "knockout":
        stage = knockout.round_of(competition, number), knockout.places_left(number)
    else:
        results = calling.results_so_far(competition)
        stage = max(results[player] for player in pair) + 1, 0
    return Fixture(night.key_of(number), guests, night.rules, *stage)
