"""The words for the rules: one row for each row of variants.py."""

from typing import NamedTuple

from shutbox.play.classroom import Classroom
from shutbox.rules import Rules, name_of, target_of
from shutbox.wording.words import Words, later, meaning


class Value(NamedTuple):
    label: str  # in a list of choices, where there is room for about ten letters
    detail: str  # under the label when it is pointed at: about twenty-two. It is a class's hint too
    hint: str = ""  # a flip rule's first hint, about as long; {target} is what is to be made


class Key(NamedTuple):
    label: str
    title: str  # of the page that lists its values
    values: dict[str, Value]


KEYS = {
    "name": Key(meaning("of a game", "Name"), later("Which game?"), {
        "classic": Value(later("Classic"), later("Shut any lids that add up")),
        "two-dice": Value(later("Two dice"), later("Always two dice")),
        "pub": Value(later("Pub"), later("A shut box wins at once")),
        "sailors": Value(later("Sailors"), later("Sum or faces, knockout")),
        "canoga": Value(later("Canoga"), later("Chips in a pot")),
    }),
    "ends": Key(later("Ends"), later("Ends"), {
        "rounds": Value(later("Rounds"), later("After so many rounds")),
        "target": Value(later("Target"), later("When a total gets there")),
        "knockout": Value(later("Knockout"), later("The last one in wins")),
    }),
    "chips": Key(later("Chips"), later("Chips"), {
        "off": Value(meaning("chips", "Off"), later("No chips")),
        "pot": Value(later("Pot"), later("Losers pay the pot")),
        "second-chip": Value(later("2nd chip"), later("And 1 to the winner")),
        "difference": Value(later("Difference"), later("And the gap in scores")),
    }),
    "dice": Key(later("Dice"), later("Dice"), {
        "box": Value(meaning("dice", "Box"), later("The box throws")),
        "real": Value(meaning("dice", "Real"), later("You throw real dice")),
    }),
    "flips": Key(later("Flips"), later("Flips"), {
        "any-sum": Value(
            later("Any sum"), later("Any lids that add up"), later("Shut lids that make {target}")
        ),
        "two-at-most": Value(
            later("Two lids"), later("One or two that add up"),
            later("Make {target} in 1 or 2 lids"),
        ),
        "sum-or-faces": Value(
            later("Faces"), later("The sum, or both faces"), later("The sum, or both faces")
        ),
        "one-lid": Value(
            later("One lid"), later("The sum, or either face"), later("The sum, or either face")
        ),
    }),
    "one_die": Key(later("Die"), later("One die?"), {
        "never": Value(later("Never"), later("Always two dice")),
        "six-or-less": Value(later("6 or less"), later("One die at 6 or less")),
        "choice": Value(later("Choice"), later("You pick, with 7 up shut")),
        "always": Value(later("Always"), later("Always one die")),
    }),
    "scoring": Key(meaning("rule", "Score"), meaning("rule", "Score"), {
        "sum": Value(later("Sum"), later("Add the open lids")),
        "count": Value(later("Count"), later("Count the open lids")),
        "digital": Value(later("Digital"), later("1, 2 and 5 score 125")),
    }),
    "outright": Key(meaning("rule", "Shut"), later("A shut box"), {
        "False": Value(later("Scores 0"), later("A shut box scores 0")),
        "True": Value(meaning("a shut box", "Wins"), later("A shut box wins at once")),
    }),
    "level": Key(later("Level"), later("Which level?"), {
        "six-lids": Value(later("Six lids"), later("Lids 1 to 6, and one die")),
        "pips": Value(later("Pips"), later("Dice with dots")),
        "numerals": Value(later("Numerals"), later("Dice with numbers")),
    }),
}  # fmt: skip
DAMAGED_MATCH = later("This match's record is damaged")  # in place of its rules
# In a rule set's description, a value goes by its name in the settings file.
_HOUSE_RULES = {
    "flips": later("flips: {value}"),
    "one_die": later("one die: {value}"),
    "scoring": later("scoring: {value}"),
    "dice": later("dice: {value}"),
    "chips": later("chips: {value}"),
}


def value_of(key: str, value: object) -> Value:
    return KEYS[key].values[str(value)]


def game_name(rules: Rules, say: Words) -> str:
    return say(value_of("name", name_of(rules)).label)


def length(rules: Rules, say: Words) -> str:
    if rules.ends == "rounds":
        return say.plural("{count} round", "{count} rounds", rules.rounds)
    if rules.ends == "target":
        return say("to {total}", total=target_of(rules))
    return say("out at {total}", total=target_of(rules))


def game_and_length(rules: Rules, say: Words) -> str:
    return say("{game}, {length}", game=game_name(rules, say), length=length(rules, say))


def described(rules: Rules, say: Words) -> str:
    """In enough words to tell it from any other rule set."""
    usual = Rules.named(name_of(rules))
    items = [game_and_length(rules, say)]
    if rules.tiles != usual.tiles:
        items.append(say.plural("{count} lid", "{count} lids", rules.tiles))
    for key, message in _HOUSE_RULES.items():
        if getattr(rules, key) != getattr(usual, key):
            items.append(say(message, value=getattr(rules, key)))
    if rules.outright != usual.outright:
        items.append(say("a win outright") if rules.outright else say("no win outright"))
    return ", ".join(items)


def leaderboard_title(rules: Rules, classroom: Classroom | None, say: Words) -> str:
    if not classroom:
        return described(rules, say)
    about = {"rules": described(rules, say), "level": classroom.level}
    if classroom.lesson:
        return say("{rules}, class ({level}), shared dice", **about)
    return say("{rules}, class ({level})", **about)
