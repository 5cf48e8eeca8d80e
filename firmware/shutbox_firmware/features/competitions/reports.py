"""What each box tells the organiser. It is the box's whole state, so any one may be lost."""

from dataclasses import dataclass

from shutbox.play import seating
from shutbox.play.game import Game
from shutbox.play.lineup import fixture_key_of

EVERY_SECONDS = 3.0
PATIENCE_SECONDS = 10.0  # a box that is silent for longer has gone


@dataclass(frozen=True)
class Won:
    key: str
    winner: int  # a seat
    totals: tuple[int, ...]

    def __post_init__(self) -> None:
        if self.winner not in (1, 2) or len(self.totals) != 2:
            raise ValueError("a competition's match has two seats")


@dataclass(frozen=True)
class Report:
    competition: str
    free: bool
    lids: int
    playing: str = ""  # the key of the fixture that is under way
    won: Won | None = None  # the last fixture that was played out here
    life: str = ""  # new each time that the box starts
    count: int = 0  # rises within one life, so that a late report can be told from a new one


def report_of(saved: Game, competition: str, is_at_its_service: bool) -> Report:
    outcome = saved.outcome
    return Report(
        competition,
        free=is_at_its_service and seating.is_free(saved),
        lids=saved.rules.tiles,
        playing=fixture_key_of(saved.match) if saved.under_way else "",
        won=Won(outcome.key, outcome.winner, outcome.totals) if outcome else None,
    )


class ReportLog:
    """The newest report from each box."""

    def __init__(self) -> None:
        self._reports: dict[str, tuple[Report, float]] = {}

    def note(self, box: str, report: Report, now: float) -> None:
        last, _ = self._reports.get(box, (report, now))
        if report.life != last.life or report.count >= last.count:
            self._reports[box] = report, now

    def lately(self, competition: str, now: float) -> dict[str, Report]:
        self._reports = {
            box: heard for box, heard in self._reports.items() if now < heard[1] + PATIENCE_SECONDS
        }
        return {box: r for box, (r, _) in self._reports.items() if r.competition == competition}
