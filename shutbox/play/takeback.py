"""Undo the last thing that was done. It is worked out from the game, which has no undo list.

A throw of the box is final, or a player could throw again until the dice suited them.
"""

from dataclasses import dataclass, replace
from typing import Literal

from shutbox.play import unseen_dice
from shutbox.play.actions import Stage
from shutbox.play.game import Game
from shutbox.play.lineup import fixture_key_of
from shutbox.play.play_modes import play_mode_of
from shutbox.play.refusal import NotAllowed
from shutbox.play.turn import Throw, Turn
from shutbox.variants import Lids, Move


@dataclass(frozen=True)
class Undo:
    """This says what would be undone, the game that would result, and the lids of any move."""

    what: Literal["new", "move", "no-move", "giving-up"]
    game: Game
    lids: Move = ()


def taken_back(game: Game) -> Game:
    return next_undo(game).game


def next_undo(game: Game) -> Undo:
    """Return what can be taken back. Raise NotAllowed, with the reason, if nothing can."""
    match, turn = game.match, game.turn
    if game.stage == "lobby" and game.abandoned_at:
        return Undo("new", replace(game, stage=game.abandoned_at, abandoned_at=None))
    if game.stage == "lobby" and (not match.standings.winners or game.has_too_few_lids):
        raise NotAllowed("nothing-to-undo")
    if game.stage == "playing" and game.play_mode.sees_dice:
        raise NotAllowed("throw-is-final")
    if game.stage == "playing" and game.seen:
        return Undo("move", replace(game, seen=game.seen[:-1]), game.seen[-1])
    if game.stage == "playing" and len(turn.throws) > 1:
        awaiting_no_move = replace(turn, throws=turn.throws[:-1])
        return _move_undone(replace(game, turn=awaiting_no_move))
    reopened = _last_turn_reopened(game)
    if reopened.turn.given_up:
        return Undo("giving-up", replace(reopened, turn=replace(reopened.turn, given_up=False)))
    return Undo("no-move", reopened) if reopened.turn.open else _move_undone(reopened)


def played_on(game: Game) -> Game:
    """Go back into a turn with real dice that has just ended. A turn of one move starts again."""
    game, is_shut = _as_it_was_seen(game), not game.turn.open
    return replace(game, seen=game.seen[:-1]) if is_shut or len(game.seen) == 1 else game


def with_an_earlier_score(game: Game, last_shut: Lids) -> Game:
    """End a turn with real dice on the last board before this one where it could have ended.

    The lids of `last_shut` went down with no pause between them, and so are undone together.
    """
    game = _as_it_was_seen(game)
    without_the_last = unseen_dice.only(game.lids_shut - last_shut, game.seen)
    fewer = (game.seen[:count] for count in reversed(range(len(game.seen))))
    for seen in without_the_last, *fewer:
        earlier = replace(game, seen=seen)
        if seen and seen != game.seen and earlier.can_be_stuck:
            return earlier.turn_ended()
    raise NotAllowed("nothing-to-undo")


def _as_it_was_seen(game: Game) -> Game:
    """Reopen the turn whose score is shown, with its moves seen and none of them counted."""
    if game.stage != "ended":
        raise NotAllowed("no-turn")
    game = _last_turn_reopened(game)
    seen = tuple(throw.move for throw in game.turn.throws if throw.move)
    turn = replace(game.turn, open=game.match.rules.opening, throws=(Throw(()),))
    return replace(game, turn=turn, seen=seen)


def _last_turn_reopened(game: Game) -> Game:
    if game.is_provisional:
        return replace(game, stage="playing")
    if not any(game.match.is_here(turn.seat) for turn in game.match.turns):
        raise NotAllowed("nothing-to-undo")
    if game.match.link:
        raise NotAllowed("result-is-sent")
    if game.finished_fixture and game.finished_fixture == fixture_key_of(game.match):
        raise NotAllowed("result-counts")
    *earlier, turn = game.match.turns
    rival_has_played = any(
        game.match.is_the_rivals(each.seat) and each.round == turn.round
        for each in game.match.turns
    )
    if rival_has_played or (play_mode_of(game.match).sees_dice and not turn.given_up):
        raise NotAllowed("throw-is-final")
    match, markbook = replace(game.match, turns=tuple(earlier)), game.markbook
    if _seats_have_changed_since(turn, game):
        raise NotAllowed("seats-changed")
    if game.match.standings.winners:
        markbook = play_mode_of(match).undo_after_the_match(markbook, match, game.options)
    stage: Stage = "playing" if turn.throws else "due"
    return replace(game, match=match, markbook=markbook, turn=turn, stage=stage, seen=())


def _seats_have_changed_since(turn: Turn, game: Game) -> bool:
    """Return whether somebody has joined or left since, which may have depended on that turn."""
    seats = game.match.seats
    if any(max(seat.joined, seat.left or 0) > turn.round for seat in seats):
        return True
    gone = {number for number, seat in enumerate(seats, 1) if seat.left == turn.round}
    # A later player who left in that round may have had a throw first.
    may_have_thrown = play_mode_of(game.match).sees_dice and max(gone, default=0) > turn.seat
    return turn.seat in gone or may_have_thrown or game.match.standings.ending == "walkover"


def _move_undone(game: Game) -> Undo:
    """Undo the move of the last throw, which must have one."""
    *earlier, last = game.turn.throws
    throws = (*earlier, Throw(last.dice))
    turn = replace(game.turn, open=game.turn.open.union(last.move), throws=throws)
    return Undo("move", replace(game, turn=turn), last.move)
