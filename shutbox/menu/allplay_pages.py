"""These pages join an all-play match that was declined, and drop a box from one."""

from functools import partial

from shutbox.menu.page import Choice, Page, numbered
from shutbox.play import allplay
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game

_PAGE_SIZE = 8  # The ninth lid is for what comes after the boxes.


def offers_page(features: BoxFeatures, then: list[Choice], game: Game) -> Page:
    def choice(number: int, offer: allplay.Offer) -> Choice:
        join = partial(allplay.accepted, offer=offer, players=features.players, here=features.name)
        about = {"name": offer.host, "seat": number, "rules": offer.rules}
        return Choice(f"offer/{offer.key}", join, about=about)

    offers = enumerate(features.offers()[:_PAGE_SIZE], 1)
    return numbered("offers", [*(choice(*each) for each in offers), *then])


def droppable_boxes(game: Game) -> list[str]:
    """Return the other boxes, with those that the round is waiting for first."""
    match = game.match
    late = {match.seats[seat - 1].box for seat in match.standings.due}
    return sorted(match.boxes[1:], key=lambda box: box not in late)


def drop_page(boxes: list[str], first: int, game: Game) -> Page:
    """List the boxes as they were when the page was opened, so that no box's number changes."""

    def choice(number: int, box: str) -> Choice:
        return Choice(
            f"drop/{box}",
            partial(allplay.dropped, box=box),
            about={"name": box, "seat": number},
            asks_first=True,
            refusal=None if box in game.match.boxes else "box-has-left",
        )

    if len(boxes) <= _PAGE_SIZE + 1:
        return numbered("drop", [choice(*each) for each in enumerate(boxes, 1)])
    choices = {n: choice(n, box) for n, box in enumerate(boxes[first : first + _PAGE_SIZE], 1)}
    following = first + _PAGE_SIZE if first + _PAGE_SIZE < len(boxes) else 0
    more = Choice("more-boxes", opens=partial(drop_page, boxes, following))
    return Page("drop", {**choices, _PAGE_SIZE + 1: more})
