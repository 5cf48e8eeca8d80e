"""A child's worksheet is on what they get wrong, and its answers are right."""

from itertools import combinations

import pytest

from shutbox.play.worksheets import QUESTIONS, Answer, Cell, weak_totals, worksheet


def slips(total, wrong, right=0):
    dice = (total,) if total <= 6 else (6, total - 6)
    return Cell(right, (Answer(dice, frozenset(range(1, 7)), (), wrong),))


def test_a_total_that_is_often_wrong_comes_before_one_slip():
    cells = {
        4: slips(4, 1),
        7: Cell(20),
        9: slips(9, 6, 4),
        11: slips(11, 1, 30),
        5: slips(5, 1, 3),
    }
    assert weak_totals(cells) == [9, 4, 5]


def test_the_sheet_is_on_the_weak_totals_and_has_the_throw_that_was_missed():
    missed = Answer((3, 5), frozenset({1, 2, 6, 9}), ())
    sheet = worksheet({8: Cell(1, (missed,)), 11: slips(11, 1), 7: Cell(9)}, has_six_lids=False)
    assert {question.total for question in sheet.questions} == {8, 11}
    assert [q.answers for q in sheet.questions if q.open == missed.open] == [[(2, 6)]]


@pytest.mark.parametrize("has_six_lids", [False, True])
@pytest.mark.parametrize("total", [None, *range(1, 13)])
def test_every_sheet_is_full_and_every_answer_is_right(total, has_six_lids):
    sheet = worksheet({total: slips(total, 2)} if total else {}, has_six_lids)
    assert len(set(sheet.questions)) == QUESTIONS
    totals = {question.total for question in sheet.questions}
    assert len(totals) > 1
    assert not total or total in totals
    for question in sheet.questions:
        if question.kind == "lids":
            lids = sorted(question.open)
            subsets = (some for size in range(1, 10) for some in combinations(lids, size))
            assert set(question.answers) == {s for s in subsets if sum(s) == sum(question.dice)}
            assert max(lids) <= sheet.lids
        elif question.kind == "dice":
            assert question.answers == [(sum(question.dice),)]
        else:
            assert question.given + question.answers[0][0] == question.total > question.given
