"""The bracket. Match 1 is the final, and the winners of matches 2n and 2n + 1 meet in match n.

Only the first round has byes, so nobody has two.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from shutbox_firmware.features.competitions.draw.model import NOBODY, Competition, Match, bye_for


def bracket(entrants: Sequence[str]) -> tuple[Match, ...]:
    """The first to be drawn get the byes. The later rounds are still to be filled in."""
    width = 1 << (len(entrants) - 1).bit_length() - 1
    with_a_bye = _spread(width)[: 2 * width - len(entrants)]
    byes, others = iter(entrants), iter(entrants[len(with_a_bye) :])
    first_round = [
        bye_for(next(byes)) if place in with_a_bye else Match((next(others), next(others)))
        for place in range(width)
    ]
    return (*[Match((NOBODY, NOBODY))] * (width - 1), *first_round)


def _spread(width: int) -> list[int]:
    """The places of a round, in an order that keeps each far from those before it."""
    return sorted(range(width), key=lambda place: f"{place:08b}"[::-1])


def places_left(number: int) -> int:
    """How many players the round of that match has room for: 2 in the final."""
    return 1 << number.bit_length()


def round_of(competition: Competition, number: int) -> int:
    return len(competition.matches).bit_length() - number.bit_length() + 1


def pair_for(competition: Competition, number: int) -> tuple[str, str]:
    if 2 * number > len(competition.matches):
        return competition.match(number).pair
    return competition.match(2 * number).winner, competition.match(2 * number + 1).winner


def ways_in(competition: Competition, player: str) -> Iterator[Competition]:
    """Each bracket in which a late entrant plays somebody who had a bye.

    A full bracket first gains a round, in which everybody has one. No other may, since that would
    be a second bye for some.
    """
    matches = competition.matches
    if not any(match.how == "bye" for match in matches):
        first_round = matches[len(matches) // 2 :]
        byes = (bye_for(entrant) for match in first_round for entrant in match.pair)
        competition = replace(competition, matches=(*matches, *byes))
    for number, match in reversed(list(competition.numbered())):  # these are the last to be called
        if match.how == "bye":
            yield competition.with_match(number, match.afresh((match.winner, player)))
