"""The first page. Its numbers never change, so a printed card stays right."""

from dataclasses import replace
from functools import partial

from shutbox.menu.class_pages import class_page
from shutbox.menu.game_pages import game_page
from shutbox.menu.page import Choice, Page, numbered, setting
from shutbox.moves import score
from shutbox.play import allplay
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game

_WHEN_LOCKED = (1, 3, 4, 7)
_WEB = Choice("web", opens=lambda _: Page("address"))


def main_page(features: BoxFeatures, game: Game) -> Page:
    options = game.options
    choices = {
        1: Choice("new", Game.abandoned, asks_first=game.under_way),
        2: Choice("rules", opens=game_page, about={"rules": game.next_match().rules}),
        3: Choice(
            "join",
            Game.joined,
            about={"name": game.newcomer, "seat": len(game.match.seats) + 1},
            asks_first=True,
            refusal=game.why_nobody_can_join(),
        ),
        4: Choice("leave", opens=_leave_page, refusal=game.why_nobody_can_leave()),
        5: Choice(
            "give-up",
            Game.given_up,
            about={"points": score(game.turn.open, game.match.rules)},
            asks_first=True,
            refusal=None if game.stage in ("due", "playing") else "no-turn",
        ),
        6: Choice(
            "class", opens=class_page, refusal="real-dice" if game.rules.dice == "real" else None
        ),
        7: Choice("sound-off" if options.sound else "sound-on", setting(sound=not options.sound)),
        8: Choice("more-linked" if features.name else "more", opens=partial(_more_page, features)),
        9: Choice("switch-off", opens=lambda _: Page("goodbye"), asks_first=True),
    }
    if options.locked:
        more = {8: choices[8] if features.name else _WEB} if features.web or features.name else {}
        choices = {n: choices[n] for n in _WHEN_LOCKED} | more
    return Page("main", choices)


def _more_page(features: BoxFeatures, game: Game) -> Page:
    choices = {} if game.options.locked else {1: Choice("lid-test", opens=_lid_test)}
    choices[2] = _WEB
    if features.name:
        choices[3] = Choice(
            "all-play",
            lambda game: allplay.offered(game, features.name, features.new_key()),
            asks_first=game.under_way,
        )
    return Page("more", choices)


def _lid_test(game: Game) -> Page:
    def mark(lid: int) -> Choice:
        return Choice(
            f"mended/{lid}" if lid in game.broken else f"broken/{lid}",
            lambda game: replace(game, broken=game.broken ^ {lid}),
            _lid_test,
            about={"number": lid},
        )

    return Page("lid-test", {lid: mark(lid) for lid in sorted(game.rules.lids)})


def _drop_page(game: Game) -> Page:
    """Boxes that the round is waiting for come first, since the page holds nine."""
    match = game.match
    late = {match.seats[seat - 1].box for seat in match.standings.due}
    boxes = sorted(match.boxes[1:], key=lambda box: box not in late)[:9]
    return numbered(
        "drop",
        [
            Choice(
                f"drop/{box}",
                partial(allplay.dropped, box=box),
                about={"name": box, "seat": number},
                asks_first=True,
            )
            for number, box in enumerate(boxes, 1)
        ],
    )


def _leave_page(game: Game) -> Page:
    if game.match.link:
        return _drop_page(game)
    return Page(
        "leave",
        {
            player.seat: Choice(
                f"leaver/{player.seat}",
                partial(Game.left_by, seat=player.seat),
                about={"name": player.name, "seat": player.seat},
                asks_first=True,
            )
            for player in game.match.standings.players
            if not player.left
        },
    )
