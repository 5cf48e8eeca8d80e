"""Which scene each phase shows."""

from collections.abc import Callable

from shutbox.play.ways import WayName
from shutbox.referee.view import Phase, View
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import in_class, lobby, match, menu, move, real_dice, turn
from shutbox.wording.scenes.parts import urgent_fault
from shutbox.wording.words import Words

SceneMaker = Callable[[View, Words], Scene]

SCENES: dict[Phase, SceneMaker] = {
    "lobby": lobby.lobby,
    "lift": turn.lift,
    "ready": turn.ready,
    "rolling": turn.rolling,
    "fix": move.fix,
    "choose": move.choose,
    "ok": move.ok,
    "part": move.choose,
    "wrong": move.wrong,
    "dead": turn.dead,
    "shut": turn.shut,
    "waiting": match.waiting,
    "result": match.result,
    "ask": menu.ask,
    "menu": menu.menu,
    "confirm": menu.confirm,
}
# Where a way of playing has a scene of its own.
_INSTEAD: dict[tuple[WayName, Phase], SceneMaker] = {
    ("real", "lobby"): real_dice.lobby,
    ("real", "choose"): real_dice.choose,
    ("real", "part"): real_dice.choose,
    ("real", "dead"): real_dice.dead,
    ("class", "lobby"): in_class.lobby,
    ("class", "ready"): in_class.ready,
    ("class", "rolling"): in_class.rolling,
    ("class", "choose"): in_class.choose,
    ("class", "part"): in_class.choose,
    ("class", "wrong"): in_class.wrong,
    ("class", "dead"): in_class.dead,
    ("class", "result"): in_class.result,
}
_CAN_SHAKE = ("ready", "choose", "ok", "part", "wrong")


def scene_for(view: View, say: Words) -> Scene:
    if view.phase == "lobby" and view.offer:
        scene = lobby.offer(view, say, lobby=_scene(view, say))
    elif view.phase == "lobby" and view.fixture:
        scene = lobby.fixture(view, say)
    elif view.phase == "lobby":
        scene = lobby.lobby_or_how_to_play(view, say, lobby=_scene(view, say))
    elif view.phase == "wrong" and view.why == "astray":
        scene = move.astray(view, say)
    elif view.tumbling and view.phase in _CAN_SHAKE:
        scene = turn.shaking(view, say)
    else:
        scene = _scene(view, say)
    if not view.options.large:
        return scene
    if scene.poster and (fault := urgent_fault(view, say)):
        scene = scene._replace(poster=(fault, scene.poster[1]))
    return scene._replace(large=True)


def _scene(view: View, say: Words) -> Scene:
    return _INSTEAD.get((view.way, view.phase), SCENES[view.phase])(view, say)
