import json

import pytest

from core.pointbuy.gcs import SheetError, read_sheet
from core.pointbuy.resplit import resplit
from tests.pointbuy.cases import rule_of
from tests.pointbuy.sheets import SIX_ON_DX, sheet, skill


def better(content, **options):
    return resplit(read_sheet(content), rule_of("gurps-4e"), **options)


def moved(result):
    changes = result.attributes + result.derived + result.skills
    assert all(change.after >= change.before for change in result.derived + result.skills)
    return {change.name: change.after for change in changes if change.after != change.before}


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_a_higher_attribute_saves_points_and_shows_what_it_moves(version):
    result = better(sheet(SIX_ON_DX, version=version))
    assert (result.saving, moved(result)) == (8, {"DX": 12, "Basic Speed": 5.5})


def test_a_file_saved_on_windows_gives_the_same():
    text = sheet(SIX_ON_DX).decode().replace("\n", "\r\n")
    assert better(text.encode("utf-8-sig")) == better(text.encode("utf-16")) == better(sheet(SIX_ON_DX))


def test_what_the_table_does_not_explain_stays_a_bonus():
    result = better(sheet([*SIX_ON_DX, skill("Climbing", "dx/a", 11, 15)]))
    climbing = result.skills[-1]
    assert (climbing.before, climbing.after, climbing.bonus, climbing.points) == (15, 15, 3, 2 - 11)


def test_what_a_lower_attribute_loses_is_bought_back():
    # Each level of IQ gives 20, less 10 for Will and Per. The skill goes from 1 point to 12.
    result = better(sheet([skill("Lore", "iq/a", 1, 13)], iq=4))
    assert (result.saving, moved(result)) == (80 - 40 - 11, {"IQ": 10})
    result = better(sheet([skill("Swimming", "ht/e", 1, 11)], ht=1))
    assert (result.saving, moved(result)) == (10 - 3 - 5 - 1, {"HT": 10})
    assert better(sheet([skill("Lore", "iq/a", 1, 13)], iq=4), may_lower=False).saving == 0


def test_strength_and_unused_attributes_never_fall():
    assert better(sheet([skill("Lifting", "st/a", 2, 14)], st=4, iq=3, dx=3)).saving == 0


def test_spells_keep_their_levels_and_rise_with_iq():
    spells = [skill(f"Spell {number}", "iq/h", 8, 14) for number in range(7)] + [
        skill("Light", "iq/h", 1, 11)
    ]
    result = better(sheet([], spells=[{"name": "College", "children": spells}]))
    assert (result.saving, moved(result)) == (7 * 4 - 20, {"IQ": 11, "Will": 11, "Per": 11, "Light": 12})


def test_bought_perception_is_absorbed_by_a_higher_iq():
    result = better(sheet([skill(f"Lore {number}", "iq/a", 8, 12) for number in range(4)], per=1))
    assert (result.saving, moved(result)) == (16 + 5 - 20, {"IQ": 11, "Will": 11})


def test_will_that_does_not_follow_iq_is_not_moved():
    lore = [skill(f"Lore {number}", "iq/a", 8, 12) for number in range(6)]
    assert moved(better(sheet(lore, definitions={"will": ("10", 5)}))) == {"IQ": 11, "Per": 11}


def test_what_is_held_fixed_is_listed_and_keeps_its_attribute_up():
    skills = [
        skill("Knife", "dx/e", 1, 14),
        skill("Feint", "h", 2, 15, default={"type": "skill", "name": {"compare": "is"}}),
        skill(
            "Shortsword", "dx/a", 2, 15, defaulted_from={"type": "skill", "name": "Broadsword", "points": 2}
        ),
        skill("Dreaming", "sanity/h", 4, 10),
        {"name": "Jumping", "difficulty": "dx/e", "calc": {"level": 10}},
        {"id": "Sempty", "name": "An empty container"},
    ]
    result = better(sheet(skills, dx=4, definitions={"sanity": ("__import__('os').abort() + $iq", 2)}))
    held = dict(result.held)
    assert list(held) == ["sanity", "Feint", "Shortsword", "Dreaming", "Jumping"]
    assert held["sanity"] == "A custom attribute; IQ may not fall."
    assert held["Shortsword"] == "It is bought up from a default; DX may not fall."
    assert result.saving == 0


def test_a_default_that_is_worth_no_points_does_not_hold_a_skill():
    default = {
        "type": "skill",
        "name": "Rapier",
        "modifier": -4,
        "level": 8,
        "adjusted_level": 8,
        "points": -8,
    }
    result = better(sheet([row | {"defaulted_from": default} for row in SIX_ON_DX]))
    assert (result.saving, result.held) == (8, ())


def test_a_default_from_a_high_attribute_holds_a_skill_and_both_attributes():
    boating = skill("Boating", "dx/a", 2, 13, defaulted_from={"type": "iq", "modifier": -5, "points": 8})
    assert better(sheet([boating], iq=7)).held == (
        ("Boating", "It is bought up from a default; DX and IQ may not fall."),
    )


def test_ritual_spells_are_not_priced_as_skills():
    rituals = [skill(f"Rite {number}", "iq/h", 8, 12, base_skill="Ritual Magic") for number in range(8)]
    result = better(sheet([], spells=rituals))
    assert (result.saving, len(result.held)) == (0, 8)


def test_points_that_the_character_did_not_spend_are_not_saved():
    granted = [row | {"granted_by": {"id": "t1"}} for row in SIX_ON_DX]
    result = better(sheet([*granted, {"name": "Forgotten", "disabled": True, "children": SIX_ON_DX}]))
    assert (result.saving, len(result.held), result.skills) == (0, 6, ())


def test_an_optional_specialization_is_easier_and_placeholders_are_filled():
    named = {
        "specialization": "@World@",
        "optional_specialization": "Moths",
        "replacements": {"World": "Mars"},
    }
    [biology] = better(sheet([skill("Biology", "iq/vh", 4, 10, **named)])).skills
    assert (biology.name, biology.bonus) == ("Biology (Mars, Moths)", 0)


def test_a_separator_is_not_an_attribute():
    character = json.loads(sheet(SIX_ON_DX))
    character["settings"]["attributes"].append(
        {"id": "senses", "type": "secondary_separator", "name": "Senses"}
    )
    character["attributes"].append({"attr_id": "senses", "adj": 0})
    assert better(json.dumps(character).encode()).held == ()


def test_a_discounted_attribute_is_held():
    character = json.loads(sheet(SIX_ON_DX, dx=1))
    character["attributes"][1]["calc"]["points"] = 12
    result = better(json.dumps(character).encode())
    assert (result.saving, result.held[0][0]) == (0, "DX")


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\r\n\x1a\n\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"<?xml version='1.0'?><character/>", "XML"),
        (b"[1, 2]", "not from GCS"),
        (b'{"version": 1, "ST": 10}', "version 1"),
        (b'{"version": 6}', "version 6"),
        (b'{"version": 5, "rows": []}', "template or a library"),
        (b'{"version": 5, "attributes": [{"attr_id": "st", "adj": "x"}]}', "attributes.0.adj"),
        (b'{"version": 5, "attributes": [{"attr_id": "st"}]}', "no DX"),
        (b" " * 5_000_001, "over 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_says_what_was_expected(content, why):
    with pytest.raises(SheetError, match=f"{why}.*Expected a character"):
        better(content)


def test_over_200_skills_is_refused():
    with pytest.raises(SheetError, match="204 skills"):
        better(sheet(SIX_ON_DX * 34))
