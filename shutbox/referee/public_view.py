"""The public view is for anybody not at the box. It has no pupil's name, and no verdict."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from shutbox.menu.page import MenuView, Page
from shutbox.moves import NO_LIDS
from shutbox.play.game import Game
from shutbox.play.lineup import Guest
from shutbox.play.options import seat_at_box
from shutbox.referee.view import View

_BLANK_MENU = Page("private")
# The regulars may include pupils, whatever the mode.
_ALWAYS_PRIVATE = ("players",)


def public_view(view: View, game: Game, pupils: Collection[str], box_name: str) -> View:
    return _without_pupils(without_verdict(view), game, pupils, box_name)


def without_verdict(view: View) -> View:
    """In class, show every try as if no lid had moved yet."""
    if not view.classroom:
        return view
    counted = view.rules.lids - view.open
    view = replace(view, mark=None, hint=None, why=None, help_taps=0, cost=None)
    if view.phase in ("lobby", "waiting", "lift") or view.is_setting_up:
        return view
    view = replace(view, pending=NO_LIDS, blinking=NO_LIDS, down=counted, lit=counted)
    if view.phase in ("choose", "part", "ok", "wrong", "fix"):
        return replace(view, phase="choose", moves=(), tumbling=0)
    return _with_the_menu_hidden(view)


def _without_pupils(view: View, game: Game, pupils: Collection[str], box_name: str) -> View:
    """Call each pupil after their box and seat, as in "Red 2", or "P2" on a box with no name."""
    if pupils or (view.menu and view.menu.page.id in _ALWAYS_PRIVATE):
        view = _with_the_menu_hidden(view)
    if not pupils:
        return view

    def hidden(names: Sequence[str], boxes: Sequence[str] = ()) -> tuple[str, ...]:
        stand_ins = stand_ins_for(boxes or [box_name] * len(names))
        pairs = zip(names, stand_ins, strict=True)
        return tuple(stand_in if name in pupils else name for name, stand_in in pairs)

    players, seats = view.standings.players, game.match.seats
    is_all_play = game.match.link and [s.name for s in seats] == [p.name for p in players]
    names = hidden([p.name for p in players], [s.box for s in seats] if is_all_play else ())
    shown = tuple(replace(p, name=name) for p, name in zip(players, names, strict=True))
    lineup = dict(zip(view.lineup, hidden(view.lineup), strict=True))
    fixture = view.fixture
    if fixture:
        guests = tuple(map(Guest, hidden([guest.name for guest in fixture.guests])))
        fixture = replace(fixture, guests=guests)
    return replace(
        view,
        standings=replace(view.standings, players=shown),
        lineup=tuple(lineup.values()),
        head_starts=tuple((lineup[name], points) for name, points in view.head_starts),
        queued=tuple(name for name in view.queued if name not in pupils),
        fixture=fixture,
    )


def stand_ins_for(boxes: Sequence[str]) -> list[str]:
    """Return a name for each seat, given the box that each is at."""
    return [
        seat_at_box(box, boxes[: at + 1].count(box), boxes.count(box))
        for at, box in enumerate(boxes)
    ]


def _with_the_menu_hidden(view: View) -> View:
    """Hide the menu's pages and questions, which can name players and show a child's marks."""
    if view.phase not in ("menu", "confirm"):
        return view
    menu = MenuView(_BLANK_MENU, None, view.rules.tiles, NO_LIDS, NO_LIDS)
    return replace(view, phase="menu", menu=menu, question=None)
