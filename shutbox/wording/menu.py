"""The words for the menu's pages and choices, by their ids. The rules' own are in rules.py."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from shutbox.wording.phrases import as_name, listed
from shutbox.wording.rules import KEYS, game_name, length, value_of
from shutbox.wording.words import Words, later, meaning

if TYPE_CHECKING:
    from shutbox.menu.page import Choice, Page


class Text(NamedTuple):
    label: str = ""
    detail: str = ""
    question: str = ""  # if the choice asks first


_TITLES = {
    "main": later("Menu"),
    "more": later("More"),
    "rules": later("{game}, {length}"),
    "games": KEYS["name"].title,
    "rounds": later("How many rounds?"),
    "targets": later("Which target?"),
    "leave": later("Who is leaving?"),
    "drop": later("Drop which box?"),
    "class-on": later("Class: {level}"),
    "class-off": later("Class is off"),
    "levels": KEYS["level"].title,
    "lesson": later("Lesson number?"),
    "lesson-units": later("Lesson {number}. More?"),
    "lid-test": later("Flip each lid"),
}
_CHOICES = {
    "new": Text(later("New"), later("Start a new game"), later("End this match\nand start again?")),
    "rules": Text(later("Game"), later("Now: {game}")),
    "join": Text(later("Join"), later("Add a player"), later("Add {name}\nto this match?")),
    "leave": Text(later("Leave"), later("A player goes")),
    "give-up": Text(
        later("Give up"), later("End this turn now"), later("Give up, and score\n{points}?")
    ),
    "class": Text(later("Class"), later("For the teacher")),
    "sound-on": Text(later("Sound"), later("Turn it on")),
    "sound-off": Text(later("Sound"), later("Turn it off")),
    "more": Text(later("More"), later("Lid test, web")),
    "more-linked": Text(later("More"), later("Lid test, web, all-play")),
    "switch-off": Text(meaning("power", "Off"), later("Shut down"), later("Switch off\nthe box?")),
    "lid-test": Text(later("Test the lids")),
    "broken": Text(later("Lid {number}"), later("Mark it broken")),
    "mended": Text(later("Lid {number}"), later("It is mended")),
    "web": Text(later("Web"), later("The scoreboard's address")),
    "all-play": Text(
        later("All-play"), later("Offer a match"), later("End this match\nfor all-play?")
    ),
    "leaver": Text("{name}", later("Leaves the match"), later("Is {name}\nleaving for good?")),
    "drop": Text("{name}", later("Its players leave"), later("Drop {name}\nfor good?")),
    "games": Text(KEYS["name"].label, "{game}"),
    "length": Text(later("Length"), "{Length}"),
    "target": Text(later("to {number}")),
    "start-class": Text(later("Start"), later("Turn class mode on")),
    "stop-class": Text(later("Stop"), later("Turn class mode off")),
    "levels": Text(KEYS["level"].label, "{level}"),
    "set-lesson": Text(later("Lesson"), later("Same dice on every box")),
    "change-lesson": Text(later("Lesson"), later("Lesson {number}")),
    "lesson": Text(detail=later("Lesson {number}")),
    "team-on": Text(later("Team"), later("Play as one team")),
    "team-off": Text(later("Team"), later("Play as single players")),
    "marks": Text(later("Marks"), later("The lesson's summary")),
    "unshare": Text(later("Unshare"), later("Stop sharing the dice")),
    "clear-marks": Text(
        later("Clear"), later("Clear the summary"), later("Clear the\nlesson's marks?")
    ),
    # Questions that are asked with no page.
    "start-again": Text(question=later("End this match\nfor the new one?")),
    "no-move": Text(question=later("No move?")),
    "trust": Text(question=later("Count lid {lids}\non trust?")),
}


def title_of(page: "Page", say: Words) -> str:
    kind, _, key = page.id.partition("/")
    return say(KEYS[key].title if kind == "rule" else _TITLES[kind], **_spelt(page.about, say))


def text_of(choice: "Choice", say: Words) -> Text:
    kind, _, value = choice.id.partition("/")
    if kind == "rounds":
        return Text(detail=say.plural("{count} round", "{count} rounds", int(value)))
    if kind == "rule":
        text = Text(KEYS[value].label, value_of(value, choice.about["value"]).detail)
    elif kind in KEYS:
        text = Text(value_of(kind, value).label, value_of(kind, value).detail)
    else:
        text = _CHOICES[kind]
    arguments = _spelt(choice.about, say)
    return Text(*(say(message, **arguments) for message in text))


def _spelt(about: Mapping[str, Any], say: Words) -> dict[str, Any]:
    """The arguments that a message can use, from the data that a page or a choice is about."""
    arguments = dict(about)
    if "rules" in about:
        how_long = length(about["rules"], say)
        arguments["game"] = game_name(about["rules"], say)
        arguments["length"] = how_long
        arguments["Length"] = how_long[0].upper() + how_long[1:]
    if "name" in about:
        arguments["name"] = as_name(about["name"], about["seat"])
    if "level" in about:
        arguments["level"] = say(value_of("level", about["level"]).label)
    if "lids" in about:
        arguments["lids"] = listed(about["lids"])
    return arguments
