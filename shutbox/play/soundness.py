"""Whether a saved game is one that play could have led to, and where to carry on if it is not.

Only the data is looked at. The referee is never run, so a bug in it cannot pass for damage.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from shutbox.moves import FACES, legal_moves
from shutbox.play.actions import Stage
from shutbox.play.match import Match
from shutbox.play.play_modes import play_mode_of
from shutbox.play.turn import Turn

TurnAndStage = tuple[Turn, Stage]
Recorded = Mapping[tuple[int, int], Turn]  # by round and seat, finished or not


def replayed(turn: Turn, match: Match) -> Turn | None:
    """The turn with the lids that its throws leave open. None if they cannot have been played."""
    board = match.rules.opening
    may_be_unseen = match.link or not play_mode_of(match).sees_dice
    for number, throw in enumerate(turn.throws, 1):
        if not throw.dice:
            allowed = may_be_unseen and board.issuperset(throw.move)
        elif len(throw.dice) <= 2 and all(face in FACES for face in throw.dice):
            allowed = throw.move in ((), *legal_moves(board, throw.dice, match.rules))
        else:
            allowed = False
        if not allowed or (not throw.move and number < len(turn.throws)):
            return None
        board = board.difference(throw.move)
    return replace(turn, open=board)


def is_sound(match: Match, place: TurnAndStage, recorded: Recorded) -> bool:
    """`recorded` is the history's own copy of the match's turns."""
    turn, stage = place
    if not 1 <= turn.seat <= len(match.seats) or replayed(turn, match) != turn:
        return False
    if not 1 <= turn.round <= match.standings.round:
        return False
    never_played = Turn(turn.seat, turn.round, match.rules.opening)
    as_recorded = recorded.get((turn.round, turn.seat), never_played) == turn
    if stage in ("due", "playing"):
        is_next = (turn.round, [turn.seat]) == (match.standings.round, match.due_here[:1])
        awaits_a_move = bool(turn.throws) and not turn.throws[-1].move
        in_step = awaits_a_move if stage == "playing" else not turn.throws
        return is_next and in_step and as_recorded and not turn.given_up
    if match.link:  # the host's word can overtake a guest's own turn
        return True
    is_recent = turn.round >= match.standings.round - 1
    match stage:
        case "ended":
            return is_recent and turn in match.turns
        case "result":
            return is_recent and as_recorded and match.is_settled(turn.round)
        case "lobby":
            return as_recorded
        case _:
            return False  # only linked boxes wait


def rebuilt(match: Match, saved: TurnAndStage, recorded: Recorded) -> TurnAndStage:
    """The place to carry on from, as near to the saved one as the throws allow."""
    for place in _guesses(match, saved, recorded):
        if is_sound(match, place, recorded):
            return place
    return from_the_totals(match)


def from_the_totals(match: Match) -> TurnAndStage:
    """Where the finished turns alone say that play stands. A turn that was begun starts again."""
    if match.standings.winners and match.turns:
        return match.turns[-1], "result" if match.is_settled(match.turns[-1].round) else "waiting"
    if match.due_here:
        return match.next_turn(), "due"
    return match.next_turn(), "waiting" if match.link else "lobby"


def _guesses(match: Match, saved: TurnAndStage, recorded: Recorded) -> Iterator[TurnAndStage]:
    turn, stage = saved
    if own_record := recorded.get((turn.round, turn.seat)):
        yield own_record, stage
    if from_its_throws := replayed(turn, match):
        yield from_its_throws, stage
    if stage in ("ended", "result", "lobby"):
        for place in sorted(recorded, reverse=True):
            yield recorded[place], stage
    due = match.next_turn()
    if stage == "lobby":
        yield due, stage
    if begun := recorded.get((due.round, due.seat)):
        yield begun, "playing"
