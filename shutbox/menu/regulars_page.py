"""This page sits a regular down for the next match, with no phone."""

from collections.abc import Sequence
from functools import partial

from shutbox.menu.page import Choice, Page, numbered
from shutbox.play import seating
from shutbox.play.game import Game
from shutbox.play.players import Person

_PAGE_SIZE = 8  # The ninth lid turns the page.


def regulars_page(people: Sequence[Person], first: int, game: Game) -> Page:
    """List the regulars.

    The page stays open, so that a whole group can be picked, and picking somebody again takes them
    out.
    """
    waiting = seating.waiting(game)

    def choice(number: int, person: Person) -> Choice:
        about = {"name": person.name, "seat": number}
        again = partial(regulars_page, people, first)
        if (place := seating.place_of(person, waiting)) is not None:
            leave = partial(seating.got_up, name=waiting[place].name)
            return Choice(f"get-up/{person.id}", leave, again, about, current=True)
        return Choice(
            f"sit-down/{person.id}", partial(seating.sat_down, person=person), again, about
        )

    shown = people[first : first + _PAGE_SIZE]
    page = numbered("regulars", [choice(*each) for each in enumerate(shown, 1)])
    if len(people) <= _PAGE_SIZE:
        return page
    following = first + _PAGE_SIZE if first + _PAGE_SIZE < len(people) else 0
    more = Choice("more-regulars", opens=partial(regulars_page, people, following))
    return Page(page.id, {**page.choices, _PAGE_SIZE + 1: more})
