"""What the box that runs a competition makes of the reports. Any of it can be done twice."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, replace

from shutbox_firmware.features.competitions import night_store
from shutbox_firmware.features.competitions.draw import calling, changes
from shutbox_firmware.features.competitions.draw.model import Call, Competition
from shutbox_firmware.features.competitions.night import Night
from shutbox_firmware.features.competitions.reports import Report
from shutbox_firmware.store import players


@dataclass(frozen=True)
class News:
    reports: Mapping[str, Report]  # from each box that is there
    has_just_started: bool  # so a box that has not been heard from may still be there
    is_forgotten: bool  # nothing has happened for hours


def no_longer_players(db: sqlite3.Connection, competition: Competition) -> frozenset[str]:
    """Entrants who have been erased, or merged with another entrant."""
    present = [id_ for id_ in competition.entrants if id_ not in competition.gone]
    first_entries: dict[str, str] = {}
    return frozenset(
        id_
        for id_, person in players.by_ids(db, present).items()
        if (
            first_entries.setdefault(person.id, id_) != id_
            if person
            else players.is_erased(db, id_)
        )
    )


def advance(db: sqlite3.Connection, id_: str, news: News) -> None:
    """From the night as it is stored, since the admin may just have changed it."""
    if night := night_store.by_id(db, id_):
        after = advanced(night, news, no_longer_players(db, night.competition))
        if after != night.competition:
            night_store.put(db, replace(night, competition=after))


def advanced(night: Night, news: News, must_withdraw: frozenset[str]) -> Competition:
    for report in news.reports.values():
        night = replace(night, competition=_with_the_result(night, report))
    competition = night.competition
    for player in sorted(must_withdraw):
        competition = competition if competition.is_over else changes.withdrawn(competition, player)
    if competition.is_over or competition.state == "paused":
        return competition
    if news.is_forgotten:  # or tomorrow's strangers would play under tonight's names
        return changes.paused(competition)
    competition = _as_the_boxes_are(replace(night, competition=competition), news)
    free = (box for box, report in news.reports.items() if _can_take_a_match(report, night))
    return calling.called(competition, sorted(free))


def _with_the_result(night: Night, report: Report) -> Competition:
    """From whichever box: one that was cut off may have played a match that was since moved."""
    competition, won = night.competition, report.won
    if competition.is_over or not (won and (number := night.number_for(won.key))):
        return competition
    winner = competition.match(number).pair[won.winner - 1]
    are_possible = all(0 <= total <= night.highest_total for total in won.totals)
    return changes.played(competition, number, winner, won.totals if are_possible else ())


def _can_take_a_match(report: Report, night: Night) -> bool:
    return report.free and report.lids >= night.rules.tiles


def _as_the_boxes_are(night: Night, news: News) -> Competition:
    """A match leaves a box that has gone, or is busy, unless it has begun there."""
    competition, calls = night.competition, []
    for call in competition.calls:
        if not (report := news.reports.get(call.box)):
            calls += [call] if call.begun or news.has_just_started else []
        elif report.playing == night.key_of(call.number):
            calls.append(call._replace(begun=True))
        elif _can_take_a_match(report, night):
            calls.append(call._replace(begun=False))
    competition = replace(competition, calls=tuple(calls))
    for box, report in news.reports.items():
        if number := night.number_for(report.playing):
            competition = calling.found_under_way(competition, Call(box, number, begun=True))
    return competition
