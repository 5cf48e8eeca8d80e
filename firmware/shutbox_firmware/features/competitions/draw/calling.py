"""Which match is next, and on which box."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from shutbox_firmware.features.competitions.draw import knockout
from shutbox_firmware.features.competitions.draw.model import Call, Competition


def playable(competition: Competition) -> Iterator[int]:
    """The numbers of matches that could all start now, the most pressing first.

    Whoever has just played gets a rest if any other match can be played. Otherwise a knockout goes
    round by round, and a table's next match is for those who have played least and waited longest.
    """
    if competition.state != "on":
        return
    just_played = set(competition.last_played[-2:])
    lateness = {player: place for place, player in enumerate(competition.last_played, 1)}
    results = results_so_far(competition)

    def urgency(number: int) -> tuple[int, ...]:
        pair = competition.match(number).pair
        if competition.kind == "knockout":
            progress = knockout.round_of(competition, number)
        else:
            progress = results[pair[0]] + results[pair[1]]
        waited = max(lateness.get(pair[0], 0), lateness.get(pair[1], 0))
        return len(just_played.intersection(pair)), progress, waited

    busy = {player for call in competition.calls for player in competition.match(call.number).pair}
    for number in sorted((n for n, m in competition.numbered() if m.is_ready), key=urgency):
        if busy.isdisjoint(pair := competition.match(number).pair):
            busy.update(pair)
            yield number


def results_so_far(competition: Competition) -> Counter[str]:
    return Counter(player for match in competition.matches if match.winner for player in match.pair)


def called(competition: Competition, free_boxes: Iterable[str]) -> Competition:
    """Each of the boxes that has no match gets one, while there are any."""
    taken = competition.unused_boxes | {call.box for call in competition.calls}
    boxes = [box for box in free_boxes if box not in taken]
    new = map(Call, boxes, playable(competition))
    return replace(competition, calls=(*competition.calls, *new))


def found_under_way(competition: Competition, found: Call) -> Competition:
    """A box that was cut off has begun a match. Calls for its players give way, unless begun."""
    pair = set(competition.match(found.number).pair)
    clashes = [
        call
        for call in competition.calls
        if call.box == found.box or pair.intersection(competition.match(call.number).pair)
    ]
    if any(call.begun for call in clashes):
        return competition
    return replace(competition, calls=(*(c for c in competition.calls if c not in clashes), found))


def without_box(competition: Competition, box: str) -> Competition:
    """It gets no more matches, and the one that is up on it goes to another box."""
    for call in competition.calls:
        if call.box == box:
            match = competition.match(call.number)
            competition = competition.with_match(
                call.number, match.afresh() if call.begun else match
            )
    return replace(competition, unused_boxes=competition.unused_boxes | {box})


def with_box(competition: Competition, box: str) -> Competition:
    return replace(competition, unused_boxes=competition.unused_boxes - {box})
