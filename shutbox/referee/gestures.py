"""Decide what a tap means, and what happens with no tap at all."""

from shutbox.play.actions import Action
from shutbox.play.allplay import Offer
from shutbox.referee.hints import HelpState
from shutbox.referee.judge import judge
from shutbox.referee.position import Position
from shutbox.referee.watcher import Watcher


def action_for_a_tap(
    position: Position, help_state: HelpState, offer: Offer | None, watcher: Watcher
) -> Action:
    match position.game.stage:
        case "lobby":
            return "join" if offer else "start"
        case "waiting":
            return "begin"
        case "due":
            may_throw = position.is_set_for_a_turn and not position.game.is_the_rivals_turn
            return "throw" if may_throw else "remind"
        case "playing":
            return _tap_in_play(position, help_state)
        case "ended" if watcher.took_the_score:
            return "settle" if watcher.expects_a_tap else "ask-correction"
        case "ended" | "result":
            return "move-on"


def _tap_in_play(position: Position, help_state: HelpState) -> Action:
    play_mode, lid_state = position.game.play_mode, position.lid_state
    may_ask_about_broken_lids = not (
        play_mode.sees_dice
        or help_state.asked_about_broken_lids
        or lid_state in ("fix", "lift", "astray")
    )
    if may_ask_about_broken_lids and position.broken_lids_wanted:
        return "ask-trust"
    # Whoever has tidied every lid away after the menu may end the turn without shutting them again.
    is_tidied_away = not play_mode.sees_dice and lid_state == "fix" and position.all_up
    if play_mode.taps[lid_state] == "ask-no-move" or is_tidied_away:
        return "ask-no-move" if position.with_lifted_lids_forgotten.can_be_stuck else "hint"
    # Tapping again with no lid moved is not another try, and nor is getting half way with help.
    is_no_try = help_state.help_taps or (lid_state == "part" and help_state.is_being_followed)
    if play_mode.taps[lid_state] == "wrong-try" and is_no_try:
        return "hint"
    return play_mode.taps[lid_state]


def action_with_no_tap(position: Position) -> Action | None:
    game = position.game
    if game.stage == "due" and not game.play_mode.sees_dice and position.is_set_for_a_turn:
        return "throw"  # The player throws, and the box only waits for the move.
    if game.stage == "playing" and game.play_mode.ends_turns_itself:
        if not game.moves:
            return "end-turn"
        # This leaves out broken lids, which always need a tap.
        verdict = judge(game, position.down)
        if verdict.phase == "ok" and verdict.good == game.turn.open:
            return "count"
    return None


def would_shake(position: Position) -> bool:
    """Return whether the dice shake while the button is down, to show that it may throw them."""
    game = position.game
    if game.stage == "due":
        return game.play_mode.sees_dice and position.is_set_for_a_turn
    is_tried = game.stage == "playing" and position.lid_state in game.play_mode.shakes_when
    return is_tried and bool(position.left_open)
