"""The first page. Its numbers never change, so a printed card stays right."""

from dataclasses import replace
from functools import partial

from shutbox.menu.class_pages import class_page
from shutbox.menu.game_pages import game_page
from shutbox.menu.page import BoxFeatures, Choice, Page, numbered, on_or_off, set_options
from shutbox.moves import score
from shutbox.play import allplay
from shutbox.play.game import Game
from shutbox.wording.phrases import as_name, game_name, who

_WHEN_LOCKED = (1, 3, 4, 7)
_WEB = Choice("Web", "The scoreboard's address", opens=lambda _: Page("", kind="address"))


def main_page(features: BoxFeatures, game: Game) -> Page:
    options = game.options
    newcomer = as_name(game.newcomer, len(game.match.seats) + 1)
    in_turn = game.stage in ("due", "playing")
    choices = {
        1: Choice(
            "New",
            "Start a new game",
            Game.abandoned,
            question="End this match\nand start again?" if game.under_way else "",
        ),
        2: Choice("Game", f"Now: {game_name(game.next_match().rules)}", opens=game_page),
        3: Choice(
            "Join",
            "Add a player",
            Game.joined,
            question=f"Add {newcomer}\nto this match?",
            refusal=game.why_nobody_can_join(),
        ),
        4: Choice("Leave", "A player goes", opens=_leave_page, refusal=_why_nobody_can_leave(game)),
        5: Choice(
            "Give up",
            "End this turn now",
            Game.given_up,
            question=f"Give up, and score\n{score(game.turn.open, game.match.rules)}?",
            refusal="" if in_turn else "No turn is on",
        ),
        6: Choice(
            "Class",
            "For the teacher",
            opens=class_page,
            refusal="Not with real dice" if game.rules.dice == "real" else "",
        ),
        7: Choice(
            "Sound", f"Turn it {on_or_off(not options.sound)}", set_options(sound=not options.sound)
        ),
        8: Choice(
            "More",
            "Lid test, web" + ", all-play" * bool(features.name),
            opens=partial(_more_page, features),
        ),
        9: Choice(
            "Off",
            "Shut down",
            opens=lambda _: Page("Shutting down", kind="goodbye"),
            question="Switch off\nthe box?",
        ),
    }
    if options.locked:
        more = {8: choices[8] if features.name else _WEB} if features.web or features.name else {}
        choices = {n: choices[n] for n in _WHEN_LOCKED} | more
    return Page("Menu", choices)


def _more_page(features: BoxFeatures, game: Game) -> Page:
    choices = {} if game.options.locked else {1: Choice("Test the lids", opens=_lid_test)}
    choices[2] = _WEB
    if features.name:
        choices[3] = Choice(
            "All-play",
            "Offer a match",
            lambda game: allplay.offered(game, features.name, features.new_key()),
            question="End this match\nfor all-play?" if game.under_way else "",
        )
    return Page("More", choices)


def _lid_test(game: Game) -> Page:
    def mark(lid: int) -> Choice:
        detail = "It is mended" if lid in game.broken else "Mark it broken"
        return Choice(
            f"Lid {lid}", detail, lambda g: replace(g, broken=g.broken ^ {lid}), _lid_test
        )

    return Page("Flip each lid", {lid: mark(lid) for lid in sorted(game.rules.lids)}, "lid-test")


def _why_nobody_can_leave(game: Game) -> str:
    if not game.under_way:
        return "No match is on"
    if link := game.match.link:
        return (
            "Not before it starts"
            if link.gathering
            else ""
            if link.is_host
            else "The host drops a box"
        )
    staying = sum(not player.left for player in game.match.standings.players)
    return "Only one is playing" if staying == 1 else ""


def _drop_page(game: Game) -> Page:
    """Boxes that the round is waiting for come first, since the page holds nine."""
    match = game.match
    late = {match.seats[seat - 1].box for seat in match.standings.due}
    boxes = sorted(match.boxes[1:], key=lambda box: box not in late)[:9]
    return numbered(
        "Drop which box?",
        [
            Choice(
                as_name(box, number),
                "Its players leave",
                partial(allplay.dropped, box=box),
                question=f"Drop {as_name(box, number)}\nfor good?",
            )
            for number, box in enumerate(boxes, 1)
        ],
    )


def _leave_page(game: Game) -> Page:
    if game.match.link:
        return _drop_page(game)
    return Page(
        "Who is leaving?",
        {
            player.seat: Choice(
                who(player),
                "Leaves the match",
                partial(Game.left_by, seat=player.seat),
                question=f"Is {who(player)}\nleaving for good?",
            )
            for player in game.match.standings.players
            if not player.left
        },
    )
