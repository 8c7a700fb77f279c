"""Everything wrong with a roll is a DiceError that says what and where."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dice import DiceError, describe, evaluate, parse, resolve, sweep
from tests.dice.reference import examples


def refusal(text, **values):
    with pytest.raises(DiceError) as caught:
        evaluate(text, **values)
    assert (caught.value.text, str(caught.value)) == (text, caught.value.message)
    return caught.value


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        (" ", None, "empty"),
        ("3d6 2", 4, "such as + missing"),
        ("2d6 d8", 4, "drops every die"),
        ("d6 +", 4, "stops too soon"),
        ("2 * (d6", 4, "never closed"),
        ("d6 # note", 3, "no meaning"),
        ('"dead', 0, "never closed"),
        ("if d6 > 3 then 1", 16, "else"),
        ("1 < d6 < 4", 7, "and"),
        ("n d6", 2, "(n)d6"),
        ("k = 3; k", 0, "cannot be a name"),
        ("d6 = 3; 1", 6, "cannot look like dice"),
        ("df = 3; 1", 6, "cannot look like dice"),
        ("d6 + bonus", 5, "“bonus” has no value"),
        ("__import__(1)", 0, "no function"),
        ("floor(1, 2)", 0, "one number"),
        ("1 / (d6 - 1)", 2, "divide by zero"),
        ("sqrt(d6 - 2)", 0, "sqrt(-1) has no value"),
        ("9^9^9", 1, "too large"),
        ("mod(10^30, 7)", 0, "too large"),
        ("a = 3; repeat { a = mod(a * a, 30000000000) } until d2 = 1; a", 20, "too large"),
        ("1 + d0", 4, "sides"),
        ("2.5d6", 0, "whole number"),
        ("(d4 - 2)d6", 0, "not -1"),
        ("d1!", 0, "never stop"),
        ("d6rr<7", 0, "never stop"),
        ("d6!!!", 4, "already explode"),
        ("4d6df=1", 3, "count those first"),
        ("4d6cs>4kh1", 7, "comes last"),
        ("lookup(d6, {2: 1})", 0, "starts at 2"),
        ("lookup(d6, {1: 1, 1: 2})", 18, "twice"),
        ('"a" + 1', 0, "number is needed"),
        ('if d2 = 1 then "a" else 0', 24, "mixes"),
        ("p = d6 + 1; highest(p)", 12, "name dice"),
        ("p = 3d6; t = d6; count(p > t)", 17, "before the pool"),
        ("draw(5, {1: 4})", 0, "deck of 4"),
        ("a = 0; repeat { a = a + 1 } until a < 0; a", 7, "never ends"),
        ("a = d2; repeat { b = d6 } until a = 1; b", 8, "50% of the time"),
    ],
)
def test_says_what_and_where(text, position, cause):
    error = refusal(text)
    assert cause in error.message
    assert (error.position, error.readings) == (position, ())


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("5d10>6", ["5d10cs>=6", "(5d10)>6"]),
        ("5d10>6f1", ["5d10cs>=6df=1", "(5d10)>6"]),
        ("1 + (3d6 <= 4)", ["1 + (3d6cs<=4)", "1 + ((3d6) <= 4)"]),
        ("2d6r<2 + 1", ["2d6ro<2 + 1", "2d6rr<2 + 1"]),
        ("5d10!>8", ["5d10!(>=8)", "5d10!cs>=8", "(5d10!)>8"]),
        ("1+d8!>=2*2", ["1+d8!(>=2*2)", "1+d8!cs>=(2*2)", "1+(d8!)>=2*2"]),
        ("d6!=3", ["d6!(=3)", "d6!cs=3", "(d6!)=3"]),
        ("1d6x10", ["1d6*10"]),
        ("1D6 X 10", ["1D6 *10"]),
        ("1d10x10", ["1d10*10", "1d10!(=10)"]),
        ("1d(2+4)x6", ["1d(2+4)*6", "1d(2+4)!(=6)"]),
    ],
)
def test_ambiguous_forms_offer_their_readings(text, readings):
    assert [reading.text for reading in refusal(text).readings] == readings
    assert all(evaluate(reading).chances.sum() == pytest.approx(1) for reading in readings)


@pytest.mark.parametrize(
    "text", ["3d6>=10", "3d6<=skill", "2d6+1>=6", "2d20kh1>=15", "1d20>=5", "(5d10)>6", "(d6!)>3"]
)
def test_totals_are_not_ambiguous(text):
    assert evaluate(text, skill=5).outcomes.tolist() == [0, 1]


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "3", None, [1, 2], 10**400])
def test_bad_values(value):
    assert "“n” must be" in refusal("d6 + n", n=value).message


def test_bad_sweeps():
    with pytest.raises(DiceError, match="broadcast"):
        sweep("a + b", a=[1, 2], b=[1, 2, 3])
    with pytest.raises(DiceError, match="points"):
        sweep("a + b", a=np.ones((2000, 1)), b=np.ones(2000))
    with pytest.raises(DiceError, match="too much work"):
        sweep("(n)d20", n=np.arange(2000))
    with pytest.raises(DiceError, match="too much work"):
        sweep("(x * 2 + " * 30 + "1" + ")" * 30, x=np.ones(1_000_000))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1+" * 2000 + "1", "characters"),
        ("(" * 500 + "1" + ")" * 500, "nest"),
        ("-" * 1000 + "d6", "chains"),
        ("d6+" * 300 + "1", "chains"),
        ("d6+" * 1000 + "1", "names and signs"),
        ("d6" + "ro1" * 100, "modifiers"),
        ("9" * 400, "too large"),
        ("1000000000d6", "dice"),
        ("d1000000000", "outcomes"),
        ("2000d1000", "outcomes"),
        ("1000d100kh500", "too much work"),
        ("2d(-d4!)kh2!!", "too much work"),
        ("d10000 * d10000", "too much work"),
        ("d10000!(>1)", "too much work"),
        ("a=d100; b=d100; c=d100; e=d100; a*b*c*e", "too much work"),
        ("p = 200d20; p + count(p > 3) + count(p = 1) + highest(p)", "too much work"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(text, cause):
    assert cause in refusal(text).message


@pytest.mark.parametrize(
    "text",
    [
        "1000d6",
        "100d100",
        "100d20kh50",
        "10d10!!kh5",
        "500d10kh5",
        "1000d6 + 1000d6",
        "100d6!",
        "+".join(["d6"] * 100),
    ],
    ids=lambda value: value[:20],
)
def test_large_rolls_are_admitted(text):
    assert evaluate(text).chances.sum() == pytest.approx(1, abs=1e-12)


PIECES = """d d6 2d6 3d4! d% dF 0 1 2 7 0.5 kh kl1 dl dh2 k ro rr cs df r x f ! !! < <= > >= = + - * / ^ mod
    ( ) { } , : ; a p p= a= if then else and or not min( floor( sqrt( log2( count( highest( lookup( draw(
    {1:2,3:1} repeat{ }until "x" " é ² İ"""
modifiers = st.sampled_from(
    ["kh2", "dl1", "kl(a)", "!", "!!", "!(<2)", "ro<3", "rr=1", "cs>2", "cs>(a)df=1", "kh0"]
)
FORMS = [
    *(f"(@) {operator} (@)" for operator in ("+", "-", "*", "/", "^", "mod", ">", "=", "and")),
    *("(@)d(@)", "(@)d4#", "2d(@)#", "{@, @}#", "draw(@, {1: 2, 5: @})", "3d4kh(@)", "sqrt(@)", "max(@, @)"),
    *(
        "lookup(@, {0: @, 3: @})",
        "if @ then @ else @",
        "(a = @; @)",
        "(p = 3d4#; count(p > a) + lowest(p) * (@))",
    ),
    "(repeat { a = @ } until d2 = 1 or (@); a)",
]


def fill(form, parts, endings):
    for part in parts:
        form = form.replace("@", part, 1)
    return form.replace("#", "".join(endings))


grammatical = st.recursive(
    st.sampled_from(["a", "0", "2", "-1", "d4", "(d4!)", "(2d3!!)", "dF", "d{0.5,2}", '"x"']),
    lambda inner: st.builds(
        fill, st.sampled_from(FORMS), st.tuples(inner, inner, inner), st.lists(modifiers, max_size=3)
    ),
    max_leaves=9,
)


@pytest.mark.slow
@examples(600)
@given(
    st.one_of(
        grammatical,
        st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=9).map("".join),
        st.text(max_size=8),
    )
)
def test_any_text_gives_a_distribution_or_a_dice_error(text):
    try:
        roll, error = evaluate(text, a=2), None
    except DiceError as caught:
        roll, error = None, caught
    if error:
        assert error.position is None or 0 <= error.position <= len(text)
        return
    assert roll.chances.sum() == pytest.approx(1, abs=1e-11)
    assert (np.diff(roll.outcomes) > 0).all()
    assert roll.left_out < 1e-15
    assert describe(text, a=2)
    assert parse(resolve(text, a=2)).names in ((), ("a",))
