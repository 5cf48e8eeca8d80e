"""Choose the scene that the screen shows for a view."""

from collections.abc import Callable
from dataclasses import replace

from shutbox.play.play_modes import PlayModeName
from shutbox.referee.view import Phase, View
from shutbox.wording.menu import confirmation_of
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import in_class, lobby, match, menu, move, real_dice, rival, turn
from shutbox.wording.scenes.offers import all_play_lobby
from shutbox.wording.scenes.parts import urgent_fault, with_advice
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
# A play mode shows these scenes in place of the usual ones.
_PLAY_MODE_SCENES: dict[tuple[PlayModeName, Phase], SceneMaker] = {
    ("real", "lobby"): real_dice.lobby,
    ("real", "choose"): real_dice.playing,
    ("real", "part"): real_dice.playing,
    ("real", "ok"): real_dice.playing,
    ("real", "lift"): real_dice.lift,
    ("real", "fix"): real_dice.fix,
    ("real", "dead"): real_dice.dead,
    ("real", "shut"): real_dice.shut,
    ("real", "result"): real_dice.result,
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
    scene = _in_the_lobby(view, say) if view.phase == "lobby" else _by_phase(view, say)
    if done := confirmation_of(view.done, say):
        scene = replace(with_advice(scene, done), later_title="", shorter_title="")
    if not view.options.large:
        return scene
    if scene.large_item and (fault := urgent_fault(view, say)):
        scene = replace(scene, large_item=(fault, scene.large_item[1]))
    return replace(scene, large=True)


def _in_the_lobby(view: View, say: Words) -> Scene:
    if view.fixture:
        return lobby.fixture(view, say)
    usual = _by_phase(view, say)
    if view.offer or view.notice:
        return all_play_lobby(view, say, usual)
    return lobby.lobby_or_how_to_play(view, say, usual)


def _by_phase(view: View, say: Words) -> Scene:
    if view.is_the_rivals_turn:
        return rival.SCENES.get(view.phase, SCENES[view.phase])(view, say)
    if view.phase == "wrong" and view.why == "astray":
        return move.stray_lids(view, say)
    if view.phase == "fix" and view.is_setting_up:
        return turn.setting_up(view, say)
    if view.tumbling and view.phase in _CAN_SHAKE:
        return turn.shaking(view, say)
    return _PLAY_MODE_SCENES.get((view.play_mode, view.phase), SCENES[view.phase])(view, say)
