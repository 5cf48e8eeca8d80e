"""Suggests head starts from the players' records."""

import json
import sqlite3
from statistics import fmean

from shutbox.odds import coach_for
from shutbox.play import head_starts
from shutbox.play.match import Match
from shutbox.play.standings import Seat
from shutbox.rules import rules_of_a_turn
from shutbox_firmware.features.records import summing
from shutbox_firmware.store import players


def suggested(db: sqlite3.Connection, match: Match) -> dict[str, int]:
    """Return a head start, by name, for each player who has had enough comparable turns here."""
    rules = rules_of_a_turn(match.rules)
    stored = summing.stored_rule_sets(db)
    alike = [number for number, each in stored.items() if rules_of_a_turn(each.rules) == rules]
    best_average = float(coach_for(rules).odds(rules.opening).expected_score)
    slips = [_slips_of(db, seat, alike, best_average) for seat in match.people]
    return head_starts.suggested(match, slips)


def _slips_of(
    db: sqlite3.Connection, seat: Seat, rule_sets: list[int], best_average: float
) -> float | None:
    """Return the points that a player gives away in a turn, or None if that is not known.

    This has no luck in it, so a few turns tell much. With real dice it cannot be worked out.
    """
    if not (person := players.by_id(db, seat.player)):
        return None
    ids = json.dumps(players.with_old_ids(db, [person.id]))
    rows = db.execute(
        f"""SELECT coalesce(turns.cost, score - ?) AS slip
            FROM seats CROSS JOIN matches ON id = seats.match CROSS JOIN turns USING (match, seat)
            WHERE player IN (SELECT value FROM json_each(?)) AND seats.turns
                AND rule_set IN ({", ".join(map(str, rule_sets))})
                AND NOT (struck OR coached OR given_up) AND slip BETWEEN -1e3 AND 1e3
            ORDER BY seats.match DESC, round DESC LIMIT ?""",
        [best_average, ids, head_starts.MOST_TURNS],
    ).fetchall()
    return fmean(slip for (slip,) in rows) if len(rows) >= head_starts.FEWEST_TURNS else None
