"""The Lifting page's answer, made with no Streamlit session."""

import pytest
from scipy.constants import pound

from core.lifting.answer import lift_answer, party_lift
from core.lifting.reality import People
from core.rules.games import entries, printed_games
from core.rules.lifting import LiftingRule
from ui.lifting.answer import answer
from ui.lifting.settings import LiftingSettings

RULES = {key: entry.rule for key, entry in entries(printed_games(), LiftingRule).items()}


def answer_for(**link):
    settings, notices = LiftingSettings.from_link({name: [str(value)] for name, value in link.items()})
    assert not notices
    return answer(settings)


def test_a_ruling_without_a_roll():
    # Strength 13 has a light load of 50 lb, and lifts twice its heavy load of 150 lb.
    ruling = lift_answer(RULES["dnd-3.5"], {"strength": 13}, People()).ruling
    assert not ruling.rolled
    assert ruling.typical_kg == pytest.approx(300 * pound)


def test_a_ruling_with_a_roll():
    # 15 × (3 + hits on 6d6) kg. At least 1 to 5 hits come up 91%, 65%, 32%, 10% and 2% of the time.
    ruling = lift_answer(RULES["shadowrun-4e"], {}, People()).ruling
    assert (ruling.typical_kg, ruling.likely_kg, ruling.possible_kg) == (75, (45, 105), (45, 135))


def test_a_party_has_a_strongest_member_and_a_joint_lift():
    party = party_lift(RULES["dnd-3.5"], [{"strength": 10}, {"strength": 15}], 500)
    assert (party.strongest.typical, party.together.typical) == pytest.approx((400 * pound, 600 * pound))
    assert party_lift(RULES["dnd-3.5"], [{"strength": 10}], 500).together is None


def test_the_answer_in_words():
    said = answer_for(system="dnd-3.5", strength=13, units="imperial")
    assert said.text.startswith(
        "No roll: carries 50 lb freely, lifts 300 lb, drags 750 lb. D&D 3.5: Strength 13 lifts 300 lb, more than"
    )
    assert "300" not in " ".join(figure.value for figure in said.figures)


def test_a_game_without_a_rule_still_gets_the_real_figure():
    said = answer_for(system="7th-sea", people="male-lifters", units="metric")
    assert said.text == "In reality, half of male competitive lifters can deadlift 227.5 kg."
    assert "We have no lifting rule for 7th Sea" in said.notes[0]
