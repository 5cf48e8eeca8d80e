import pytest

from shutbox.play.fairness import FACE_WAYS, TOTAL_WAYS, fit, upper_tail


@pytest.mark.parametrize(
    ("chi_squared", "freedom", "chance"),
    [(11.070, 5, 0.05), (15.086, 5, 0.01), (18.307, 10, 0.05), (29.588, 10, 0.001), (0, 5, 1)],
)
def test_the_tail_matches_the_usual_table(chi_squared, freedom, chance):
    assert upper_tail(chi_squared, freedom) == pytest.approx(chance, rel=1e-3)


def test_a_loaded_die_is_found_out():
    loaded = fit([5, 5, 5, 5, 5, 35], FACE_WAYS)
    assert loaded.chi_squared == 75
    assert loaded.chance < 1e-9


def test_too_few_throws_get_no_verdict():
    few = fit([1] * 11, TOTAL_WAYS)
    assert few.needed == 169
    assert few.chance is None
