import json

import pytest

from core.pointbuy.gcs import SheetError
from core.pointbuy.gcs_character import read_character
from core.pointbuy.resplit import resplit
from tests.pointbuy.cases import rule_of
from tests.pointbuy.sheets import SIX_ON_DX, default, sheet, skill, weapon


def better(content, **options):
    return resplit(read_character(content, rule_of("gurps-4e")), rule_of("gurps-4e"), **options)


def lowered(content):
    return better(content, may_lower=True)


def moved(result):
    changes = result.attributes + result.derived + result.skills
    assert all(change.after >= change.before for change in result.derived + result.skills)
    senses = ("Vision", "Hearing")
    return {one.name: one.after for one in changes if one.after != one.before and one.name not in senses}


def refunds(result):
    return {one.name: -one.points for one in result.attributes + result.derived if one.points < 0}


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_a_higher_attribute_saves_points_and_shows_what_it_moves(version):
    result = better(sheet(SIX_ON_DX, version=version))
    assert (result.saving, moved(result)) == (8, {"DX": 12, "Basic Speed": 5.5})


def test_a_file_saved_on_windows_gives_the_same():
    text = sheet(SIX_ON_DX).decode().replace("\n", "\r\n")
    assert better(text.encode("utf-8-sig")) == better(text.encode("utf-16")) == better(sheet(SIX_ON_DX))


def test_a_windows_1252_file_keeps_its_accents():
    character = json.loads(sheet([*SIX_ON_DX, skill("Épée", "dx/a", 2, 10)]))
    character["profile"]["name"] = "Zoë d’Aubépine"
    character["notes"] = [{"text": "Élevée à Besançon, près de la forêt – “très têtue”."}]
    result = better(json.dumps(character, ensure_ascii=False, indent=1).encode("cp1252"))
    assert (result.name, result.skills[-1].name, result.saving) == ("Zoë d’Aubépine", "Épée", 9)


def test_what_the_table_does_not_explain_stays_a_bonus():
    result = better(sheet([*SIX_ON_DX, skill("Climbing", "dx/a", 11, 15)]))
    climbing = result.skills[-1]
    assert (climbing.before, climbing.after, climbing.points) == (15, 15, 2 - 11)


def test_what_a_lower_attribute_loses_is_bought_back():
    # Each level of IQ gives 20, less 10 for Will and Per. The skill goes from 1 point to 12.
    result = lowered(sheet([skill("Lore", "iq/a", 1, 13)], iq=4))
    assert (result.saving, moved(result)) == (80 - 40 - 11, {"IQ": 10})
    result = lowered(sheet([skill("Swimming", "ht/e", 1, 11)], ht=1))
    assert (result.saving, moved(result)) == (10 - 3 - 5 - 1, {"HT": 10})
    assert better(sheet([skill("Lore", "iq/a", 1, 13)], iq=4)).saving == 0


def test_strength_and_unused_attributes_never_fall():
    assert lowered(sheet([skill("Lifting", "st/a", 2, 14)], st=4, iq=3, dx=3)).saving == 0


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
    result = lowered(sheet(skills, dx=4, definitions={"sanity": ("__import__('os').abort() + $iq", 2)}))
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
    assert lowered(sheet([boating], iq=7)).held == (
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
    [biology] = better(sheet([skill("Biology", "iq/vh", 4, None, **named)])).skills
    assert (biology.name, biology.before) == ("Biology (Mars, Moths)", 10)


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


# DX 18 with one cheap skill. DX 10 would give back 160, less 40 for Speed and 27 for the skill.
KNIFE = [skill("Knife", "dx/e", 1, 18)]
THROWN = weapon("Knife", "Thrown", default("dx", -4), default("Thrown Weapon", specialization="Knife"))


def test_no_attribute_falls_unless_that_is_asked_for():
    assert moved(better(sheet(KNIFE, dx=8))) == {}
    result = lowered(sheet(KNIFE, dx=8))
    assert (result.saving, moved(result)) == (160 - 40 - 27, {"DX": 10})


@pytest.mark.parametrize("where", ["equipment", "other_equipment", "traits", "advantages"])
def test_a_knife_thrown_at_its_default_keeps_dx_up(where):
    result = lowered(sheet(KNIFE, dx=8, lists={where: [{"name": "Pack", "children": [THROWN]}]}))
    assert (result.saving, moved(result)) == (0, {})
    assert result.held == (("Knife (Thrown)", "An attack that rests on an attribute; DX may not fall."),)


@pytest.mark.parametrize(
    ("source", "is_kept_by_the_skill"),
    [
        (default("Knife"), True),
        (default("KNIFE", -4), True),
        (default("Knife", -5), False),
        (default("@Blade@"), True),
        (default("Knife", name={"compare": "is", "qualifier": "Knife"}), True),
        (default("Knife", name={"compare": " IS ", "qualifier": "Knife"}), True),
        (default("Knife", name={"compare": "is_not", "qualifier": "Knife"}), False),
        (default("Knife", specialization="Kukri"), False),
        (default("Knife", when_tl={"compare": "at_least", "qualifier": 9}), False),
        (default("Knife", type="parry"), False),
    ],
)
def test_an_attack_frees_dx_only_if_a_skill_gives_as_much(source, is_kept_by_the_skill):
    stab = weapon("Knife", "Stab", default("dx", -4), source, replacements={"Blade": "Knife"})
    result = lowered(sheet(KNIFE, dx=8, lists={"equipment": [stab]}))
    assert result.saving == (93 if is_kept_by_the_skill else 0)


def test_the_attack_of_a_spell_counts_and_that_of_a_disabled_trait_does_not():
    jet = skill("Flame Jet", "iq/h", 1, 8, weapons=THROWN["weapons"])
    assert lowered(sheet(KNIFE, dx=8, spells=[jet])).saving == 0
    assert lowered(sheet(KNIFE, dx=8, lists={"traits": [THROWN | {"disabled": True}]})).saving == 93


@pytest.mark.parametrize(
    "trait",
    [
        {"weapons": [{"damage": {"st": "iq_thr"}, "defaults": None}]},
        {"prereqs": {"prereqs": [{"type": "attribute_prereq", "which": "iq"}]}},
        {"prereqs": {"prereqs": [{"which": "dx", "combined_with": "iq"}]}},
        {"modifiers": [{"features": [{"type": "skill_point_bonus", "amount": 3}]}]},
    ],
)
def test_damage_prerequisites_and_free_points_keep_an_attribute_up(trait):
    result = lowered(
        sheet([skill("Lore", "iq/a", 1, 13)], iq=4, lists={"traits": [{"name": "Gift"} | trait]})
    )
    assert (result.saving, [name for name, _ in result.held]) == (0, ["Gift"])


def damage_bonus(name, least, compare="at_least"):
    return {
        "type": "weapon_bonus",
        "selection_type": "weapons_with_required_skill",
        "name": {"compare": "is", "qualifier": name},
        "level": {"compare": compare, "qualifier": least},
        "amount": 1,
    }


def fighting(name, difficulty, points, above_dx, *bonuses, **more):
    calc = {"level": 10 + above_dx, "rsl": f"DX{above_dx:+}"}
    return skill(name, difficulty, points, None, features=list(bonuses), **more) | {"calc": calc}


def levels_and_points(result):
    """Of the skills after the six that make DX 12 pay."""
    assert moved(result)["DX"] == 12
    return [(one.after, one.points) for one in result.skills[6:]]


@pytest.mark.parametrize(
    ("points", "above_dx", "expected"),
    [(4, 2, (14, 0)), (8, 3, (14, -4)), (2, 1, (12, -1)), (2, 2, (14, 0))],
    ids=["just earned", "a level to spare", "not earned", "earned by a talent"],
)
def test_brawling_keeps_its_damage_at_dx_plus_2(points, above_dx, expected):
    brawling = fighting("Brawling", "dx/e", points, above_dx, damage_bonus("Brawling", 2))
    brawling["features"].append(damage_bonus("Boxing", 1))
    assert levels_and_points(better(sheet([*SIX_ON_DX, brawling]))) == [expected]


def test_a_trait_can_give_the_damage_bonus():
    master = {"traits": [{"name": "Master", "modifiers": [{"features": [damage_bonus("Axe", 1)]}]}]}
    result = better(sheet([*SIX_ON_DX, fighting("Axe", "dx/a", 4, 1)], lists=master))
    assert levels_and_points(result) == [(13, 0)]


def test_the_skill_that_gives_a_punch_its_damage_stays_its_best():
    skills = [
        fighting("Brawling", "dx/e", 4, 2, damage_bonus("Brawling", 2)),
        fighting("Karate", "dx/h", 16, 3, damage_bonus("Karate", 0), damage_bonus("Karate", 1)),
    ]
    punch = {"traits": [weapon("Fist", "Punch", default("dx"), default("Brawling"), default("Karate"))]}
    assert levels_and_points(better(sheet([*SIX_ON_DX, *skills]))) == [(14, 0), (13, -8)]
    assert levels_and_points(better(sheet([*SIX_ON_DX, *skills], lists=punch))) == [(14, 0), (15, 0)]


def test_a_skill_with_a_bonus_at_any_level_is_not_overtaken():
    skills = [
        fighting("Boxing", "dx/a", 4, 1, damage_bonus("Boxing", 0, "any")),
        fighting("Brawling", "dx/e", 1, 0),
    ]
    punch = {"traits": [weapon("Fist", "Punch", default("Brawling"), default("Boxing"))]}
    assert levels_and_points(better(sheet([*SIX_ON_DX, *skills]))) == [(11, -3), (12, 0)]
    assert levels_and_points(better(sheet([*SIX_ON_DX, *skills], lists=punch))) == [(13, 0), (12, 0)]


def test_a_bonus_for_an_exact_level_or_from_a_default_keeps_the_attribute_still():
    exact = fighting("Knife", "dx/e", 1, 0, damage_bonus("Knife", 0, "is"))
    assert lowered(sheet([exact], dx=8)).saving == 0
    taught = fighting(
        "Axe", "dx/a", 2, 1, damage_bonus("Axe", 1), defaulted_from=default("Skill 0", points=2)
    )
    assert better(sheet([*SIX_ON_DX, taught])).saving == 0


def test_a_higher_ht_refunds_bought_speed_and_fp():
    result = better(sheet([skill("Hiking", "ht/a", 8, 12)], basic_speed=0.25, fp=1))
    assert (result.saving, moved(result)) == (4 + 5 + 3 - 10, {"HT": 11})
    assert refunds(result) == {"FP": 3, "Basic Speed": 5}


def test_a_higher_dx_refunds_bought_move():
    four = [skill(f"Skill {number}", "dx/a", 8, 15) for number in range(4)]
    result = better(sheet(four, dx=3, basic_move=1))
    assert (result.saving, moved(result)) == (16 + 5 - 20, {"DX": 14, "Basic Speed": 6})
    assert refunds(result) == {"Basic Move": 5}


def test_a_higher_st_refunds_bought_hp():
    result = better(sheet([skill("Hauling", "st/w", 24, 10)], hp=1))
    assert (result.saving, refunds(result)) == (12 + 2 - 10, {"HP": 2})


def test_a_higher_per_refunds_bought_senses():
    result = better(sheet([skill("Search", "per/a", 4, 11)], vision=1, hearing=1))
    assert (result.saving, moved(result)) == (2 + 2 + 2 - 5, {"Per": 11})


def test_a_higher_ht_makes_up_the_speed_that_a_lower_dx_loses():
    result = lowered(sheet([skill("Knife", "dx/e", 1, 11), skill("Hiking", "ht/a", 4, 11)], dx=1, fp=1))
    assert (result.saving, moved(result)) == (20 - 1 - 5, {"DX": 10})
    result = lowered(sheet([skill("Knife", "dx/e", 1, 11), skill("Hiking", "ht/a", 8, 12)], dx=1, fp=1))
    assert (result.saving, moved(result)) == (20 - 1 + 4 + 3 - 10, {"DX": 10, "HT": 11})


def test_with_half_stat_defaults_a_level_of_skill_takes_two_of_an_attribute():
    assert better(sheet(SIX_ON_DX, half_stats=True)).saving == 0
    # DX 11 counts as 10, and DX 12 as 11.
    result = better(sheet(SIX_ON_DX, half_stats=True, dx=1))
    assert (result.saving, moved(result)) == (24 - 20, {"DX": 12, "Basic Speed": 5.5})


def test_half_stat_defaults_leave_spells_alone():
    spells = [skill(f"Spell {number}", "iq/h", 12, 11) for number in range(6)]
    assert better(sheet([], spells=spells, half_stats=True)).saving == 48 - 40


def test_a_sheet_without_fp_neither_shows_nor_buys_any():
    result = lowered(sheet([skill("Swimming", "ht/e", 1, 11)], ht=1, without=["fp"]))
    assert result.saving == 10 - 5 - 1
    assert "FP" not in [one.name for one in result.derived]


@pytest.mark.parametrize(
    ("formula", "saving"),
    [
        ("$dx * 2 - 1", 8),
        ("Math.floor(($dx + $iq) / 2)", 8),
        ("30 - $dx", 0),
        ("5 - 2 * $dx", 0),
        ("9 / $luck", 0),
    ],
)
def test_an_attribute_does_not_rise_if_a_custom_one_might_then_fall(formula, saving):
    assert better(sheet(SIX_ON_DX, definitions={"delay": (formula, 1), "luck": ("$dx", 1)})).saving == saving


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "damaged.*not from GCS"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"[" * 100_000, "damaged.*not from GCS"),
        (b"<?xml version='1.0'?><character/>", "XML"),
        (b"[1, 2]", "not from GCS"),
        (b'{"version": 1, "ST": 10}', "format 1"),
        (b'{"version": 6}', "format 6"),
        (b'{"version": 5, "rows": []}', "template or a library"),
        (b'{"version": 5, "attributes": [{"attr_id": "st", "adj": "x"}]}', "at entry 1 of its attributes"),
        (b'{"version": 5, "attributes": [{"attr_id": "st"}]}', "no DX"),
        (b" " * 5_000_001, "over 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_says_what_was_expected(content, why):
    with pytest.raises(SheetError, match=f"{why}.*(Choose a character|save it again)"):
        better(content)


def test_over_200_skills_is_refused():
    with pytest.raises(SheetError, match="204 skills"):
        better(sheet(SIX_ON_DX * 34))
