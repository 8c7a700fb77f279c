import pytest

from core.lifting.equivalents import equivalent, first_equivalents


# NHANES bodies, OpenPowerlifting's medians and the two records, as data/reality/lifting.toml cites them.
@pytest.mark.parametrize(
    ("kg", "name"),
    [
        (49.8, "lift a light woman"),
        (73.6, "lift an average woman"),
        (87.4, "lift an average man"),
        (132.5, "match a typical female powerlifter"),
        (174.8, "lift two men"),
        (227.5, "match a typical male powerlifter"),
        (318, "match the women's record"),
        (510, "match the men's record"),
        (1020, "lift 2 × the record"),
    ],
)
def test_a_landmark_starts_at_its_cited_weight(kg, name):
    assert equivalent(kg, overhead=False) == name
    assert equivalent(kg - 0.1, overhead=False) != name


def test_an_overhead_lift_is_never_set_beside_a_deadlift():
    names = {equivalent(kg, overhead=True) for kg in range(2000)}
    assert "lift 22 men" in names
    assert not [name for name in names if "record" in name or "powerlifter" in name]


def test_an_equivalent_is_given_once():
    assert first_equivalents([10, 90, 95, 520], overhead=False) == [
        "",
        "lift an average man",
        "",
        "match the men's record",
    ]
