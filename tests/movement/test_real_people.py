"""The real curves against their published figures, and the grades and fits made from them."""

import numpy as np
import pytest
from scipy import stats

from core.capacity.fit import blank_rule, fit
from core.capacity.population import grade
from core.capacity.samples import SampledPeople, figures, graded_people
from core.grades import NOT_GRADED
from core.house.files import draft_of, finish
from core.house.games import fault_in, house_game
from core.rules.games import printed_games, topic_entries

TOPICS = ("jumping", "running", "breath")
NINE = {
    "dnd-5e",
    "dnd-2024",
    "dnd-3.5",
    "pathfinder-1e",
    "pathfinder-2e",
    "gurps-4e",
    "savage-worlds",
    "shadowrun-5e",
    "coc-7e",
}
ENTRIES = {
    f"{topic}-{key}": entry
    for topic in TOPICS
    for key, entry in topic_entries(printed_games(), topic).items()
}


def test_measured_percentiles_come_back():
    men = SampledPeople("jumping", "standing_long", "men")
    assert men.quantile([0.01, 0.25, 0.5, 0.99]) == pytest.approx([1.38, 1.94, 2.14, 2.69], abs=0.002)


def test_both_sexes_count_equally():
    expected = (stats.norm.cdf(4, 4.49, 0.45) + stats.norm.cdf(4, 3.2, 0.37)) / 2
    assert SampledPeople("jumping", "long").share_below(4) == pytest.approx(expected, abs=1e-4)


def test_a_slower_time_is_a_lower_speed():
    assert SampledPeople("running", "sprint", "women").share_below(50 / (8.72 + 0.56)) == pytest.approx(
        0.1587, abs=1e-3
    )


def test_the_breath_models_are_near_their_samples():
    assert graded_people("breath").share_below([0, 28, 37, 120]) == pytest.approx(
        [0, 0.29, 0.5, 0.99], abs=0.005
    )
    cold = SampledPeople("breath", "cold").quantile(np.arange(0.5, 20_000) / 20_000)
    assert (cold.mean(), cold.std()) == pytest.approx((22, 10), abs=0.1)


def test_a_grade_is_the_typical_ratio(rule_of):
    # Everybody dashes at 3.048 m/s, which is slower than any of the real runners.
    shares = np.arange(0.0505, 0.95, 0.001)
    times = np.linspace(5, 12, 7001)
    slower = (stats.norm.sf(times, 7.23, 0.39) + stats.norm.sf(times, 8.72, 0.56)) / 2
    ratio = stats.gmean(50 / np.interp(shares, slower[::-1], times[::-1])) / 3.048
    found = grade(rule_of("running", "dnd-5e"), graded_people("running"))
    assert (found.letter, found.gap) == ("F", pytest.approx(100 * (ratio - 1), abs=0.1))


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_covers_the_major_games_and_cites_its_samples(rule_of, topic):
    assert topic_entries(printed_games(), topic).keys() >= NINE
    assert grade(rule_of(topic, "coc-7e"), graded_people(topic)) == NOT_GRADED
    real = figures(topic)
    assert all(sample.cites and set(sample.cites) <= real.sources.keys() for sample in real.samples.values())


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)
def test_a_printed_rule_can_be_copied_and_fitted(entry):
    rule, people = entry.rule, graded_people(entry.rule.topic)
    assert fault_in(finish(draft_of(entry), "Copy"), new=True) is None
    offer = fit(entry, {rule.formula_keys[0]: people}, twists=2)[-1]
    assert fault_in(text := finish(offer.draft, "Fitted"), new=True) is None
    assert grade(getattr(house_game(text), rule.topic)[0], people).gap == pytest.approx(offer.gap)
    assert offer.gap < 40


def test_a_fit_for_dnd_runs_at_four_times_speed():
    # The real median is about 125 ft a round, and Speed is 30.
    (offer,) = fit(ENTRIES["running-dnd-5e"], {"sprint": graded_people("running")}, twists=2)
    assert offer.rule["sprint"] == "4 * speed"
    (epic,) = fit(ENTRIES["running-dnd-5e"], {"sprint": graded_people("running")}, twists=2, heroism=2)
    assert epic.rule["sprint"] == "8 * speed"


@pytest.mark.parametrize("topic", TOPICS)
def test_a_game_without_a_rule_can_be_given_one(topic):
    blank = blank_rule(topic, False)
    assert fit(blank, {blank.rule.formula_keys[0]: graded_people(topic)}, twists=1)[-1].gap < 20


@pytest.mark.parametrize(
    ("topic", "lines", "why"),
    [
        ("jumping", 'long = "strength - 9"', "cannot be below 0"),
        ("jumping", 'long = "0"', "0 for everybody"),
        ("jumping", 'long = "10^strength"', "cannot be over"),
        ("jumping", 'long = "luck"', "unknown name"),
        ("jumping", 'long = "1"\nscore = "luck"', "must be one of the traits"),
        ("jumping", 'long = "1"\nscores = "d100"', "from 3 to 18"),
        ("running", 'sprint = "9"\njog = "4"', "or neither"),
        ("running", 'sprint = "sqrt(d100)"', "too many outcomes"),
        ("breath", 'hold = "9"\nalive = "1 / (strength - 5)^2"', "zero"),
    ],
)
def test_a_faulty_house_rule_is_refused_with_its_cause(topic, lines, why):
    trait = 'traits.strength = { label = "Strength", default = 10, min = 3, max = 18 }'
    assert why in str(fault_in(finish(f'[[{topic}]]\nunit = "m"\n{trait}\n{lines}', "Ours")))
