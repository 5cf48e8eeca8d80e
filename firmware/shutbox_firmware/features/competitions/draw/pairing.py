"""Who meets whom in a round robin, and on a league night.

There are no fixed rounds, so nobody sits one out. The only bye is on a league night on which the
matches do not come out even, and it goes to somebody who has had the fewest in the season.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from shutbox_firmware.errors import Refused
from shutbox_firmware.features.competitions import words
from shutbox_firmware.features.competitions.draw.model import Competition, Match, bye_for

Byes = Mapping[str, int]  # how many each player has had on the season's other nights


def everybody_once(entrants: Sequence[str]) -> tuple[Match, ...]:
    return tuple(map(Match, combinations(entrants, 2)))


def league_night(entrants: Sequence[str], each: int, byes: Byes) -> tuple[Match, ...]:
    """Nobody meets an opponent again before they have met all the others."""
    size = len(entrants)
    odd_one_out = min(entrants, key=lambda player: byes.get(player, 0))
    ring = [*(player for player in entrants if player != odd_one_out), odd_one_out]
    times_round, rest = divmod(each, size - 1)
    matches = list(everybody_once(entrants) * times_round)
    for step in range(1, rest // 2 + 1):  # each step round the ring gives everybody two matches
        matches += [Match((ring[at], ring[(at + step) % size])) for at in range(size)]
    if rest % 2:
        matches += [Match((ring[at], ring[at + size // 2])) for at in range(size // 2)]
        matches += [bye_for(odd_one_out)] * (size % 2)
    return tuple(matches)


def into_round_robin(competition: Competition, player: str) -> Competition:
    new = (Match((other, player)) for other in competition.entrants if other != player)
    return replace(competition, matches=(*competition.matches, *new))


def into_league_night(competition: Competition, player: str, byes: Byes) -> Competition:
    """The late entrant takes the bye's place, and then comes between pairs who are still to play.

    So nobody else's number of matches changes.
    """
    for number, match in competition.numbered():
        if match.how == "bye" and match.winner not in competition.gone:
            competition = competition.with_match(number, match.afresh((match.winner, player)))
            break
    while (wanted := competition.each - _opponents(competition, player).total()) > 0:
        numbers = _could_be_parted(competition, player)
        if wanted == 1:
            competition = _with_a_last_match(competition, player, numbers, byes)
        if wanted == 1 or not numbers:
            break
        first, second = competition.match(numbers[0]).pair
        competition = _parted(competition, numbers[0], (first, player), Match((player, second)))
    if not _opponents(competition, player):
        raise Refused(words.NO_MATCHES_LEFT)
    return competition


def _opponents(competition: Competition, player: str) -> Counter[str]:
    return Counter(
        match.against(player)
        for match in competition.matches
        if player in match.pair and match.how != "bye"
    )


def _could_be_parted(competition: Competition, player: str) -> list[int]:
    """The best first: not up on a box, and between those whom the player has met least."""
    met, calls = _opponents(competition, player), {c.number: c for c in competition.calls}
    numbers = [
        number
        for number, match in competition.numbered()
        if match.is_ready and player not in match.pair
        if not (number in calls and calls[number].begun)
    ]
    return sorted(
        numbers, key=lambda n: (n in calls, sum(met[p] for p in competition.match(n).pair))
    )


def _parted(
    competition: Competition, number: int, pair: tuple[str, str], new: Match
) -> Competition:
    competition = competition.with_match(number, competition.match(number).afresh(pair))
    return replace(competition, matches=(*competition.matches, new))


def _with_a_last_match(
    competition: Competition, player: str, numbers: list[int], byes: Byes
) -> Competition:
    """It leaves somebody over. If nobody can fairly have that bye, the player is a match short."""
    had = Counter(byes) + Counter(m.winner for m in competition.matches if m.how == "bye")
    fewest = min(had[each] for each in competition.entrants if each not in competition.gone)
    for number in numbers:
        match = competition.match(number)
        for left_over in match.pair:
            if had[left_over] == fewest:
                pair = match.against(left_over), player
                return _parted(competition, number, pair, bye_for(left_over))
    if had[player] == fewest:
        return replace(competition, matches=(*competition.matches, bye_for(player)))
    return competition
