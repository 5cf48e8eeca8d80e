"""These are the words for the menu's pages and choices, by id. The rules' are in rules.py."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shutbox.menu.page import Choice, Page
from shutbox.play.match import Match
from shutbox.wording.phrases import as_name, listed
from shutbox.wording.rules import KEYS, game_name, length, value_of
from shutbox.wording.words import N_, Words, meaning


class Text(NamedTuple):
    label: str = ""
    detail: str = ""
    more: str = ""
    question: str = ""  # This is used if the choice asks first.


_TITLES = {
    "main": N_("Menu"),
    "more": N_("More"),
    "rules": N_("{game}, {length}"),
    "rules-next": N_("Next match: {game}"),
    "games": KEYS["name"].title,
    "extras": N_("Extras"),
    "languages": N_("Which language?"),
    "head-starts": N_("Who gets a head start?"),
    "points": N_("Points off for {name}"),
    "rounds": N_("How many rounds?"),
    "targets": N_("Up to what total?"),
    "leave": N_("Who is leaving?"),
    "regulars": N_("Who is playing next?"),
    "drop": N_("Drop which box?"),
    "offers": N_("Join which match?"),
    "class-on": N_("Class: {level}"),
    "class-off": N_("Class is off"),
    "class-on-next": N_("Next match: {level}"),
    "class-off-next": N_("Next match: no class"),
    "levels": KEYS["level"].title,
    "lesson": N_("Which lesson?"),
    "lesson-units": N_("Lesson {number}"),
    "lid-test": N_("Flip each lid"),
}
_NEW = Text(N_("New"), N_("Start a new match"))
_END_EVERYWHERE = N_("End this match\non every box?")
_TAKE_BACK = N_("Take back")
_CHOICES = {
    "new": _NEW._replace(question=N_("End this match\nand start again?")),
    "new-everywhere": _NEW._replace(question=_END_EVERYWHERE),
    "new-here": _NEW._replace(question=N_("Leave this match\nto the other boxes?")),
    "rules": Text(N_("Game"), N_("Now: {coming}"), N_("Change it, or its rules")),
    "rules-next": Text(N_("Game"), N_("Now: {playing}"), N_("Next: {change}")),
    "join": Text(N_("Join"), N_("Add a player"), question=N_("Add {name}\nto this match?")),
    "join-next": Text(N_("Join"), N_("Pick who is playing")),
    "join-all-play": Text(N_("Join"), N_("Another box's match")),
    "offer": Text("{name}", N_("{game}, {length}")),
    "regulars": Text(N_("Players"), N_("Pick who is playing next")),
    "more-regulars": Text(N_("More"), N_("More players")),
    "sit-down": Text("{name}", N_("Plays in the next match")),
    "get-up": Text("{name}", N_("Will not play after all")),
    "leave": Text(N_("Leave"), N_("Take a player out")),
    "give-up": Text(
        N_("Give up"),
        N_("End this turn now"),
        question=N_("Give up this turn?\nCost: {points}"),
    ),
    "class": Text(N_("Class"), N_("For the teacher")),
    "sound-on": Text(N_("Sound"), N_("Turn it on")),
    "sound-off": Text(N_("Sound"), N_("Turn it off")),
    "more": Text(N_("More"), N_("Take back, large type,"), N_("a rival, voice, language")),
    "switch-off": Text(
        meaning("power", "Off"), N_("Shut down"), question=N_("Switch off\nthe box?")
    ),
    "lid-test": Text(N_("Lid test"), N_("Find a broken lid")),
    "broken": Text(N_("Lid {number}"), N_("Mark it broken")),
    "mended": Text(N_("Lid {number}"), N_("It is mended")),
    "web": Text(N_("Phone"), N_("Scores on a phone or TV")),
    "all-play": Text(
        N_("All-play"),
        N_("One match on many boxes"),
        question=N_("End this match\nfor all-play?"),
    ),
    "take-back": Text(_TAKE_BACK),
    "take-back-new": Text(
        _TAKE_BACK, N_("Go back to the match"), question=N_("Go back to the\nlast match?")
    ),
    "take-back-move": Text(
        _TAKE_BACK, N_("{name}'s last move"), question=N_("Take back the move\n{sum}?")
    ),
    "take-back-no-move": Text(
        _TAKE_BACK,
        N_('{name}\'s "no move"'),
        question=N_('Take back\n{name}\'s "no move"?'),
    ),
    "take-back-giving-up": Text(
        _TAKE_BACK,
        N_("{name}'s giving up"),
        question=N_("Take back\n{name}'s giving up?"),
    ),
    "large-on": Text(N_("Large type"), N_("Turn it on")),
    "large-off": Text(N_("Large type"), N_("Turn it off")),
    "how-to-play": Text(N_("Help"), N_("How to play, in pictures")),
    "extras": Text(N_("Extras"), N_("Language, the voice,"), N_("head starts, more rules")),
    "extras-locked": Text(N_("Extras"), N_("The voice")),
    "voice-on": Text(N_("Voice"), N_("Turn it on"), N_("The box calls the game")),
    "voice-off": Text(N_("Voice"), N_("Turn it off")),
    "languages": Text(
        N_("Language"), meaning("'language' in three other languages", "Sprache, langue, idioma")
    ),
    "language": Text("{language}"),
    "chances-on": Text(N_("Chances"), N_("Show who is winning"), N_("on the scoreboard")),
    "chances-later": Text(N_("Chances"), N_("Show who is winning"), N_("but not with these rules")),
    "chances-off": Text(N_("Chances"), N_("Stop showing them")),
    "head-starts": Text(N_("Head start"), N_("Even up a child's game")),
    "starts-level": Text("{name}", N_("Has no head start")),
    "starts-ahead": Text("{name}", N_("Starts on {total}")),
    "no-head-start": Text(meaning("head start", "None"), N_("Starts on 0")),
    "suggested": Text(N_("Suggest {number}"), N_("Starts on {total}"), N_("Going by past turns")),
    "no-suggestion": Text(N_("Suggest")),
    "points": Text(N_("Take {number}"), N_("Starts on {total}")),
    "leaver": Text("{name}", N_("Leaves the match"), question=N_("Is {name}\nleaving for good?")),
    "drop": Text("{name}", N_("Its players leave"), question=N_("Drop {name}\nfor good?")),
    "more-boxes": Text(N_("More"), N_("More boxes")),
    "games": Text(KEYS["name"].label, N_("{game}, or another?")),
    "length": Text(N_("Length"), "{Length}"),
    "target": Text(N_("to {number}")),
    "start-class": Text(N_("Start"), N_("Turn class mode on"), N_("The child does the sums")),
    "stop-class": Text(N_("Stop"), N_("Turn class mode off")),
    "levels": Text(KEYS["level"].label, "{level}"),
    "set-lesson": Text(N_("Lesson"), N_("Same dice on every box"), N_("with the same lesson")),
    "change-lesson": Text(N_("Lesson"), N_("Lesson {number}")),
    "lesson": Text(detail=N_("Lesson {number}")),
    "team-on": Text(N_("Team"), N_("Play as one team")),
    "team-off": Text(N_("Team"), N_("Play as single players")),
    "marks": Text(N_("Marks"), N_("Which sums went wrong")),
    "unshare": Text(N_("Unshare"), N_("Back to the box's own dice")),
    "clear-marks": Text(
        N_("Clear"), N_("Clear the marks"), question=N_("Clear the\nlesson's marks?")
    ),
    # These questions are asked with no page.
    "start-again": Text(question=N_("End this match, and\nuse the new rules?")),
    "end-all-play": Text(question=_END_EVERYWHERE),
    "no-move": Text(question=N_("No move?\nIt ends your turn")),
    "trust": Text(question=N_("Count broken lid\n{lids} too?")),
}


def title_of(page: Page, say: Words) -> str:
    kind, _, key = page.id.partition("/")
    title = KEYS[key].title if kind == "rule" else _TITLES[kind]
    return say(title, **_arguments_from(page.about, say))


def text_of(choice: Choice, say: Words) -> Text:
    kind, _, value = choice.id.partition("/")
    if kind == "rounds":
        return Text(detail=say.plural("{count} round", "{count} rounds", int(value)))
    if kind == "rule":
        in_force = value_of(value, choice.about["value"])
        text = Text(KEYS[value].label, in_force.detail, in_force.more)
    elif kind in KEYS:
        words = value_of(kind, value)
        text = Text(words.label, words.detail, words.more)
    else:
        text = _CHOICES[kind]
    arguments = _arguments_from(choice.about, say)
    return Text(*(say(message, **arguments) for message in text))


def _name_of_the_match(match: Match, say: Words) -> str:
    name = game_name(match.rules, say)
    return say("{game} class", game=name) if match.classroom else name


def _arguments_from(about: Mapping[str, Any], say: Words) -> dict[str, Any]:
    """Return the arguments for a message, from the data that a page or a choice is about."""
    arguments = dict(about)
    if "rules" in about:
        how_long = length(about["rules"], say)
        arguments["game"] = game_name(about["rules"], say)
        arguments["length"] = how_long
        arguments["Length"] = how_long[0].upper() + how_long[1:]
    if "coming" in about:
        playing, coming = (_name_of_the_match(about[key], say) for key in ("playing", "coming"))
        change = say("new rules") if coming == playing else coming
        arguments |= {"playing": playing, "coming": coming, "change": change}
    if "name" in about:
        arguments["name"] = as_name(about["name"], about["seat"], say)
    if "level" in about:
        arguments["level"] = say(value_of("level", about["level"]).label)
    if "lids" in about:
        arguments["lids"] = listed(about["lids"])
        arguments["sum"] = listed(about["lids"], "+")
    return arguments
