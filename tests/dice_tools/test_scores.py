from itertools import product

import pytest
from scipy import stats

from core.dice import evaluate
from core.dice_tools import scores


def method(id):
    return scores.odds(scores.rules().methods[id])


def test_the_best_three_of_4d6():
    assert round(method("4d6kh3").mean, 4) == 12.2446
    assert round(100 * scores.best_of_set(method("4d6kh3"), 18, 6), 4) == 9.3368


def test_a_set_knows_never_and_always():
    assert scores.best_of_set(method("3d6"), 19, 6) == 0
    assert scores.best_of_set(method("3d6"), 3, 6) == 1
    assert scores.best_of_set(method("3d6"), 4, 100) < 1


def test_rifts_against_the_blogs_table():
    chances = [round(100 * method("rifts").chance(score), 2) for score in range(16, 25)]
    assert chances == [0, 0.46, 0.69, 0.77, 0.77, 0.77, 0.77, 0.31, 0.08]


def test_rifts_ultimate_against_every_roll():
    totals = [
        a + b + c + (a + b + c >= 16) * (first + (first == 6) * second)
        for a, b, c, first, second in product(range(1, 7), repeat=5)
    ]
    for score in range(3, 32):
        assert method("rifts-ultimate").chance(score) == pytest.approx(totals.count(score) / 6**5)


@pytest.mark.parametrize(
    ("table", "ways"), [("yarps", [1, 34, 275, 676, 275, 34, 1]), ("moldvay", [1, 9, 46, 104, 46, 9, 1])]
)
def test_the_share_in_each_band(table, ways):
    table = scores.rules().modifiers[table]
    shares = scores.modifier_shares(method(table.method), table)
    assert list(shares) == list(range(-3, 4))
    assert [share * sum(ways) for share in shares.values()] == pytest.approx(ways)


def test_a_score_beyond_a_table_takes_its_nearest_modifier():
    shares = scores.modifier_shares(evaluate("d20"), scores.rules().modifiers["moldvay"])
    assert (shares[-3], shares[3]) == pytest.approx((0.15, 0.15))


def test_int_as_iq():
    iqs = [scores.standing(method("3d6"), score).iq for score in range(3, 19)]
    assert list(map(round, iqs[1:-1])) == [66, 72, 78, 83, 88, 93, 98, 102, 107, 112, 117, 122, 128, 134]
    assert (round(iqs[0], 2), round(iqs[-1], 2)) == (57.52, 142.48)


def test_a_remote_score_and_an_impossible_one():
    assert scores.standing(evaluate("30d6"), 180).iq == pytest.approx(stats.norm.isf(0.5 / 6**30, 100, 15))
    assert [scores.standing(method("3d6"), score).iq for score in (2, 19)] == [-float("inf"), float("inf")]


@pytest.mark.parametrize(
    ("roll", "why"), [("3d6 / 2", "fractions"), ('"high"', "named"), ("d6 * 999", "1,000")]
)
def test_rolls_that_are_not_scores(roll, why):
    assert why in scores.why_not_scores(evaluate(roll))
