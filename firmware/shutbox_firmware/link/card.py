"""A card is what the room's page shows of a box. It has names, so the broker never retains it."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from operator import is_

from shutbox.moves import NO_LIDS, checked_dice
from shutbox.play.allplay import MAX_SEATS
from shutbox.play.classroom import Tally
from shutbox.play.game import Game
from shutbox.play.match import Match, is_a_persons_name
from shutbox.play.privacy import pupils_in
from shutbox.play.standings import Player
from shutbox.rules import check_number
from shutbox.variants import MAX_TILES, Dice, Lids
from shutbox.wording.rules import described
from shutbox.wording.scenes import scene_for
from shutbox.wording.scenes.parts import round_title, rounds_in, title_of_a_round
from shutbox_firmware.port import Port, Snapshot
from shutbox_firmware.store import history

KEPT_SECONDS = 600.0  # A match's standings stay up this long after its host has begun another.


@dataclass(frozen=True, kw_only=True)
class Play:
    """This is the table as anybody may see it, and changes with every lid."""

    phase: str = "lobby"
    game: str = ""
    round: str = ""
    player: str = ""
    seat: int = 0  # This is that player's place among the box's own, from 0.
    prompt: str = ""
    tiles: int = 9
    dice: Dice = ()
    tumbling: int = 0
    numerals: bool = False
    open: Lids = NO_LIDS
    pending: Lids = NO_LIDS

    def __post_init__(self) -> None:
        check_number("tiles", self.tiles, 2, MAX_TILES)
        check_number("tumbling", self.tumbling, 0, 2)
        if self.dice:
            checked_dice(self.dice)


@dataclass(frozen=True)
class Line:
    """This is a player, as the room shows them."""

    name: str
    box: str
    total: int | None  # It is None until they have finished a turn.
    playoff: int | None = None
    chips: int | None = None
    due: bool = False  # They are still to play the round.
    out: bool = False
    won: bool = False


@dataclass(frozen=True)
class Round:
    """This is in numbers, so that a page can put it in its own language."""

    number: int
    of: int | None  # It is None if the match ends in another way.
    is_playoff: bool


@dataclass(frozen=True, kw_only=True)
class Table:
    """These are the standings of an all-play match, with the best first."""

    state: str
    round: str
    reached: Round
    in_class: bool
    lines: tuple[Line, ...]


@dataclass(frozen=True, kw_only=True)
class Progress:
    """This says how far a box has got. No lid changes it."""

    state: str = "lobby"
    paused: bool = False
    in_class: bool = False  # It is in class mode, or a pupil plays.
    lesson: int | None = None
    reached: Round | None = None
    players: tuple[Line, ...] = ()  # In all-play, these include the other boxes' players.
    host: str = ""
    hosted: Table | None = None
    marks: tuple[Tally, ...] = ()
    lesson_of_the_marks: int | None = None
    is_one_child: bool = False  # The marks would tell of one child.

    def __post_init__(self) -> None:
        for lines in self.players, self.hosted.lines if self.hosted else ():
            check_number("the number of players", len(lines), 0, MAX_SEATS)


@dataclass(frozen=True)
class Card:
    play: Play = Play()
    progress: Progress = Progress()


class CardMaker:
    def __init__(self, port: Port, here: str, look_again: Callable[[], None]) -> None:
        self.card = Card()
        self._port, self._here, self._look_again = port, here, look_again
        self._shown: object = None
        self._made_from: tuple[object, ...] = (None,)
        self._hosted: Match | None = None  # This is the last all-play match that this box began.
        self._kept_until, self._edits = math.inf, 0
        self._reading: Future[Match] | None = None

    def has_news(self, box: Snapshot, now: float) -> bool:
        """Bring `card` up to date, and return whether it has changed."""
        self._keep_the_hosted_match(box, now)
        old = card = self.card
        if box.shown is not self._shown:
            self._shown, card = box.shown, replace(card, play=_play_of(box, self._here))
        pupil_ids = box.shown.pupil_ids
        made_from = box.game, box.view.paused, box.say, self._hosted, pupil_ids
        if not all(map(is_, made_from, self._made_from)):
            table = _table_of(self._hosted, box) if self._hosted else None
            progress = _progress_of(box, self._here)
            self._made_from, card = (
                made_from,
                replace(card, progress=replace(progress, hosted=table)),
            )
        self.card = card
        return card != old

    def _keep_the_hosted_match(self, box: Snapshot, now: float) -> None:
        match, link = box.game.match, box.game.match.link
        if link and link.is_host and not link.gathering:
            self._hosted, self._kept_until, self._reading = match, now + KEPT_SECONDS, None
        elif now >= self._kept_until:
            self._hosted = self._reading = None
        elif self._hosted and box.edits != self._edits:  # A name in it may have been erased.
            self._reading = self._port.read(partial(history.read_match, key=self._hosted.key))
            self._reading.add_done_callback(lambda _: self._look_again())
        elif (read := self._reading) and read.done():
            is_lost = read.cancelled() or read.exception()
            self._hosted, self._reading = None if is_lost else read.result(), None
        self._edits = box.edits


def _play_of(box: Snapshot, here: str) -> Play:
    # The room has no use for the pictures of how to play.
    view = replace(box.shown.public_view(here), idle_slides=0)
    scene, match = scene_for(view, box.say), box.shown.game.match
    earlier_seats = range(1, min(view.player.seat, len(match.seats)))
    return Play(
        phase=view.phase,
        game=described(view.rules, box.say),
        round=round_title(view, box.say),
        player=view.player.name,
        seat=sum(map(match.is_here, earlier_seats)),
        prompt=" ".join(scene.prompt()[:2]),
        tiles=view.rules.tiles,
        dice=view.dice,
        tumbling=scene.tumbling,
        numerals=scene.numerals,
        open=view.open,
        pending=view.pending,
    )


def _progress_of(box: Snapshot, here: str) -> Progress:
    game, pupils = box.game, pupils_in(box.game, box.shown.pupil_ids)
    coming = game.fixture.match() if game.fixture else game.next_match()
    state = _state_of(game, coming)
    match = coming if state == "lobby" else game.match
    lines = tuple(_line(match, player, here) for player in match.standings.players)
    own = [seat for seat in match.people if seat.box in ("", here)]
    is_alone = len(own) == 1 and is_a_persons_name(own[0].name, here, is_a_team=True)
    return Progress(
        state=state,
        paused=box.view.paused,
        in_class=game.options.mode == "class"
        or bool(match.classroom or pupils & {line.name for line in lines}),
        lesson=match.lesson,
        reached=_round(match, game.turn.round),
        players=lines,
        host=match.link.host if match.link else "",
        marks=tuple(game.marks.hardest_first),
        lesson_of_the_marks=game.marks.lesson,
        is_one_child=is_alone or game.marks.is_one_childs,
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


def _table_of(match: Match, box: Snapshot) -> Table:
    game, standings = box.game, match.standings
    has_pupils = any(seat.player in box.shown.pupil_ids for seat in match.seats)
    is_on = game.under_way and game.match.key == match.key
    reached = _round(match, standings.round)
    return Table(
        state="finished" if standings.winners else "playing" if is_on else "ended",
        round=title_of_a_round(reached.number, reached.of, reached.is_playoff, box.say),
        reached=reached,
        in_class=bool(match.classroom) or has_pupils,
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
