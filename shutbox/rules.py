"""A rule set holds the keys of `[game]`, and checks them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from shutbox.variants import ELIMINATIONS, GAMES, MAX_TILES, SCORING, STARTS, TURN_RULES, VARIANTS

# Each is one of the values in VARIANTS.
Flips = str
OneDie = str
Scoring = str
DiceSource = str
Ends = str
Chips = str
Start = str

MAX_PLAYERS = 9
BOX_SIZES = (9, 10, 12)
# These limits are far more than anybody plays, and still fit on the screen.
LONGEST = {"rounds": 9999, "target": 9999}
KEPT_BY_A_NAMED_GAME = ("tiles", "players", "rounds", "dice")
CHOICES = {"name": tuple(GAMES)} | {key: tuple(values) for key, values in VARIANTS.items()}


def check_choice(key: str, value: object, choices: Collection[object]) -> None:
    if value not in tuple(choices):  # A tuple accepts a value that cannot be hashed.
        raise ValueError(f"{key} must be one of {', '.join(map(str, choices))}, not {value!r:.60}")


def check_number(key: str, value: object, least: int, most: int | None = None) -> None:
    if type(value) is not int or value < least or (most is not None and value > most):
        span = f"{least} or more" if most is None else f"from {least} to {most}"
        raise ValueError(f"{key} must be a whole number, {span}, not {value!r:.60}")


def clamp_lengths(keys: dict[str, Any]) -> dict[str, Any]:
    """Return the keys of a rule set, with `rounds` and `target` cut to their limits.

    Settings and stores that were written before there were limits must still open.
    """
    too_long = {
        key: most
        for key, most in LONGEST.items()
        if type(keys.get(key)) is int and keys[key] > most
    }
    return keys | too_long


@dataclass(frozen=True, kw_only=True)
class Rules:
    """These are the rules of a match. `Rules()` is the classic game.

    `Rules.named` gives the other games. A value, or a mixture of values, that makes no game raises
    ValueError.
    """

    tiles: int = 9
    flips: Flips = "any-sum"
    one_die: OneDie = "six-or-less"
    scoring: Scoring = "sum"
    dice: DiceSource = "box"
    players: int = 2
    ends: Ends = "rounds"
    rounds: int = 3
    target: int | None = None
    outright: bool = False
    chips: Chips = "off"
    start: Start = "all"

    @classmethod
    def named(cls, name: str, **changes: Any) -> "Rules":
        """Return the game of that name, with any changes: `Rules.named("pub", tiles=12)`."""
        check_choice("name", name, GAMES)
        return cls(**GAMES[name] | changes)

    def __post_init__(self) -> None:
        for key, values in VARIANTS.items():
            check_choice(key, getattr(self, key), values)
        check_number("tiles", self.tiles, 2, MAX_TILES)
        check_number("players", self.players, 1, MAX_PLAYERS)
        check_number("rounds", self.rounds, 1, LONGEST["rounds"])
        if self.target is not None:
            check_number("target", self.target, 1, LONGEST["target"])
        check_choice("outright", self.outright, (True, False))
        object.__setattr__(self, "outright", bool(self.outright))  # It may have been 1 or 0.
        if self.one_die == "always" and self.tiles > 6:
            raise ValueError('one_die = "always" needs a box of six lids or fewer')
        if not self.opening:
            raise ValueError(f'start = "{self.start}" leaves no lid open on a box of {self.tiles}')
        if not SCORING[self.scoring].targets:
            too_big = f'scoring = "{self.scoring}" is too big for'
            if self.ends != "rounds":
                raise ValueError(f'{too_big} ends = "{self.ends}": use rounds')
            if self.chips == "difference":
                raise ValueError(f'{too_big} chips = "difference"')

    @property
    def puts_players_out(self) -> bool:
        """Return whether a player whose total reaches the target is out of the match."""
        return self.ends in ELIMINATIONS

    @property
    def lids(self) -> frozenset[int]:
        """Return every lid of the box."""
        return frozenset(range(1, self.tiles + 1))

    @property
    def opening(self) -> frozenset[int]:
        """Return the lids that are open when a turn starts."""
        return _opening(self.start, self.tiles)


@cache
def _opening(start: Start, tiles: int) -> frozenset[int]:
    return frozenset(filter(STARTS[start], range(1, tiles + 1)))


CLASSIC = Rules()


def rules_of_a_turn(rules: Rules) -> Rules:
    """Return only the rules that affect a turn, so that rule sets which play alike are equal."""
    return Rules(tiles=rules.tiles, **{key: getattr(rules, key) for key in TURN_RULES})


def target_of(rules: Rules) -> int:
    """Return the total that ends a target match, or puts a player out."""
    if rules.target is not None:
        return rules.target
    scoring = SCORING[rules.scoring]
    return scoring.usual_knockout if rules.puts_players_out else scoring.usual_target


@lru_cache(maxsize=32)
def name_of(rules: Rules) -> str:
    """Return the named game that is nearest to these rules. A house rule does not rename it."""
    weights = {"flips": 4, "one_die": 3, "chips": 2, "outright": 1, "ends": 1, "scoring": 1}

    def traits(of: Rules) -> dict[str, object]:
        ends = "out" if of.puts_players_out else of.ends
        kinds = {"chips": of.chips != "off", "ends": ends}
        return {key: getattr(of, key) for key in weights} | kinds

    def distance(name: str) -> int:
        ours, theirs = traits(rules), traits(Rules.named(name))
        return sum(weight for key, weight in weights.items() if ours[key] != theirs[key])

    return min(GAMES, key=distance)
