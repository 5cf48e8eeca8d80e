"""A child's marks at each total, and a sheet of questions on the totals that they find hard."""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations, islice, zip_longest
from typing import Literal, NamedTuple

from shutbox.moves import FACES, NO_LIDS, flips_for
from shutbox.variants import Dice, Lids, Move

QUESTIONS = 12
_WEAK_TOTALS = 3
_MOST_ON_ONE_TOTAL = 8  # or every answer could be copied from the first
_COMMONEST_FIRST = (7, 8, 6, 9, 5, 10, 4, 11, 3, 12, 2)


class Answer(NamedTuple):
    """A wrong one. A mark from before tries were kept has no dice."""

    dice: Dice
    open: Lids
    lids: Move
    times: int = 1

    @property
    def kind(self) -> Literal["sum", "claim", "unknown"]:
        return "unknown" if not self.dice else "sum" if self.lids else "claim"

    @property
    def moves(self) -> list[Move]:
        return _moves(self.dice, self.open) if self.dice else []


class Cell(NamedTuple):
    """One child's tries at one total."""

    right: int = 0
    answers: tuple[Answer, ...] = ()

    @property
    def wrong(self) -> int:
        return sum(answer.times for answer in self.answers)


class Question(NamedTuple):
    """Add up the dice; find what goes with `given` to make the total; or choose lids to shut."""

    kind: Literal["dice", "missing", "lids"]
    total: int
    dice: Dice = ()
    given: int = 0
    open: Lids = NO_LIDS

    @property
    def answers(self) -> list[Move]:
        """Each is right. There is none for a throw with no move."""
        if self.kind == "lids":
            return _moves(self.dice, self.open)
        return [(self.total - self.given,)]


class Worksheet(NamedTuple):
    weak: list[int]  # totals, with the weakest first
    lids: int  # on the child's box
    questions: list[Question]


def _moves(dice: Dice, open_lids: Lids) -> list[Move]:
    return [move for move in flips_for("any-sum", dice) if open_lids.issuperset(move)]


def weak_totals(cells: Mapping[int, Cell]) -> list[int]:
    """The two tries that are added keep one slip from outranking six in ten."""
    shares = {t: cell.wrong / (cell.wrong + cell.right + 2) for t, cell in cells.items()}
    return sorted((t for t in shares if shares[t]), key=lambda t: (-shares[t], t))[:_WEAK_TOTALS]


def worksheet(cells: Mapping[int, Cell], has_six_lids: bool) -> Worksheet:
    """Any room that the weak totals leave goes to those that the child has met least."""
    weak, lids = weak_totals(cells), 6 if has_six_lids else 9
    in_reach = [t for t in _COMMONEST_FIRST if t not in weak and (t <= 6 or not has_six_lids)]
    others = sorted(in_reach, key=lambda t: cells.get(t, Cell()).right + cells.get(t, Cell()).wrong)

    def in_turn(totals: list[int]) -> Iterator[Question]:
        return _mixed([_questions(total, cells.get(total, Cell()), lids) for total in totals])

    on_the_weak = islice(in_turn(weak), _MOST_ON_ONE_TOTAL * len(weak))
    questions = dict.fromkeys(chain(on_the_weak, in_turn(others[: 2 if weak else 4])))
    chosen = list(questions)[:QUESTIONS]
    kinds = ["dice", "missing", "lids"]
    return Worksheet(weak, lids, sorted(chosen, key=lambda question: kinds.index(question.kind)))


def _mixed(lists: list[list[Question]]) -> Iterator[Question]:
    """The first of each, then the second of each, and so on."""
    return (question for row in zip_longest(*lists) for question in row if question)


def _questions(total: int, cell: Cell, lids: int) -> list[Question]:
    """The throws and the lids that the child got wrong come first."""
    pairs = [(low, total - low) for low in FACES if low <= total - low <= FACES[-1]]
    missed = [a for a in cell.answers if a.dice and a.open and max(a.open) <= lids]
    throws = [*(answer.dice for answer in missed if len(answer.dice) == 2), *reversed(pairs)]
    takes_one_die = total == 1 or (lids == 6 and total <= 6)
    dice = (total,) if takes_one_die else throws[0]
    adding = [Question("dice", total, throw) for throw in throws]
    # Those just over half come first, since one that is next to the total is too easy.
    givens = sorted(range(1, total), key=lambda given: (abs(2 * given - total - 2), given))
    completing = [Question("missing", total, given=given) for given in givens]
    shutting = [Question("lids", total, answer.dice, open=answer.open) for answer in missed]
    shutting += [Question("lids", total, dice, open=board) for board in _boards(dice, lids)]
    return list(dict.fromkeys(_mixed([shutting, adding, completing])))


def _boards(dice: Dice, lids: int) -> list[Lids]:
    """A few unlike boards, each with one move that is not the total's own lid.

    A board with no move is put second, so that the answer is not always yes.
    """
    others = [lid for lid in range(1, lids + 1) if lid != sum(dice)]
    boards = [frozenset(each) for each in combinations(others, 4 if lids > 6 else 3)]
    with_one = [board for board in boards if len(_moves(dice, board)) == 1]
    with_none = [board for board in boards if not _moves(dice, board)]
    spread = with_one[len(with_one) // 8 :: max(1, len(with_one) // 4)]
    return [*spread[:1], *with_none[:1], *spread[1:]]
