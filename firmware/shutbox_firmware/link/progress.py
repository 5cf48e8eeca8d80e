"""How far a box has got, for the room's page."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from operator import is_

from shutbox.play.game import Game
from shutbox.play.match import Match
from shutbox.play.options import RIVALS_NAMES
from shutbox.play.privacy import pupils_in
from shutbox.play.standings import Player
from shutbox.variants import SUM
from shutbox.wording.scenes.parts import rounds_in, title_of_a_round
from shutbox.wording.words import Words
from shutbox_firmware.link.messages import Line, OtherMark, Progress, Round, Table
from shutbox_firmware.port import Port, Snapshot
from shutbox_firmware.store import history
from shutbox_firmware.store.players import is_a_persons_name

KEPT_SECONDS = 600.0  # for so long, a match's standings stay up after its host has begun another


class Reporter:
    def __init__(self, port: Port, here: str, life: str, look_again: Callable[[], None]) -> None:
        self.progress = Progress(life=life, state="lobby")
        self._port, self._here, self._look_again = port, here, look_again
        self._made_from: tuple[object, ...] = ()
        self._hosted: Match | None = None  # the last all-play match that this box began
        self._kept_until, self._edits = math.inf, 0
        self._reading: Future[Match] | None = None

    def has_news(self, box: Snapshot, now: float) -> bool:
        """Brings `progress` up to date."""
        self._keep_the_hosted_match(box, now)
        made_from = box.game, box.view.paused, box.say, self._hosted
        if self._made_from and all(map(is_, made_from, self._made_from)):
            return False
        self._made_from, old = made_from, self.progress
        new = _progress_of(box.game, self._here, old)
        table = _table_of(self._hosted, box.game, box.say) if self._hosted else None
        new = replace(new, paused=box.view.paused, hosted=table)
        if new == old and old.count:
            return False
        self.progress = replace(new, count=old.count + 1)
        return True

    def _keep_the_hosted_match(self, box: Snapshot, now: float) -> None:
        match, link = box.game.match, box.game.match.link
        if link and link.is_host and not link.gathering:
            self._hosted, self._kept_until, self._reading = match, now + KEPT_SECONDS, None
        elif now >= self._kept_until:
            self._hosted = self._reading = None
        elif self._hosted and box.edits != self._edits:  # a name in it may have been erased
            self._reading = self._port.read(partial(history.read_match, key=self._hosted.key))
            self._reading.add_done_callback(lambda _: self._look_again())
        elif (read := self._reading) and read.done():
            is_lost = read.cancelled() or read.exception()
            self._hosted, self._reading = None if is_lost else read.result(), None
        self._edits = box.edits


def _progress_of(game: Game, here: str, old: Progress) -> Progress:
    coming = game.fixture.match() if game.fixture else game.next_match()
    state = _state_of(game, coming)
    match = coming if state == "lobby" else game.match
    lines = [_line(match, player, here) for player in match.standings.players]
    own = tuple(line for seat, line in enumerate(lines, 1) if match.is_here(seat))
    return Progress(
        life=old.life,
        count=old.count,
        state=state,
        in_class=game.options.mode == "class"
        or bool(match.classroom or pupils_in(game) & {line.name for line in lines}),
        lesson=match.lesson,
        reached=_round(match, game.turn.round),
        players=own,
        winner=next((line for line in lines if line.won and len(lines) > 1), None),
        host=match.link.host if match.link else "",
        is_one_child=is_one_child({line.name for line in own} - RIVALS_NAMES, here)
        or is_one_child(game.markbook.groups(game.lesson), here),
        marks=tuple(
            OtherMark(game.lesson_shown, tally.operation, tally.total, tally.right, tally.wrong)
            for tally in game.markbook.summary(game.lesson)
            if tally.operation != SUM
        ),
    )


def _state_of(game: Game, coming: Match) -> str:
    match, link, standings = game.match, game.match.link, game.match.standings
    has_moved_on = game.queue or game.fixture or coming.lesson not in (None, match.lesson)
    if game.stage == "lobby" and has_moved_on:
        return "lobby"
    if standings.winners:
        return "finished"
    if game.stage == "lobby":
        was_ended = link and not link.gathering and (link.is_host or link.parting == "ended")
        return "ended" if was_ended else "lobby"
    if link and link.gathering:
        return "gathering"
    if link and link.parting == "dropped":
        return "dropped"
    is_a_tie = game.stage == "result" and standings.is_playoff(standings.round)
    return "tied" if is_a_tie else "playing"


def is_one_child(names: set[str], box: str) -> bool:
    """And one who has a name."""
    return len(names) == 1 and is_a_persons_name(min(names), box, is_a_team=True)


def _table_of(match: Match, game: Game, say: Words) -> Table:
    standings = match.standings
    is_on = game.under_way and game.match.key == match.key
    reached = _round(match, standings.round)
    return Table(
        state="finished" if standings.winners else "playing" if is_on else "ended",
        round=title_of_a_round(reached.number, reached.of, reached.is_playoff, say),
        reached=reached,
        in_class=bool(match.classroom),
        lines=tuple(_line(match, player, "") for player in standings.ranked()),
    )


def _round(match: Match, number: int) -> Round:
    return Round(number, rounds_in(match.rules), match.standings.is_playoff(number))


def _line(match: Match, player: Player, here: str) -> Line:
    return Line(
        name=player.name,
        box=match.seats[player.seat - 1].box or here,
        total=player.total if player.scores or player.joined > 1 else None,
        playoff=player.playoff,
        chips=None if match.rules.chips == "off" else player.chips,
        due=player.seat in match.standings.due,
        out=player.out,
        won=player.seat in match.standings.winners,
    )
