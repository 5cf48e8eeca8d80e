"""Builds the data that the board shows."""

from typing import Any

from shutbox.play.forecast import Forecast
from shutbox.play.game import Game
from shutbox.referee.view import View
from shutbox.rules import Rules
from shutbox.wording.phrases import plain
from shutbox.wording.rule_labels import label_of
from shutbox.wording.scenes import scene_for
from shutbox.wording.scenes.parts import round_title
from shutbox.wording.status import status_of
from shutbox.wording.words import Words
from shutbox_firmware.port import Shown


def board_of(view: View, unfiltered: Shown, link_name: str, say: Words) -> dict[str, Any]:
    """Return the board's data. It reveals no more about a throw than the panel does."""
    scene, status = scene_for(view, say), status_of(view, say)
    del status["text"]
    game, pupils = unfiltered.game, unfiltered.pupils
    for shown, player in zip(status["players"], view.standings.players, strict=True):
        last_open = view.rules.opening if player.last_open is None else player.last_open
        shown |= {
            "joined": player.joined,
            "last_open": sorted(last_open),
            "playoff": player.playoff,
        }
    return status | {
        "label": _label(view.rules, say),
        "round_title": round_title(view, say),
        "tiles": view.rules.tiles,
        "has_chips": view.rules.chips != "off",
        "numerals": scene.numerals,
        "tumbling": scene.tumbling,
        "mark": view.mark,
        "title": plain(scene.title),
        "prompt": scene.prompt(),
        "footer": plain(scene.footer),
        "stage": game.stage,
        "to_beat": view.standings.to_beat,
        "in_class": view.classroom is not None,
        "naming": view.options.naming,
        "lineup": view.lineup,
        "head_starts": dict(view.head_starts),
        "plot": _plot(view.forecast) if view.forecast else None,
        "queued": view.queued,
        "sat_down": [guest.name for guest in game.queue if guest.name not in pupils],
        "has_pupils": bool(pupils),
        "box": link_name,
        "wifi": view.wifi,
        "is_fixture": view.fixture is not None,
        "last_match": _last_match(view, game, say),
    }


def _label(rules: Rules, say: Words) -> str:
    return label_of(rules, classroom=None, head_start=False, say=say)


def _plot(forecast: Forecast) -> dict[str, Any]:
    """Return the chances as whole percentages, since they are sent whenever a lid moves."""
    return {
        "turns": forecast.turns,
        "rounds": forecast.turns // len(forecast.chances),
        "points": [
            [round(point.turns, 2), *(round(100 * chance) for chance in point.chances)]
            for point in forecast.past
        ],
    }


def _last_match(view: View, game: Game, say: Words) -> dict[str, Any] | None:
    """Describe the last match's rules, while the lobby still shows its scores.

    The lobby's view has the next match's rules, but the last one's scores until others sit down.
    """
    if game.stage != "lobby" or view.has_new_lineup or not view.standings.winners:
        return None
    rules = game.match.rules
    return {
        "label": _label(rules, say),
        "tiles": rules.tiles,
        "has_chips": rules.chips != "off",
    }
