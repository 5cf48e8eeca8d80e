"""A child's worksheet is on what they get wrong, and its answers are right."""

from itertools import combinations, product
from operator import add, mul, sub

import pytest

from shutbox.moves import Target
from shutbox_firmware.features.classroom.worksheets import (
    QUESTIONS,
    Answer,
    Cell,
    weak_targets,
    worksheet,
)

WORK_OUT = {"sum": add, "difference": sub, "product": mul}
THROWS = {Target(face): (face,) for face in range(1, 7)} | {
    Target(work_out(high, low), operation): (low, high)
    for operation, work_out in WORK_OUT.items()
    for high, low in product(range(1, 7), repeat=2)
    if high >= low and work_out(high, low) > (6 if operation == "sum" else 0)
}


def slips(target, wrong, right=0):
    return {target: Cell(right, (Answer(THROWS[target], frozenset(range(1, 7)), (), wrong),))}


def test_a_total_that_is_often_wrong_comes_before_one_slip():
    cells = {Target(7): Cell(20)} | slips(Target(4), 1) | slips(Target(9), 6, 4)
    cells |= slips(Target(11), 1, 30) | slips(Target(5, "difference"), 1, 3)
    assert weak_targets(cells) == [Target(9), Target(4), Target(5, "difference")]


def test_the_sheet_is_on_the_weak_totals_and_has_the_throw_that_was_missed():
    missed = Answer((3, 5), frozenset({1, 2, 6, 9}), ())
    cells = {Target(8): Cell(1, (missed,)), Target(7): Cell(9)} | slips(Target(11), 1)
    sheet = worksheet(cells, has_six_lids=False)
    assert {question.total for question in sheet.questions} == {8, 11}
    assert [q.answers for q in sheet.questions if q.open == missed.open] == [[(2, 6)]]


@pytest.mark.parametrize("has_six_lids", [False, True])
@pytest.mark.parametrize("target", [None, *THROWS], ids=str)
def test_every_sheet_is_full_and_every_answer_is_right(target, has_six_lids):
    sheet = worksheet(slips(target, 2) if target else {}, has_six_lids)
    assert len(set(sheet.questions)) == QUESTIONS
    targets = {Target(question.total, question.operation) for question in sheet.questions}
    assert len(targets) > 1
    assert not target or target in targets
    for question in sheet.questions:
        work_out, dice = WORK_OUT[question.operation], question.dice
        if question.kind == "missing":
            assert work_out(question.given, question.answers[0][0]) == question.total
            continue
        answer = work_out(*dice) if len(dice) == 2 else dice[0]
        if question.kind == "dice":
            assert question.answers == [(answer,)]
        else:
            lids = sorted(question.open)
            subsets = (some for size in range(1, 10) for some in combinations(lids, size))
            assert set(question.answers) == {some for some in subsets if sum(some) == answer}
            assert max(lids) <= sheet.lids
