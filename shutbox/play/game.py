"""Where play stands, as one value, and the steps from one such value to the next."""

from dataclasses import field, fields, replace
from functools import cached_property
from typing import Any

from shutbox.moves import NO_LIDS, legal_moves
from shutbox.play.actions import Stage
from shutbox.play.classroom import Markbook, Tally, Try
from shutbox.play.lineup import Assignment, Fixture, Guest, Outcome, fixture_key_of
from shutbox.play.match import Match
from shutbox.play.options import Options
from shutbox.play.turn import Turn
from shutbox.play.ways import Way, way_for, way_of
from shutbox.record import record
from shutbox.rules import MAX_PLAYERS, Rules
from shutbox.variants import Dice, Lids, Move

_RULE_KEYS = {field.name for field in fields(Rules)}


@record
class Game:
    """All that is saved. Each step gives a new one."""

    rules: Rules  # for the next match; the one under way has its own
    options: Options
    match: Match  # in the lobby, the one that was played last
    turn: Turn  # once it is over, it stays until the next is due
    stage: Stage = "lobby"
    markbook: Markbook = field(default_factory=Markbook)
    broken: Lids = NO_LIDS
    astray: Lids = NO_LIDS  # shut to point in the menu, or not in the game: they must be lifted
    abandoned_at: Stage | None = None  # in the lobby, where the match stood if it was cut short
    queue: tuple[Guest, ...] = ()  # they have sat down, and take the place of the options' names
    known: tuple[Guest, ...] = ()  # whose the options' names are, where that was given
    fixture: Fixture | None = None  # until it is won, it comes before any other match
    outcome: Outcome | None = None  # of the last fixture that was won here
    assignment: Assignment | None = None  # from the teacher, while a lesson is on
    tried: Try | None = field(default=None, compare=False)  # the latest, for the store to add
    file_names: tuple[str, ...] = field(default=(), compare=False)  # the settings file's; not saved

    @classmethod
    def fresh(cls, rules: Rules, options: Options) -> "Game":
        match = way_for(rules, options).new_match(rules, options, Markbook())
        return cls(rules, options, match, match.next_turn(), file_names=options.names)

    def without_its_match(self) -> "Game":
        fresh = Game.fresh(self.rules, self.options)
        return replace(self, match=fresh.match, turn=fresh.turn, stage="lobby", abandoned_at=None)

    def __post_init__(self) -> None:
        way_for(self.rules, self.options)  # which checks that they go together

    def with_settings(self, **changes: Any) -> "Game":
        """Changes keys of the rules and of the options. A match that is on keeps its own rules.

        Setting the lesson, even to the number that it has, goes back to the lesson's first game.
        """
        rules = {key: value for key, value in changes.items() if key in _RULE_KEYS}
        options = {key: value for key, value in changes.items() if key not in _RULE_KEYS}
        markbook = self.markbook
        if "lesson" in changes:
            markbook = markbook.for_a_new_lesson(self.options.lesson, changes["lesson"])
        return replace(
            self,
            rules=replace(self.rules, **rules),
            options=replace(self.options, **options),
            markbook=markbook,
        )

    @property
    def under_way(self) -> bool:
        return self.stage != "lobby" and not self.match.standings.winners

    @property
    def hosts_a_match(self) -> bool:
        return self.under_way and self.match.link is not None and self.match.link.is_host

    @property
    def lesson(self) -> int | None:
        """The one whose marks are being kept."""
        in_class = self.match.classroom and self.under_way
        return self.match.lesson if in_class else self.options.lesson

    @property
    def way(self) -> Way:
        return way_of(self.match)

    @property
    def fixed_rules(self) -> dict[str, Any]:
        """Those of the next match that cannot be chosen."""
        return way_for(self.rules, self.options).fixed_rules(self.options)

    @property
    def has_too_few_lids(self) -> bool:
        """For its match, since the box has been wired anew."""
        return self.match.rules.tiles > self.rules.tiles

    @property
    def counted(self) -> Lids:
        in_turn = self.stage in ("playing", "ended")
        return self.match.rules.lids - self.turn.open if in_turn else NO_LIDS

    @cached_property
    def throws(self) -> list[Dice]:
        """The present throw. With real dice, every throw that it might be."""
        return self.way.possible_throws(self.turn, self.match.rules)

    @cached_property
    def moves(self) -> list[Move]:
        each = (legal_moves(self.turn.open, dice, self.match.rules) for dice in self.throws)
        return list(dict.fromkeys(move for moves in each for move in moves))

    def next_match(self, players: int | None = None) -> Match:
        """The next casual one."""
        game = self.with_the_queue_seated(players)
        rules = replace(game.rules, players=players or game.rules.players)
        match = way_for(rules, game.options).new_match(rules, game.options, game.markbook)
        if not game.known:
            return match
        return replace(
            match, seats=tuple(replace(s, player=game.id_of(s.name)) for s in match.seats)
        )

    def with_the_queue_seated(self, players: int | None = None) -> "Game":
        """As many as there are seats for become the names of the next match."""
        if not self.queue or "players" in self.fixed_rules:
            return self
        count = players or min(len(self.queue), MAX_PLAYERS)
        seated = self.queue[:count]
        game = self.with_settings(names=tuple(guest.name for guest in seated), players=count)
        return replace(game, queue=self.queue[count:], known=seated)

    def id_of(self, name: str) -> str:
        return next((guest.player for guest in self.known if guest.name == name), "")

    @property
    def plays_a_fixture(self) -> bool:
        return self.fixture is not None and self.fixture.key == fixture_key_of(self.match)

    @property
    def next_match_differs(self) -> bool:
        """Whether the match that is under way is not what the settings now ask for."""
        if not self.under_way or self.plays_a_fixture:
            return False
        now, coming = self.match, self.next_match(self.match.rules.players)
        return (now.rules, now.classroom) != (coming.rules, coming.classroom)

    def started(self, players: int | None, key: str = "") -> "Game":
        if self.fixture:
            game, match = self, self.fixture.match(key)
        else:
            game = self.with_the_queue_seated(players)
            game = game.with_settings(players=players or game.rules.players)
            match = replace(replace(game, queue=()).next_match(), key=key)
        return replace(game, match=match, turn=match.next_turn(), stage="due", abandoned_at=None)

    def abandoned(self) -> "Game":
        where = self.stage if self.under_way else self.abandoned_at
        return replace(self, stage="lobby", abandoned_at=where)

    def thrown(self, dice: Dice) -> "Game":
        return replace(self, turn=self.turn.thrown(dice), stage="playing", astray=NO_LIDS)

    def moved(self, move: Move) -> "Game":
        game = replace(self, turn=self.turn.moved(move))
        return game if game.turn.open else game.turn_ended()

    def coached(self) -> "Game":
        return replace(self, turn=replace(self.turn, coached=True))

    def marked(self, lids: Move, right: bool) -> "Game":
        """Count a try at the present throw, in a way of playing that keeps marks."""
        if not (tried := self.way.try_at(self.match, self.turn, lids, right)):
            return self
        counts = int(right), int(not right)
        tally = Tally(tried.lesson, tried.seat.name, tried.total, *counts, tried.seat.player)
        return replace(self, markbook=self.markbook.marked(tally), tried=tried)

    def given_up(self) -> "Game":
        return replace(self, turn=replace(self.turn, given_up=True)).turn_ended()

    def turn_ended(self) -> "Game":
        return replace(self.with_match(self.match.with_turn(self.turn)), stage="ended")

    def with_match(self, match: Match) -> "Game":
        game, standings = replace(self, match=match), match.standings
        if not (standings.winners and self.under_way):
            return game
        if self.plays_a_fixture:
            totals = tuple(player.total for player in standings.players)
            outcome = Outcome(fixture_key_of(match), standings.winners[0], totals)
            return replace(game, fixture=None, outcome=outcome)
        markbook = way_of(match).after_the_match(self.markbook, match, self.options)
        return replace(game, markbook=markbook)

    def moved_on(self) -> "Game":
        match = self.match
        if self.stage != "result" and match.is_settled(self.turn.round):
            return replace(self, stage="result")
        if self.stage == "result" and match.standings.winners:
            return replace(self, stage="lobby")
        this_round = self.stage == "result" or match.standings.round == self.turn.round
        if match.due_here and this_round:
            return replace(self, turn=match.next_turn(), stage="due")
        turn = match.next_turn() if self.stage == "result" else self.turn
        return replace(self, turn=turn, stage="waiting")
