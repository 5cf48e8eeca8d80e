"""Which scene each phase shows."""

from collections.abc import Callable
from dataclasses import replace

from shutbox.referee.view import Phase, View
from shutbox.wording import match_scenes, menu_scenes, move_scenes, turn_scenes
from shutbox.wording.in_play import fault_label
from shutbox.wording.scene import Scene

_SCENES: dict[Phase, Callable[[View], Scene]] = {
    "lobby": match_scenes.lobby,
    "lift": turn_scenes.lift,
    "ready": turn_scenes.ready,
    "rolling": turn_scenes.rolling,
    "fix": move_scenes.fix,
    "choose": move_scenes.choose,
    "ok": move_scenes.ok,
    "part": move_scenes.choose,
    "wrong": move_scenes.wrong,
    "dead": turn_scenes.dead,
    "shut": turn_scenes.shut,
    "waiting": match_scenes.waiting,
    "result": match_scenes.result,
    "ask": menu_scenes.ask,
    "menu": menu_scenes.menu,
    "confirm": menu_scenes.confirm,
}


def scene_for(view: View) -> Scene:
    scene = _SCENES[view.phase](view)
    if view.options.large and scene.poster and (faults := fault_label(view)):
        scene = replace(scene, poster=(faults[0], scene.poster[1]))
    return replace(scene, large=True) if view.options.large else scene
