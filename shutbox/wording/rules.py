"""The words for the rules: one row for each row of variants.py."""

from typing import NamedTuple

from shutbox.play.classroom import Classroom
from shutbox.rules import Rules, name_of, target_of
from shutbox.variants import VARIANTS
from shutbox.wording.words import Words, later, meaning


class Value(NamedTuple):
    label: str  # in a list of choices, where there is room for about ten letters
    detail: str  # under the label when it is pointed at: about twenty-four
    more: str = ""  # under that, and as long
    hint: str = ""  # a flip rule's first hint, as long again; {target} is what is to be made


class Key(NamedTuple):
    label: str
    title: str  # of the page that lists its values
    values: dict[str, Value]


_SHUT_THE_REST = later("The rest cost nothing")
_IT_PLAYS = later("It plays a seat too")
KEYS = {
    # A game's detail stands beside its name in the list, so it has about fourteen letters.
    "name": Key(meaning("which one", "Game"), later("Which game?"), {
        "classic": Value(
            later("Classic"), later("The usual game"), later("Shut any lids that add up")
        ),
        "two-dice": Value(
            later("Two dice"), later("Always both"), later("You never roll just one")
        ),
        "pub": Value(
            later("Pub"), later("Shut all to win"), later("Later, roll 1 die or 2")
        ),
        "sailors": Value(
            later("Sailors"), later("A knockout"), later("Shut the total, or both dice")
        ),
        "canoga": Value(
            later("Canoga"), later("Play for chips"), later("The winner takes the pot")
        ),
        "thai": Value(later("Thai"), later("One lid a roll"), later("Shut the total, or one die")),
    }),
    "ends": Key(later("Ending"), later("How does it end?"), {
        "rounds": Value(
            later("Rounds"), later("After so many rounds"), later("Lowest total wins")
        ),
        "target": Value(
            later("Target"), later("When a total hits a limit"), later("Lowest total wins")
        ),
        "knockout": Value(
            later("Knockout"), later("Hit the limit and you're out"), later("All finish the round")
        ),
        "last-standing": Value(
            later("Last one in"), later("Hit the limit and you're out"),
            later("The last one in wins"),
        ),
    }),
    "chips": Key(later("Chips"), later("Play for chips?"), {
        "off": Value(meaning("chips", "Off"), later("No chips")),
        "pot": Value(
            later("Pot"), later("Lose a round: 1 to the pot"), later("The winner takes the pot")
        ),
        "second-chip": Value(
            later("Extra chip"), later("Lose a round: 1 to the pot"), later("and 1 to its winner")
        ),
        "difference": Value(
            later("Difference"), later("Lose a round: 1 to the pot"),
            later("and the gap to its winner"),
        ),
    }),
    "dice": Key(later("Dice"), later("Whose dice?"), {
        "box": Value(meaning("dice", "The box's"), later("The box rolls for you")),
        "real": Value(meaning("dice", "Your own"), later("You roll real dice")),
    }),
    # A class is shown a flip rule's detail, so it must not give the target away.
    "flips": Key(meaning("rule", "Lids"), later("Which lids may you shut?"), {
        "any-sum": Value(
            later("Any sum"), later("Any lids that add up"), later("Roll 2 and 4: shut 1+2+3"),
            hint=later("Any lids that add up to {target}"),
        ),
        "two-at-most": Value(
            later("Two lids"), later("Use only one or two lids"), later("Roll 2 and 4: shut 1+5"),
            hint=later("Make {target} in 1 or 2 lids"),
        ),
        "sum-or-faces": Value(
            later("Both dice"), later("Shut the total, or both dice"),
            later("Roll 2 and 4: shut 6, or 2+4"), hint=later("Shut the total, or both dice"),
        ),
        "one-lid": Value(
            later("One lid"), later("Shut the total, or one die"),
            later("Roll 2 and 4: shut 6, 2 or 4"), hint=later("Shut the total, or one die"),
        ),
        "sum-or-difference": Value(
            later("Minus too"), later("Add, or take away"), later("Roll 5 and 2: make 7 or 3"),
            hint=later("Any lids that make {target}"),
        ),
        "sum-difference-or-product": Value(
            later("Times too"), later("Add, take away or times"),
            later("Roll 5 and 2: 7, 3 or 10"), hint=later("Lids that make {target}"),
        ),
    }),
    "one_die": Key(later("One die"), later("When to roll one die?"), {
        "never": Value(later("Never"), later("Always two dice")),
        "six-or-less": Value(
            later("Near the end"), later("One die near the end"), later("when 6 or less is open")
        ),
        "choice": Value(
            later("You choose"), later("Choose one die or two"), later("when no lid over 6 is open")
        ),
        "always": Value(later("Always"), later("Always one die")),
    }),
    "scoring": Key(meaning("rule", "Score"), later("What do open lids cost?"), {
        "sum": Value(later("Sum"), later("Add the open lids"), later("1, 2 and 5 cost 8")),
        "count": Value(later("Count"), later("Count the open lids"), later("1, 2 and 5 cost 3")),
        "digital": Value(
            later("Digital"), later("Read them as one number"), later("1, 2 and 5 cost 125")
        ),
    }),
    "start": Key(meaning("rule", "Start"), later("Which lids start open?"), {
        "all": Value(meaning("lids", "All"), later("Every lid starts open")),
        "odds": Value(meaning("lids", "Odds"), later("Only odd lids are open"), _SHUT_THE_REST),
        "evens": Value(meaning("lids", "Evens"), later("Only even lids are open"), _SHUT_THE_REST),
        "three-down": Value(later("Three down"), later("Lids 4 and up are open"), _SHUT_THE_REST),
    }),
    "outright": Key(meaning("rule", "All shut"), later("If you shut every lid?"), {
        "False": Value(later("Play on"), later("Shutting all lids costs 0")),
        "True": Value(meaning("a shut box", "You win"), later("Shutting all lids wins")),
    }),
    "rival": Key(later("Rival"), later("Play against the box?"), {
        "off": Value(meaning("rival", "Off"), later("The box does not play")),
        "easy": Value(meaning("rival", "Easy"), _IT_PLAYS, later("It takes any move")),
        "fair": Value(meaning("rival", "Fair"), _IT_PLAYS, later("It slips now and then")),
        "best": Value(meaning("rival", "Best"), _IT_PLAYS, later("It never slips")),
    }),
    "level": Key(later("Level"), later("Which level?"), {
        "six-lids": Value(later("Six lids"), later("Lids 1 to 6, and one die")),
        "pips": Value(meaning("level", "Dots"), later("Dice with dots")),
        "numerals": Value(meaning("level", "Numbers"), later("Dice with numbers")),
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
_LATER_RULES = [key for key in VARIANTS if key not in (*_HOUSE_RULES, "ends")]
# A target, in the teacher's marks.
TARGETS = {
    "sum": later("Sum {target}"),
    "difference": later("Difference {target}"),
    "product": later("Product {target}"),
}


def value_of(key: str, value: object) -> Value:
    return KEYS[key].values[str(value)]


def game_name(rules: Rules, say: Words) -> str:
    return say(value_of("name", name_of(rules)).label)


def game_and_gist(name: str, say: Words) -> str:
    """For a list to choose from, since a game's name says nothing of it."""
    words = value_of("name", name)
    return say("{game}: {gist}", game=say(words.label), gist=say(words.detail))


def length(rules: Rules, say: Words) -> str:
    if rules.ends == "rounds":
        return say.plural("{count} round", "{count} rounds", rules.rounds)
    if rules.ends == "target":
        return say("to {total}", total=target_of(rules))
    return say("out at {total}", total=target_of(rules))


def has_an_unusual_elimination(rules: Rules) -> bool:
    """Return whether `length` is not enough, since it reads alike for both eliminations."""
    usual = Rules.named(name_of(rules))
    implied = usual.ends if usual.puts_players_out else "knockout"
    return rules.puts_players_out and rules.ends != implied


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
    if has_an_unusual_elimination(rules):
        items.append(say("{rule}: {value}", rule="ends", value=rules.ends))
    for key in _LATER_RULES:
        if getattr(rules, key) != getattr(usual, key):
            items.append(say("{rule}: {value}", rule=key, value=getattr(rules, key)))
    if rules.outright != usual.outright:
        items.append(say("a win outright") if rules.outright else say("no win outright"))
    return ", ".join(items)


def leaderboard_title(
    rules: Rules, classroom: Classroom | None, head_start: bool, say: Words
) -> str:
    title = described(rules, say)
    if head_start:
        title = say("{rules}, with a head start", rules=title)
    if not classroom:
        return title
    about = {"rules": title, "level": classroom.level}
    if classroom.lesson:
        return say("{rules}, class ({level}), shared dice", **about)
    return say("{rules}, class ({level})", **about)
