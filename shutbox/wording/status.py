"""Build the public status that docs/testing.md describes."""

from typing import Any

from shutbox.play.standings import Player
from shutbox.referee import idle
from shutbox.referee.view import View
from shutbox.wording.faults import sentence_of
from shutbox.wording.phrases import plain
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import scene_for
from shutbox.wording.words import Words


def status_of(view: View, say: Words) -> dict[str, Any]:
    asleep = view.idle >= idle.DARK
    scene = Scene() if asleep else scene_for(view, say)
    return {
        "phase": view.phase,
        "round": view.round,
        "playoff": view.playoff,
        "player": view.seat,
        "dice": list(view.dice),
        "open": sorted(view.open),
        "pending": sorted(view.pending),
        "blinking": sorted(view.blinking),
        "players": [_player(player, view) for player in view.standings.players],
        "pot": view.standings.pot,
        "winners": list(view.standings.winners),
        "address": view.address,
        "faults": [sentence_of(fault, say) for fault in view.faults],
        "asleep": asleep,
        "paused": view.paused,
        "text": say("The box is asleep. Tap to wake it.") if asleep else scene.spoken(say),
        "choices": [
            {**each._asdict(), "label": plain(each.label), "pointed": each.number == scene.pointer}
            for each in scene.choices
        ],
    }


def _player(player: Player, view: View) -> dict[str, Any]:
    status: dict[str, Any] = {
        "name": player.name,
        "scores": list(player.scores),
        "total": player.total,
        "out": player.out,
        "chips": player.chips,
    }
    if player.rival:
        status["rival"] = player.rival
    if player.head_start:
        status["head_start"] = player.head_start
    if view.forecast:
        status["chance"] = view.forecast.chances[player.seat - 1]
    return status
