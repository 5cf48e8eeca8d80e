"""These scenes come before a match."""

from dataclasses import replace

from shutbox.play.options import unnamed
from shutbox.referee.view import View
from shutbox.rules import MAX_PLAYERS
from shutbox.wording.faults import label_of
from shutbox.wording.phrases import as_name, who
from shutbox.wording.rules import game_and_length
from shutbox.wording.scene import Scene
from shutbox.wording.scenes.how_to_play import slides
from shutbox.wording.scenes.parts import how_to_go_back, urgent_fault
from shutbox.wording.words import Words

_LONGEST_TOTAL_IN_A_TITLE = 999_999
_LOBBY_SLIDES = 4


def lobby(view: View, say: Words) -> Scene:
    rules = view.rules
    game = game_and_length(rules, say)
    lines = game, say.plural("{count} player", "{count} players", rules.players)
    if view.rival:
        lines = (
            game,
            say.plural("{count} player and the box", "{count} players and the box", rules.players),
        )
    scene = Scene(
        title=_lobby_title(view, say),
        lines=lines,
        note=players_note(view, say),
        footer=say("Tap the button to play"),
    )
    if not (view.faults or view.can_go_back or view.offer or view.notice):
        scene = replace(scene, tip=say("Hold: menu"))
        if last_winner(view, say) and view.idle_slides == _LOBBY_SLIDES - 1:
            scene = replace(scene, title=say("Shut the Box"))  # A winner's name hides the tip.
    if all(name == unnamed(seat) for seat, name in enumerate(view.lineup, 1)):
        return scene
    return replace(scene, lines=(game, ", ".join(_names_up_next(view, say))), shorter_lines=lines)


def _names_up_next(view: View, say: Words) -> list[str]:
    return [as_name(name, seat, say) for seat, name in enumerate(view.lineup, 1)]


def fixture(view: View, say: Words) -> Scene:
    """Show the lobby when a competition has called a match to this box."""
    assert view.fixture
    first, *others = _names_up_next(view, say)
    lines = first, say("against {name}", name=", ".join(others))
    stage = {
        0: say("Up next"),  # A league table has no rounds.
        2: say("Up next: the final"),
        4: say("Up next: a semi-final"),
    }.get(view.fixture.places_left, say("Up next: round {round}", round=view.fixture.round))
    title, footer = urgent_fault(view, say) or stage, say("Tap when both are here")
    note = how_to_go_back(say) if view.can_go_back else ""
    return Scene(
        title=title, lines=lines, note=note, footer=footer, large_phrases=(*lines, footer, title)
    )


def _lobby_title(view: View, say: Words) -> str:
    if view.faults:
        return label_of(view.faults[0], say)
    return (
        how_to_go_back(say) if view.can_go_back else last_winner(view, say) or say("Shut the Box")
    )


def players_note(view: View, say: Words) -> str:
    """Say how to choose the number of players, or why the lids that are down choose none."""
    pointing = view.pointing
    if view.has_assigned_players:
        return ""
    if len(pointing.shut) > 1:
        return say("One lid only: lift the rest")
    if pointing.number and pointing.number > MAX_PLAYERS:
        return say("{most} players at most", most=MAX_PLAYERS)
    if pointing.number:
        return say("Lift it to choose again")
    if pointing.lifted and pointing.lifted <= MAX_PLAYERS and pointing.lifted != view.rules.players:
        return say.plural(
            "{count} player? Shut {count} again",
            "{count} players? Shut {count} again",
            pointing.lifted,
        )
    if view.head_starts:
        return _head_starts(view, say)
    if view.rival and view.rules.players > 1:
        return say("Alone? Shut lid 1")
    other = view.rules.players + 1 if view.rules.players < MAX_PLAYERS else 2
    return say.plural(
        "{count} player? Shut lid {count}", "{count} players? Shut lid {count}", other
    )


def _head_starts(view: View, say: Words) -> str:
    if (count := len(view.head_starts)) > 1:
        return say.plural("{count} has a head start", "{count} have a head start", count)
    [(name, points)] = view.head_starts
    name = as_name(name, view.lineup.index(name) + 1, say)
    return say("{name} starts on {total}", name=name, total=-points)


def last_winner(view: View, say: Words) -> str:
    players, winners = view.standings.players, view.standings.winners
    if not winners:
        return ""
    if len(players) > 1:
        return say("Last winner: {name}", name=who(players[winners[0] - 1], say))
    if players[0].total > _LONGEST_TOTAL_IN_A_TITLE:
        return ""
    return say("Last total: {total}", total=players[0].total)


def lobby_or_how_to_play(view: View, say: Words, lobby: Scene) -> Scene:
    """Show the lobby, which takes turns with the slides of how to play when it is left alone."""
    if view.idle_slides >= _LOBBY_SLIDES and not urgent_fault(view, say):
        shown = slides(view, say, exit_prompt=lobby.footer)
        slide = view.idle_slides % (_LOBBY_SLIDES + len(shown))
        if slide >= _LOBBY_SLIDES:
            return shown[slide - _LOBBY_SLIDES]
    game, players = lobby.shorter_lines or lobby.lines
    first = lobby.note if len(view.pointing.shut) > 1 or view.pointing.lifted else players
    if view.faults or view.can_go_back:
        return replace(lobby, large_phrases=(lobby.title, first, lobby.footer, game))
    return replace(lobby, large_phrases=(first, lobby.footer, game, lobby.title, lobby.note))


def with_first_line(scene: Scene, line: str) -> Scene:
    shorter = scene.shorter_lines and (line, *scene.shorter_lines[1:])
    return replace(scene, lines=(line, *scene.lines[1:]), shorter_lines=shorter)
