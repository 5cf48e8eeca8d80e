"""What the screen says of a view."""

from dataclasses import replace

from shutbox.referee.view import View
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import lobby
from shutbox.wording.scenes.by_phase import scene_of_the_phase
from shutbox.wording.scenes.offers import of_another_box
from shutbox.wording.scenes.parts import urgent_fault
from shutbox.wording.words import Words


def scene_for(view: View, say: Words) -> Scene:
    scene = _in_the_lobby(view, say) if view.phase == "lobby" else _by_phase(view, say)
    if not view.options.large:
        return scene
    if scene.poster and (fault := urgent_fault(view, say)):
        scene = replace(scene, poster=(fault, scene.poster[1]))
    return replace(scene, large=True)


def _in_the_lobby(view: View, say: Words) -> Scene:
    if view.fixture:
        return lobby.fixture(view, say)
    usual = lobby.lobby(view, say) if view.play_mode == "box" else _by_phase(view, say)
    if view.offer or view.notice:
        return of_another_box(view, say, usual)
    return lobby.lobby_or_how_to_play(view, say, usual)


def _by_phase(view: View, say: Words) -> Scene:
    # Most starts are in the plain lobby, whose first frame need not wait for every other scene.
    return scene_of_the_phase(view, say)
