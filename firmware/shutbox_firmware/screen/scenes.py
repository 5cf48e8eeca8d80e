"""Which scene each phase shows."""

from collections.abc import Callable

from shutbox.view import Phase, View
from shutbox_firmware.screen import match_scenes, turn_scenes
from shutbox_firmware.screen.scene import Scene

_SCENES: dict[Phase, Callable[[View], Scene]] = {
    "lobby": match_scenes.lobby,
    "lift": turn_scenes.lift,
    "ready": turn_scenes.ready,
    "rolling": turn_scenes.rolling,
    "fix": turn_scenes.fix,
    "choose": turn_scenes.choose,
    "ok": turn_scenes.ok,
    "part": turn_scenes.choose,
    "wrong": turn_scenes.wrong,
    "dead": turn_scenes.dead,
    "shut": turn_scenes.shut,
    "result": match_scenes.result,
}


def scene_for(view: View) -> Scene:
    return _SCENES[view.phase](view)
