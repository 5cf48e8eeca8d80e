"""Make the view from the game, and from what is going on at the table."""

from dataclasses import dataclass, replace

from shutbox.moves import NO_LIDS, dice_counts, score
from shutbox.odds import Coach, cost_of
from shutbox.play.allplay import Offer, with_own_players
from shutbox.play.game import Game
from shutbox.play.match import Match
from shutbox.play.play_modes import play_mode_of
from shutbox.referee import hints
from shutbox.referee.judge import Verdict, judge, moves_aimed_at
from shutbox.referee.offers import Notice
from shutbox.referee.pointing import Pointing
from shutbox.referee.rivals_turn import RivalsTurn
from shutbox.referee.view import Seen, TakenScore, View
from shutbox.referee.watcher import waits_for_a_slip
from shutbox.variants import Lids


@dataclass(frozen=True)
class TableState:
    """This holds what the view needs besides the game. None of it is saved."""

    down: Lids
    players: int | None  # This is the number that a lid points at in the lobby.
    pointing: Pointing
    idle_slides: int
    rolling: bool
    shaking: int  # This many dice are shaking.
    help_taps: int
    hint_level: int
    follows_a_hint: bool
    help_step: int
    coach: Coach | None
    offer: Offer | None
    notice: Notice | None
    taken_score: TakenScore | None


def with_the_rivals_lids(table: TableState, game: Game, rival: RivalsTurn) -> TableState:
    """Show the rival's lids in place of the real ones, once those have been lifted."""
    real = NO_LIDS if rival.has_begun or game.stage != "due" else table.down
    return replace(table, down=real | game.counted | frozenset(rival.move), shaking=0)


def view_of(game: Game, table: TableState) -> View:
    if game.stage == "lobby":
        return _lobby(game, table)
    if game.stage == "waiting":
        game = with_own_players(game, table.players)
    match, turn = game.settled().match, game.turn
    playoff_from = match.standings.playoff_from
    open_lids = match.rules.lids - game.counted
    view = View(
        phase="result",
        play_mode=play_mode_of(match).name,
        is_the_rivals_turn=game.is_the_rivals_turn,
        rules=match.rules,
        options=game.options,
        classroom=match.classroom,
        link=match.link,
        standings=match.standings,
        round=turn.round if playoff_from is None else min(turn.round, playoff_from - 1),
        playoff=match.standings.is_playoff(turn.round),
        seat=turn.seat,
        open=open_lids,
        pending=table.down & open_lids,
        down=table.down,
        lit=game.counted,
        help_taps=table.help_taps,
        queued=tuple(guest.name for guest in game.queue),
        fixture=game.fixture if game.plays_a_fixture else None,
        tumbling=table.shaking,
        dice_counts=dice_counts(open_lids - table.down, match.rules),
    )
    match game.stage:
        case "due":
            return _before_the_first_throw(view, to_shut=game.counted - table.down)
        case "playing" if table.rolling:
            return replace(
                view,
                phase="rolling",
                tumbling=len(turn.dice),
                mark="right" if game.play_mode.teaches and len(turn.throws) > 1 else None,
            )
        case "playing" if view.is_the_rivals_turn:
            view = replace(view, dice=turn.dice, moves=tuple(game.moves), lit=table.down)
            return replace(view, phase="ok" if view.pending else "choose")
        case "playing" if not game.play_mode.sees_dice:
            return _with_what_was_seen(_choosing(view, game, table), game)
        case "playing":
            return _choosing(view, game, table)
        case "waiting":
            gathering = match.link and match.link.gathering
            due = {match.seats[seat - 1].box for seat in match.standings.due}
            boxes = tuple(box for box in match.boxes if gathering or box in due)
            here = tuple(s.name for n, s in enumerate(match.seats, 1) if match.is_here(n))
            return replace(view, phase="waiting", boxes=boxes, lineup=here, pointing=table.pointing)
        case "ended":
            reviewing = table.coach if _is_reviewed(game) else None
            return replace(
                view,
                phase="dead" if turn.open else "shut",
                dice=turn.dice,
                given_up=turn.given_up,
                can_go_back=waits_for_a_slip(game)
                or (turn.given_up and game.under_way and not match.link),
                taken_score=table.taken_score,
                mark="right" if game.play_mode.teaches and not turn.given_up else None,
                cost=cost_of(turn, reviewing) if reviewing else None,
            )
    return view


def _is_reviewed(game: Game) -> bool:
    return game.options.review and game.play_mode.sees_dice and not game.is_the_rivals_turn


def _before_the_first_throw(view: View, to_shut: Lids) -> View:
    """Ask for lids to be lifted and then for lids to be shut, so that a blink has one meaning."""
    view = replace(view, lit=view.lit - to_shut)
    if view.pending:
        return replace(view, phase="lift", blinking=view.pending)
    if to_shut:
        return replace(view, phase="fix", blinking=to_shut, is_setting_up=True)
    return replace(view, phase="ready")


def _is_following_help(game: Game, verdict: Verdict, table: TableState) -> bool:
    """Return whether a child is following a hinted lid, and so gets more help with no mark."""
    is_starting_over = verdict.phase == "choose" and bool(game.moves) and not table.help_taps
    return (
        game.play_mode.teaches
        and table.follows_a_hint
        and (is_starting_over or verdict.phase == "part")
    )


def _choosing(view: View, game: Game, table: TableState) -> View:
    verdict = judge(game, table.down)
    is_following = _is_following_help(game, verdict, table)
    shows_verdict = table.help_taps or is_following or verdict.why == "astray"
    if game.play_mode.verdict_waits_for_a_tap and not shows_verdict:
        verdict = replace(verdict, good=NO_LIDS) if verdict.phase == "fix" else Verdict("choose")
    # The best move stays up while it is being made; the lesser hints go when a lid moves.
    stays_up = table.hint_level == hints.BEST_MOVE or (is_following and not view.pending)
    is_a_try = verdict.why not in ("astray", "against-the-rule")
    hint, moves = None, moves_aimed_at(game, view.pending)
    if (table.help_taps or stays_up) and is_a_try and verdict.phase in game.play_mode.hints_when:
        hint = hints.hint(game, table.hint_level, verdict.good, moves, table.coach)
    blinking = verdict.misplaced | (hint.lids if hint else NO_LIDS)
    if hint and hint.best:
        blinking = view.pending.symmetric_difference(hint.best.lids)
    if hint and game.play_mode.teaches and not is_following:
        view, hint = replace(view, mark="wrong"), hints.at_step(hint, game, table.help_step)
    return replace(
        view,
        phase=verdict.phase,
        dice=game.turn.dice,
        moves=tuple(moves),
        why=verdict.why,
        lit=(game.counted | verdict.good) - blinking,
        blinking=blinking,
        hint=hint,
    )


def _with_what_was_seen(view: View, game: Game) -> View:
    rules, last = game.match.rules, game.seen[-1] if game.seen else ()
    seen = Seen(
        move=tuple(lid for lid in last if lid in view.down),
        cost=score(game.turn_as_seen.open, rules),
        can_be_stuck=game.can_be_stuck,
        is_lifting=not game.lids_shut <= view.down,
    )
    is_setting_up = view.phase == "fix" and not view.blinking & rules.opening
    return replace(view, seen=seen, is_setting_up=is_setting_up)


def _lobby(game: Game, table: TableState) -> View:
    match = game.fixture.match() if game.fixture else game.next_match(table.players)
    if table.offer:  # All-play has no rival and no head start.
        match = game.next_match_of_people(table.players)
    last = game.match.standings
    lineup = tuple(seat.name for seat in match.seats)
    is_awaited = bool(game.fixture or game.queue)
    queue = game.queue if game.fixture else game.with_the_queue_seated(table.players).queue
    return View(
        phase="lobby",
        play_mode=play_mode_of(match).name,
        rules=match.rules,
        options=game.options,
        classroom=match.classroom,
        standings=last if last.winners and not (table.players or is_awaited) else match.standings,
        round=1,
        playoff=False,
        seat=1,
        open=match.rules.lids,
        pending=table.down & match.rules.lids,
        down=table.down,
        offer=table.offer,
        notice=table.notice,
        pointing=table.pointing,
        can_go_back=game.abandoned_at is not None,
        idle_slides=0 if game.fixture or game.abandoned_at else table.idle_slides,
        lineup=lineup,
        head_starts=tuple((s.name, -s.start) for s in match.seats if s.start),
        rival=match.rival,
        has_new_lineup=is_awaited
        or _names_and_head_starts(match) != _names_and_head_starts(game.match),
        queued=tuple(guest.name for guest in queue),
        fixture=game.fixture,
        lit=frozenset([table.players]) if table.players else NO_LIDS,
    )


def _names_and_head_starts(match: Match) -> list[tuple[str, int]]:
    """Return each player's name, with their head start."""
    return [(player.name, player.head_start) for player in match.standings.players]
