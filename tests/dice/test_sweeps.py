"""A sweep's shortcuts, which share work between points, never change a point's answer."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest

from core.dice import DiceError, OverAllowanceError, allowance, evaluate, sweep
from core.dice.limits import ROLL_WORK


def test_other_points_do_not_bridge_the_gap_between_two_values():
    # The other points' outcomes lie between this one's two, each within noise of the next.
    rolls = sweep("a + d{0, 0.000000001}", a=np.arange(-9, 10) * 1.2e-10)
    assert rolls[9].chances.tolist() == [0.5, 0.5]


def test_a_small_fraction_is_not_lost_beside_a_large_number():
    assert len(evaluate("d{-1000000000, 0, 0.00000001}").outcomes) == 3


def test_a_loop_runs_off_by_its_own_point_s_values():
    text = "repeat { a = a + 1 } until d2 = 1; a"
    assert sweep(text, a=[0, 1000]).highest.tolist() == [np.inf, np.inf]
    assert sweep(text.replace("+", "-"), a=[0, -1000]).lowest.tolist() == [-np.inf, -np.inf]


def test_a_loop_of_large_remainders_matches_whole_number_arithmetic():
    rolls = sweep("repeat { a = mod(a * 1001, 30000000000) } until d2 = 1; a", a=[2, 3])
    for start, rounds in product((2, 3), (1, 5, 30)):
        assert rolls[start - 2].chance(start * 1001**rounds % 30_000_000_000) == pytest.approx(0.5**rounds)


@pytest.mark.parametrize("operator", ["+", "-", "<", "<=", ">", ">=", "=="])
def test_many_small_pairs_match_counting(operator):
    rolls = sweep(f"max(d8, a) {operator} (b * d{{-1, 0, 0, 1}} + d2)", a=np.arange(10)[:, None], b=range(6))
    for a, b in product(range(10), range(6)):
        faces = product(range(1, 9), (-1, 0, 0, 1), (1, 2))
        ways = Counter(eval(f"{max(x, a)} {operator} {b * y + z}") for x, y, z in faces)
        assert rolls[a, b].outcomes.tolist() == sorted(ways)
        assert rolls[a, b].chances == pytest.approx([ways[key] / 64 for key in sorted(ways)])


def test_pools_of_each_size_in_turn_match_the_multinomial():
    rolls = sweep("p = (n)d6; 100 * count(p >= 5) + count(p = 1)", n=range(13))
    for size, hits, ones in ((2, 1, 1), (7, 0, 4), (12, 5, 2), (12, 12, 0)):
        ways = comb(size, hits) * comb(size - hits, ones) * 2**hits * 3 ** (size - hits - ones)
        assert rolls[size].chance(100 * hits + ones) == pytest.approx(Fraction(ways, 6**size))
    assert not rolls[3].possible(202)


def test_a_growing_pool_keeps_outcomes_whose_chances_underflow():
    assert sweep("(n)d100cs=1", n=range(301)).highest.tolist() == list(range(301))


def test_states_that_only_meet_a_threshold_are_grouped_by_it():
    roll = evaluate("x = d1000; y = d6; x = x + y; z = d4; (x > 900) * z + (y = 6)")
    ways = Counter(
        (x + y > 900) * z + (y == 6) for x, y, z in product(range(1, 1001), range(1, 7), range(1, 5))
    )
    assert roll.chances == pytest.approx([ways[key] / 24_000 for key in sorted(ways)])


@pytest.mark.parametrize(
    "text",
    [
        "a = 2; repeat { a = mod(a * d4, 1000000007) } until d2 = 1; a",
        "a = 2; repeat { a = a / 2 + d4 } until (repeat { a = mod(a + 0.1, 5) } until a = 0 or d6 = 1; a); a",
    ],
)
def test_a_loop_that_outgrows_its_forecast_is_refused_without_using_up_the_reserve(text):
    with allowance(8 * ROLL_WORK):
        for _ in range(3):
            with pytest.raises(DiceError):
                evaluate(text)


def test_an_allowance_admits_the_same_number_of_rolls_each_time():
    def admitted():
        with allowance(2_000_000):
            for count in range(1000):
                try:
                    evaluate("20d6 + 0.25")
                except OverAllowanceError:
                    return count
        return None

    assert 0 < admitted() == admitted()
    assert evaluate("1000d6").mean == pytest.approx(3500)
