"""This is the menu's first page. Its numbers never change, so a printed card stays right."""

from dataclasses import replace
from functools import partial

from shutbox.menu.allplay_pages import drop_page, droppable_boxes, offers_page
from shutbox.menu.class_pages import class_page
from shutbox.menu.extras_page import extras_page
from shutbox.menu.game_pages import game_page
from shutbox.menu.opponent_pages import rival_page
from shutbox.menu.page import Choice, Page, change_to
from shutbox.menu.regulars_page import regulars_page
from shutbox.moves import score
from shutbox.play import allplay, joining, takeback
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.refusal import NotAllowed, Reason

_WHEN_LOCKED = (1, 3, 4, 7, 8)


def main_page(features: BoxFeatures, game: Game) -> Page:
    options, is_linked = game.options, game.under_way and game.match.link
    rules_are_set: Reason | None = "competition" if game.fixture else None
    choices = {
        1: Choice(
            "new-everywhere" if game.hosts_a_match else "new-here" if is_linked else "new",
            Game.abandoned,
            asks_first=game.under_way,
            refusal=_why_the_match_must_go_on(game),
        ),
        2: Choice(
            "rules-next" if game.next_match_differs else "rules",
            opens=game_page,
            about={"playing": game.match, "coming": game.next_match()},
            refusal=rules_are_set,
        ),
        3: _join(game) if game.under_way else _join_next(features, game),
        4: Choice(
            "leave",
            opens=partial(drop_page, droppable_boxes(game), 0) if is_linked else _leave_page,
            refusal=joining.why_nobody_can_leave(game),
        ),
        5: Choice(
            "give-up",
            Game.given_up,
            about={"points": score(game.turn.open, game.match.rules)},
            asks_first=True,
            refusal=_why_the_turn_must_go_on(game),
        ),
        6: Choice(
            "class",
            opens=class_page,
            refusal="real-dice" if game.rules.dice == "real" else rules_are_set,
        ),
        7: Choice("sound-off" if options.sound else "sound-on", change_to(sound=not options.sound)),
        8: Choice("more", opens=partial(_more_page, features)),
        9: Choice("switch-off", opens=lambda _: Page("goodbye"), asks_first=True),
    }
    if options.locked:
        choices = {number: choices[number] for number in _WHEN_LOCKED}
    if game.assignment:  # The teacher has said who plays here.
        choices = {
            n: choice for n, choice in choices.items() if n not in _who_plays(features, game)
        }
    return Page("main", choices)


def _who_plays(features: BoxFeatures, game: Game) -> tuple[int, ...]:
    """Return the choices that change who plays, except to join all-play or drop a box from it."""
    if game.under_way:
        return (3,) if game.match.link else (3, 4)
    return (4,) if features.offers() else (3, 4)


def _why_the_match_must_go_on(game: Game) -> Reason | None:
    """Refuse to end a competition's match, which whoever was losing could then start afresh."""
    return "competition" if game.under_way and game.plays_a_fixture else None


def _why_the_turn_must_go_on(game: Game) -> Reason | None:
    if game.stage not in ("due", "playing"):
        return "no-turn"
    return "rivals-turn" if game.is_the_rivals_turn else None


def _join(game: Game) -> Choice:
    return Choice(
        "join",
        joining.joined,
        about={"name": joining.newcomer(game).name, "seat": len(game.match.seats) + 1},
        asks_first=True,
        refusal=joining.why_nobody_can_join(game),
    )


def _join_next(features: BoxFeatures, game: Game) -> Choice:
    if features.offers():
        may_pick = features.regulars() and not game.assignment
        regulars = [_regulars("regulars", features)] if may_pick else []
        return Choice("join-all-play", opens=partial(offers_page, features, regulars))
    return _regulars("join-next", features)


def _regulars(id_: str, features: BoxFeatures) -> Choice:
    people = features.regulars()
    opens = partial(regulars_page, people, 0)
    return Choice(id_, opens=opens, refusal=None if people else "no-regulars")


def _more_page(features: BoxFeatures, game: Game) -> Page:
    choices = {} if game.options.locked else {1: Choice("lid-test", opens=_lid_test)}
    if features.web or features.hotspot or not game.options.locked:
        choices[2] = Choice("web", opens=partial(_phone_page, features))
    if features.name:
        too_long: Reason | None = "too-long" if allplay.is_too_long(game.rules) else None
        choices[3] = Choice(
            "all-play",
            lambda game: allplay.offered(game, features.name, features.new_key(), features.players),
            asks_first=game.under_way,
            refusal=_why_the_match_must_go_on(game) or too_long,
        )
    large = game.options.large
    choices[4] = _take_back(game)
    choices[5] = Choice("large-off" if large else "large-on", change_to(large=not large))
    choices[6] = Choice("how-to-play", opens=lambda _: Page("how-to-play"))
    if features.regulars() and not game.assignment:
        choices[7] = _regulars("regulars", features)
    if not game.options.locked:
        refusal: Reason | None = "competition" if game.fixture else None
        choices[8] = Choice(
            "rule/rival",
            opens=rival_page,
            about={"value": game.options.rival},
            refusal="one-team" if "players" in game.fixed_rules else refusal,
        )
    extras = "extras-locked" if game.options.locked else "extras"
    choices[9] = Choice(extras, opens=partial(extras_page, features))
    return Page("more", choices)


def _phone_page(features: BoxFeatures, game: Game) -> Page:
    """Show the hotspot before the address, since a phone must join it to reach the pages."""
    if features.hotspot and (hotspot := features.hotspot()):
        return Page("hotspot", about={"hotspot": hotspot}, then=lambda _: Page("address"))
    return Page("address", about={"is_coming": bool(features.hotspot and features.web)})


def _take_back(game: Game) -> Choice:
    try:
        undo = takeback.next_undo(game)
    except NotAllowed as refusal:
        return Choice("take-back", refusal=refusal.reason)
    seat = undo.game.turn.seat
    about = {"name": game.match.seats[seat - 1].name, "seat": seat, "lids": undo.lids}
    return Choice(f"take-back-{undo.what}", takeback.taken_back, about=about, asks_first=True)


def _lid_test(game: Game) -> Page:
    def mark(lid: int) -> Choice:
        return Choice(
            f"mended/{lid}" if lid in game.broken else f"broken/{lid}",
            lambda game: replace(game, broken=game.broken ^ {lid}),
            _lid_test,
            about={"number": lid},
        )

    return Page("lid-test", {lid: mark(lid) for lid in sorted(game.rules.lids)})


def _leave_page(game: Game) -> Page:
    return Page(
        "leave",
        {
            player.seat: Choice(
                f"leaver/{player.seat}",
                partial(joining.left_by, seat=player.seat),
                about={"name": player.name, "seat": player.seat},
                asks_first=True,
            )
            for player in game.match.standings.players
            if not (player.left or player.rival)
        },
    )
