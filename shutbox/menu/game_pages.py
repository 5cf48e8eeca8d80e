"""The pages that choose the rules."""

from dataclasses import replace
from functools import partial
from typing import Any

from shutbox.menu.page import Change, Choice, Page, numbered
from shutbox.play.game import Game
from shutbox.rules import Rules, name_of, target_of
from shutbox.wording.phrases import counted, game_name, length, titled

_GAMES = {
    "classic": "Shut any lids that add up",
    "two-dice": "Always two dice",
    "pub": "A shut box wins at once",
    "sailors": "Sum or faces, knockout",
    "canoga": "Chips in a pot",
}
# For each key of the rules: its label, then a label and an explanation for each value.
_KEYS: dict[str, tuple[str, dict[Any, tuple[str, str]]]] = {
    "ends": ("Ends", {
        "rounds": ("Rounds", "After so many rounds"),
        "target": ("Target", "When a total gets there"),
        "knockout": ("Knockout", "The last one in wins"),
    }),
    "chips": ("Chips", {
        "off": ("Off", "No chips"),
        "pot": ("Pot", "Losers pay the pot"),
        "second-chip": ("2nd chip", "And 1 to the winner"),
        "difference": ("Difference", "And the gap in scores"),
    }),
    "dice": ("Dice", {
        "box": ("Box", "The box throws"),
        "real": ("Real", "You throw real dice"),
    }),
    "flips": ("Flips", {
        "any-sum": ("Any sum", "Any lids that add up"),
        "two-at-most": ("Two lids", "One or two that add up"),
        "sum-or-faces": ("Faces", "The sum, or both faces"),
        "one-lid": ("One lid", "The sum, or either face"),
    }),
    "one_die": ("Die", {
        "never": ("Never", "Always two dice"),
        "six-or-less": ("6 or less", "One die at 6 or less"),
        "choice": ("Choice", "You pick, with 7 up shut"),
    }),
    "scoring": ("Score", {
        "sum": ("Sum", "Add the open lids"),
        "count": ("Count", "Count the open lids"),
        "digital": ("Digital", "1, 2 and 5 score 125"),
    }),
    "outright": ("Shut", {
        False: ("Scores 0", "A shut box scores 0"),
        True: ("Wins", "A shut box wins at once"),
    }),
}  # fmt: skip
_TARGETS = {
    "sum": (20, 30, 40, 45, 50, 60, 75, 100, 150),
    "count": (3, 5, 8, 10, 12, 15, 20, 30, 50),
}


def game_page(game: Game) -> Page:
    rules, playing = game.rules, game.next_match().rules  # class mode bends the rules
    keys = [
        Choice(label, values[getattr(rules, key)][1], opens=partial(_values_page, key))
        for key, (label, values) in _KEYS.items()
    ]
    names = Choice("Name", game_name(playing), opens=_names_page)
    lengths = Choice("Length", length(playing).capitalize(), opens=_length_page)
    page = numbered(
        f"{game_name(playing)}, {length(playing)}", [names, keys[0], lengths, *keys[1:]]
    )
    hidden: list[str] = []
    if game.options.mode == "class":
        hidden += ["Chips", "Dice"] + ["Ends", "Shut"] * game.options.team
        hidden += ["Die"] * (game.options.level == "six-lids")
    return replace(page, choices={n: c for n, c in page.choices.items() if c.label not in hidden})


def _names_page(game: Game) -> Page:
    def named(name: str) -> Change:
        kept = {key: getattr(game.rules, key) for key in ("tiles", "players", "rounds", "dice")}
        return lambda game: replace(game, rules=Rules.named(name, **kept))

    return numbered(
        "Which game?",
        [
            Choice(
                titled(name), detail, named(name), game_page, current=name == name_of(game.rules)
            )
            for name, detail in _GAMES.items()
            if game.options.mode != "class" or Rules.named(name).chips == "off"
        ],
    )


def _values_page(key: str, game: Game) -> Page:
    title, values = _KEYS[key]
    return numbered(
        {"Die": "One die?", "Shut": "A shut box"}.get(title, title),
        [
            _setting(game, key, value, *words, current=value == getattr(game.rules, key))
            for value, words in values.items()
        ],
    )


def _length_page(game: Game) -> Page:
    rules = game.next_match().rules
    if rules.ends == "rounds":
        return numbered(
            "How many rounds?",
            [
                _setting(game, "rounds", n, "", counted(n, "round"), current=n == rules.rounds)
                for n in range(1, 10)
            ],
        )
    return numbered(
        "Which target?",
        [
            _setting(game, "target", n, f"to {n}", "", current=n == target_of(rules))
            for n in _TARGETS[rules.scoring]
        ],
    )


def _setting(game: Game, key: str, value: Any, label: str, detail: str, current: bool) -> Choice:
    changes = {key: value}
    if key == "scoring" and not current:
        changes["target"] = None  # a target for sums is far too long for counts

    def change(game: Game) -> Game:
        return replace(game, rules=replace(game.rules, **changes))

    try:
        change(game)
    except ValueError:
        reasons = {"scoring": "Not with these rules", "dice": "Not in class"}
        refusal = reasons.get(key, "Not with digital scores")
        return Choice(label, detail, refusal=refusal)
    return Choice(label, detail, change, game_page, current=current)
