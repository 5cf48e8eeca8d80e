"""What boxes say to each other, and the checks on it."""

import os
import re
from dataclasses import dataclass
from typing import TypeVar

from shutbox.moves import NO_LIDS, Dice, Lids, checked_dice
from shutbox.play.allplay import MAX_SEATS, MOST_ROUNDS, Offer, Request, Sheet
from shutbox.play.classroom import Tally
from shutbox.play.game import Game
from shutbox.referee.view import Phase, View
from shutbox.rules import MAX_TILES, check_number
from shutbox.wording.in_play import round_title
from shutbox.wording.phrases import described
from shutbox.wording.scenes import scene_for
from shutbox_firmware import codec

VERSION = 1
MOST_BYTES = 65_536
_LONGEST_TEXT = 200
# A presence can take no new key, so its life says whether its box answers calls.
_CALLABLE = "call-"


@dataclass(frozen=True)
class Row:
    name: str
    box: str
    total: int
    chips: int | None
    out: bool
    won: bool


@dataclass(frozen=True, kw_only=True)
class Presence:
    """A box as the room shows it. Nothing in it is played on by another box, except its offer."""

    online: bool
    life: str  # new each time that the box starts
    count: int = 0  # rises within one life, so that a late message can be told from a new one
    phase: Phase = "lobby"
    game: str = ""
    round: str = ""
    player: str = ""
    prompt: str = ""
    tiles: int = 9
    dice: Dice = ()
    tumbling: int = 0
    numerals: bool = False
    open: Lids = NO_LIDS
    pending: Lids = NO_LIDS
    rows: tuple[Row, ...] = ()
    marks: tuple[Tally, ...] = ()
    match: str = ""  # the key of the all-play match that it is in, or has finished
    host: str = ""
    offer: Offer | None = None

    def __post_init__(self) -> None:
        check_number("tiles", self.tiles, 2, MAX_TILES)
        check_number("tumbling", self.tumbling, 0, 2)
        if self.dice:
            checked_dice(self.dice)
        texts = [self.life, self.game, self.round, self.player, self.prompt, self.match, self.host]
        texts += [row.name + row.box for row in self.rows] + [self.offer.key if self.offer else ""]
        if (
            len(self.rows) > MAX_SEATS
            or len(self.marks) > 12
            or max(map(len, texts)) > _LONGEST_TEXT
        ):
            raise ValueError("it is longer than any box makes it")
        if not self.open | self.pending <= frozenset(range(1, MAX_TILES + 1)):
            raise ValueError("it has a lid that no box has")


def new_life() -> str:
    return _CALLABLE + os.urandom(8).hex()


def answers_calls(presence: Presence) -> bool:
    return presence.life.startswith(_CALLABLE)


@dataclass(frozen=True)
class Call:
    """Asks a box whether it is there."""

    caller: str  # it becomes part of the answer's topic
    number: int

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-z]{1,32}", self.caller):
            raise ValueError("a caller is up to 32 small letters and digits")


@dataclass(frozen=True)
class Answer:
    number: int
    presence: Presence


@dataclass(frozen=True)
class Excerpt:
    """Some rounds of a sheet that is too long for one message."""

    first: int
    last: int
    sheet: Sheet

    def __post_init__(self) -> None:
        check_number("the first round", self.first, 1, MOST_ROUNDS)
        if not all(self.first <= result.round <= self.last for result in self.sheet.results):
            raise ValueError("it has a result from outside its rounds")


@dataclass(frozen=True)
class Behind:
    """A guest asks for the excerpt that starts at this round."""

    key: str
    round: int

    def __post_init__(self) -> None:
        check_number("a round", self.round, 1, MOST_ROUNDS)


@dataclass(frozen=True)
class _Envelope:
    v: int
    presence: Presence | None = None
    request: Request | None = None
    sheet: Sheet | None = None
    call: Call | None = None
    answer: Answer | None = None
    excerpt: Excerpt | None = None
    behind: Behind | None = None


Message = TypeVar("Message", Presence, Request, Sheet, Call, Answer, Excerpt, Behind)


def encode(message: Message) -> bytes:
    return codec.dumps({"v": VERSION, type(message).__name__.lower(): message}).encode()


def decode(kind: type[Message], payload: bytes) -> Message:
    if len(payload) > MOST_BYTES:
        raise ValueError(f"it is over {MOST_BYTES} bytes")
    envelope = codec.loads(_Envelope, payload)
    if envelope.v != VERSION:
        raise ValueError(f"it is of version {envelope.v}, and this box speaks {VERSION}")
    message = getattr(envelope, kind.__name__.lower())
    if not isinstance(message, kind):
        raise ValueError(f"it is not a {kind.__name__.lower()}")
    presence = envelope.answer.presence if envelope.answer else envelope.presence
    if presence and presence.offer:
        presence.offer.check()
    return message


def presence_of(view: View, game: Game, life: str, offer: Offer | None) -> Presence:
    scene, match, link = scene_for(view), game.match, game.match.link
    linked = link and (game.stage != "lobby" or match.standings.winners)
    seats = match.seats if linked else ()
    standings = match.standings if linked else view.standings
    chips = (match.rules if linked else view.rules).chips != "off"
    return Presence(
        online=True,
        life=life,
        phase=view.phase,
        game=described(view.rules),
        round=round_title(view),
        player=view.player.name,
        prompt=" ".join(scene.prompt()[:2]),
        tiles=view.rules.tiles,
        dice=view.dice,
        tumbling=scene.tumbling,
        numerals=scene.numerals,
        open=view.open,
        pending=view.pending,
        rows=tuple(
            Row(
                player.name,
                seats[player.seat - 1].box if seats else "",
                player.total,
                player.chips if chips else None,
                player.out,
                player.seat in standings.winners,
            )
            for player in standings.players
        ),
        marks=tuple(game.markbook.summary(game.lesson)),
        match=match.key if linked else "",
        host=link.host if link and linked else "",
        offer=offer,
    )
