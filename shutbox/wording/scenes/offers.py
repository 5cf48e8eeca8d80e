"""These scenes tell the lobby about another box's all-play match."""

from dataclasses import replace

from shutbox.play.allplay import Offer
from shutbox.referee.view import View
from shutbox.wording.phrases import as_box_name
from shutbox.wording.rules import game_and_length, length
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.lobby import lobby_or_how_to_play, players_note, with_first_line
from shutbox.wording.words import N_, Words

_NEWS = {
    "missed": (N_("Too late to join"), N_("{host}\ntakes no more boxes")),
    "full": (N_("No room to join"), N_("{host}\nhas too few seats")),
    "called-off": (N_("All-play is off"), N_("{host}\ncalled it off")),
    "ended": (N_("All-play is over"), N_("{host}\nended the match")),
}


def all_play_lobby(view: View, say: Words, lobby: Scene) -> Scene:
    if view.offer:
        return _offer(view, view.offer, say, lobby)
    assert view.notice
    if view.notice.why != "declined":
        title, line = _NEWS[view.notice.why]
        lines = (say(line, host=as_box_name(view.notice.host, say)),)
        return Scene(title=say(title), lines=lines, footer=say("Tap to go on"))
    if not (view.faults or view.can_go_back):
        lobby = replace(lobby, title=say("To join in: hold, then 5"))
    return lobby_or_how_to_play(view, say, lobby)


def _offer(view: View, offer: Offer, say: Words, lobby: Scene) -> Scene:
    """Ask whether to join. The second line is the lobby's, which says who would play."""
    game = game_and_length(offer.rules, say)
    scene = with_first_line(lobby, game)
    if offer.classroom and (lesson := offer.classroom.lesson):
        players = (scene.shorter_lines or scene.lines)[1:]
        short = say("Lesson {lesson}, {length}", lesson=lesson, length=length(offer.rules, say))
        full = say("{game}, lesson {lesson}", game=game, lesson=lesson)
        scene = replace(scene, lines=(full, *scene.lines[1:]), shorter_lines=(short, *players))
    is_one_team = view.classroom and view.classroom.team
    note = "" if is_one_team else players_note(view, say)
    return replace(
        scene,
        title=say("Join {host}?", host=as_box_name(offer.host, say)),
        note=note if len(view.pointing.shut) > 1 else _class_warning(view, offer, say) or note,
        footer=say("Yes: tap. No: hold."),
    )


def _class_warning(view: View, offer: Offer, say: Words) -> str:
    """Warn a class if the offered match keeps no marks, or has another number of lids."""
    if not view.classroom:
        return ""
    if not offer.classroom:
        return say("Not a class: no marks")
    if "six-lids" in (view.classroom.level, offer.classroom.level):
        theirs, own = offer.rules.tiles, view.rules.tiles
        return say("{theirs} lids, not your {own}", theirs=theirs, own=own) if theirs != own else ""
    return ""
