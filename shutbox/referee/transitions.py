"""This table says what each action does to the game at each stage. docs/design.md draws it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from shutbox.play import allplay, unseen_dice
from shutbox.play.actions import Action, Stage
from shutbox.play.allplay import Offer
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.play_modes import Roll
from shutbox.play.refusal import NotAllowed
from shutbox.variants import Move


@dataclass(frozen=True)
class Details:
    """This holds what an action may need to know besides the game."""

    roll: Roll
    features: BoxFeatures = field(default_factory=BoxFeatures)
    players: int | None = None  # This is the number that a lid points at in the lobby.
    offer: Offer | None = None
    move: Move = ()
    dice_in_hand: int = 2
    pending: Move = ()  # These are the pending lids, whether or not they are a move.


def _start(game: Game, details: Details) -> Game:
    return game.started(details.players, details.features.new_key())


def _join(game: Game, details: Details) -> Game:
    assert details.offer
    return allplay.accepted(game, details.offer, details.players, details.features.name)


def _begin(game: Game, details: Details) -> Game:
    return allplay.begun(allplay.with_own_players(game, details.players))


def _throw(game: Game, details: Details) -> Game:
    return game.thrown(
        game.play_mode.dice_for(game.match, game.turn, details.dice_in_hand, details.roll)
    )


def _count(game: Game, details: Details) -> Game:
    if not game.play_mode.sees_dice:
        return _count_what_was_seen(game, details.move)
    game = game.marked(details.move, right=True).moved(details.move)
    return game if game.stage == "ended" else _throw(game, details)


def _count_what_was_seen(game: Game, lids: Move) -> Game:
    """Count every move since the last tap. A broken lid, which was not seen, joins the last."""
    *earlier, _ = unseen_dice.only(frozenset(lids), game.seen) or [()]
    last = tuple(sorted(set(lids) - unseen_dice.lids_of(earlier)))
    game = replace(game, seen=(*earlier, last))
    turn = game.turn_as_seen
    return replace(game, turn=turn, seen=()) if turn.open else game.turn_ended()


TRANSITIONS: dict[tuple[Stage, Action], Callable[[Game, Details], Game]] = {
    ("lobby", "start"): _start,
    ("lobby", "join"): _join,
    ("waiting", "begin"): _begin,
    ("due", "throw"): _throw,
    ("playing", "count"): _count,
    ("playing", "end-turn"): lambda game, _: game.marked((), right=True).turn_ended(),
    ("playing", "wrong-try"): lambda game, details: game.marked(details.pending, right=False),
    ("playing", "take-best-move"): lambda game, _: game.coached(),
    ("ended", "settle"): lambda game, _: game.settled(),
    ("ended", "move-on"): lambda game, _: game.moved_on(),
    ("result", "move-on"): lambda game, _: game.moved_on(),
}


def applied(action: Action, details: Details, game: Game) -> Game:
    """Return the game after the action.

    Raise NotAllowed if the stage has no such action, as when a host has just ended the turn.
    """
    if (game.stage, action) not in TRANSITIONS:
        raise NotAllowed("no-turn")
    return TRANSITIONS[game.stage, action](game, details)
