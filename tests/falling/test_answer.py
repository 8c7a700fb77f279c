"""The Falling page's answer, made with no Streamlit session."""

import pytest

from core.falling.answer import fall_answer, party_risk
from core.falling.fates import Fall, damage_by_fate
from core.rules.falling import FallingRule
from core.rules.games import entries, printed_games
from ui.falling.answer import answer
from ui.falling.settings import FallingSettings

RULES = {key: entry.rule for key, entry in entries(printed_games(), FallingRule).items()}
THIRTY_FEET_M = 9.144
# In D&D 3.5, 30 ft is 3d6. Of its 216 rolls, one leaves 3 hit points at 0, and the 56 of 13 or more kill.
FRAIL = Fall(traits=(("hp", 3),))


def answer_for(**link):
    settings, notices = FallingSettings.from_link({name: [str(value)] for name, value in link.items()})
    assert not notices
    return answer(settings)


def test_the_ruling_holds_the_roll_and_the_outcomes():
    ruling = fall_answer(RULES["dnd-3.5"], THIRTY_FEET_M, FRAIL).ruling
    assert (ruling.height, ruling.roll.phrase) == (30, "3d6")
    chances = ruling.outcome.hurt, ruling.outcome.dying, ruling.outcome.dead
    assert chances == pytest.approx((1 / 216, 159 / 216, 56 / 216))


@pytest.mark.parametrize(("surface", "ignored"), [("hard", False), ("water", True)])
def test_the_ruling_says_what_the_rule_ignores(surface, ignored):
    ruling = fall_answer(RULES["heavy-gear"], 10, Fall(surface=surface)).ruling
    assert (ruling.ignores_surface, ruling.ignores_age, ruling.ignores_help) == (ignored, False, False)


def test_each_member_of_a_party_rolls_separately():
    risk = party_risk(RULES["dnd-3.5"], THIRTY_FEET_M, [FRAIL, FRAIL])
    assert (risk.somebody_dies, risk.somebody_drops) == pytest.approx((1 - (160 / 216) ** 2, 1))


def test_the_damage_is_split_by_what_it_does():
    amounts, chances = damage_by_fate(RULES["dnd-3.5"], THIRTY_FEET_M, FRAIL)
    assert amounts.tolist() == list(range(3, 19))
    assert 216 * chances.sum(axis=1) == pytest.approx([0, 1, 159, 56])
    assert 216 * chances[-1] == pytest.approx([0] * 10 + [21, 15, 10, 6, 3, 1])


def test_the_answer_in_words():
    said = answer_for(system="dnd-3.5", units="imperial", height=30)
    assert said.text.startswith("3d6 damage. D&D 3.5: 30 ft kills 25.9% of average people. In reality, about")
    assert [share.reading for share in said.outcomes] == [
        "0%",
        "0.5%",
        "73.6%",
        "",
    ]  # the sentence has the last


def test_a_game_without_a_rule_still_gets_the_real_figure():
    said = answer_for(system="7th-sea", height=100)
    assert said.text == "In reality, by our model, a fall of 100 m kills over 99%."
    assert "We have no falling rule for 7th Sea" in said.notes[0]
    assert not said.outcomes
