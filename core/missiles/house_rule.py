"""A missile rule as a house rule: its fields, its limits, its trial and its summary."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from core.dice import DiceError, evaluate, parse
from core.dice.english.read_aloud import Narrator
from core.dice.english.vocabulary import series
from core.house.faults import RuleError
from core.house.limits import LONGEST_LABEL, check_counts
from core.house.topics import FormulaField, HouseTopic, Table, TrialCase, UnitField
from core.house.trial import case_text, extremes, mixtures
from core.missiles.reality import reality
from core.missiles.rulings import Attack
from core.missiles.shortcuts import damage_shift
from core.rules.missiles import CoverRule, MissileRule

_LONGEST_RANGE_M = 100_000
_LARGEST_FIGURE = 1e6
_FARTHEST_SHOT_M, _DEEPEST_DROP_M, _LOW_HEADROOM_M = 5000.0, 3000.0, 1.0
_SHOT_WORDS = {
    "modifier": "the range modifier", "cover": "the modifier for cover", "band": "the number of the range band",
    "size": "the modifier for size", "drop": "the drop to the target", "across": "the distance across",
    "headroom": "the headroom",
}  # fmt: skip
_UNIT_WORDS = {"m": "metres", "ft": "feet", "yd": "yards"}


def _check_limits(rule: MissileRule, key: str) -> None:
    check_counts(
        key,
        {
            "traits": (rule.traits, 12),
            "cover": (rule.cover.degrees, 12),
            "shortcuts.categories": (rule.shortcuts.categories if rule.shortcuts else (), 12),
            **{f"bands.{place}.name": (band.name, LONGEST_LABEL) for place, band in enumerate(rule.bands)},
        },
    )
    figures = [
        figure for weapon in (rule.usual_figures, *rule.weapons.values()) for figure in weapon.values()
    ]
    modifiers = [band.modifier for band in rule.bands if isinstance(band.modifier, int)]
    modifiers += [degree.modifier for degree in rule.cover.degrees]
    if max(map(abs, (0, *figures, *modifiers, *rule.sizes.values()))) > _LARGEST_FIGURE:
        raise RuleError(f"No figure or modifier can be beyond {_LARGEST_FIGURE:,.0f}", key)
    if taken := rule.traits.keys() & _SHOT_WORDS.keys():
        raise RuleError(f"The trait “{min(taken)}” has a name that the formulas already use. Rename it", key)


def _trial(rule: MissileRule) -> Iterator[TrialCase]:
    archers = [rule.traits_of(archer) for archer in rule.archers]
    for weapon, character in product(rule.weapons, extremes(rule.traits)):
        case = f"for the {reality().weapons[weapon].name.lower()} {case_text(character)}".strip()
        yield case, partial(_shoot, Attack(rule, weapon, character))
    weapon = next(iter(rule.weapons))
    for character in (*archers, *mixtures(rule.traits)):
        yield case_text(character), partial(_shoot, Attack(rule, weapon, character))
    for size in rule.sizes:
        yield f"against a {size} target", partial(_shoot, Attack(rule, weapon, size=size))
    for degree in rule.cover.degrees:
        yield f"with {degree.name}", partial(_shoot, Attack(rule, weapon, cover_modifier=degree.modifier))
        for hidden, length in product((0, 1), (0, _FARTHEST_SHOT_M)):
            yield (
                "in cover",
                partial(evaluate, degree.when, hidden=hidden, **dict.fromkeys(CoverRule.LENGTHS, length)),
            )
    yield "on a slope or indoors", partial(_aim_anywhere, rule, weapon)


def _shoot(attack: Attack) -> None:
    if not 0 <= attack.longest_m <= _LONGEST_RANGE_M:
        raise DiceError(
            f"The longest range must be from 0 to {_LONGEST_RANGE_M // 1000} km.", attack.rule.longest, 0
        )
    if not attack.all_bands:
        raise DiceError("Every range band ends at 0 or less. At least one must reach farther.")
    for band in attack.all_bands[:1] + attack.all_bands[-1:]:
        attack.spoken(band)
    attack.ruling(0, 0)


def _aim_anywhere(rule: MissileRule, weapon: str) -> None:
    for attack in (Attack(rule, weapon), Attack(rule, weapon, headroom_m=_LOW_HEADROOM_M)):
        for across, drop in product((0, _FARTHEST_SHOT_M), (-_DEEPEST_DROP_M, 0, _DEEPEST_DROP_M)):
            attack.ruling(across, drop)
            if rule.shortcuts:
                damage_shift(attack, drop)
                attack.one_length(rule.shortcuts.dive_part, speed=across)


def _summary(rule: MissileRule) -> str:
    figures = {name for weapon in (rule.usual_figures, *rule.weapons.values()) for name in weapon}
    narrator = Narrator(
        {name: f"the weapon's {name.replace('_', ' ')}" for name in figures}
        | {name: trait.label for name, trait in rule.traits.items()}
        | _SHOT_WORDS
    )
    narrator.say(f"a shot hits if {narrator.clause(parse(rule.hit).tree)}")
    narrator.define(f"the longest range in {_UNIT_WORDS[rule.unit]}", parse(rule.longest).tree)
    if rule.half_damage:
        narrator.define("the range beyond which damage is halved", parse(rule.half_damage).tree)
    if rule.distance != MissileRule.model_fields["distance"].default:
        narrator.define("the distance on a slope", parse(rule.distance).tree)
    counts = [(len(rule.bands), "range band"), (len(rule.weapons), "weapon")]
    narrator.say(
        f"the file lists {series([f'{count} {noun}' + ('' if count == 1 else 's') for count, noun in counts])}"
    )
    return narrator.text


def _without_words(rule: Table) -> Table:
    bands = [{key: held for key, held in band.items() if key != "ruling"} for band in rule["bands"]]
    return {key: held for key, held in rule.items() if key != "unverified_weapons"} | {"bands": bands}


HOUSE_RULE = HouseTopic(
    rule=MissileRule,
    blank={
        "unit": "m",
        "hit": "d20 + skill + modifier >= 10",
        "longest": "4 * range",
        "bands": [{"to": "range", "name": "short"}, {"to": "4 * range", "modifier": -5, "name": "long"}],
        "traits": {"skill": {"label": "Skill", "default": 4, "min": 0, "max": 10}},
        "weapons": {"longbow": {"range": 40}, "javelin": {"range": 10}},
    },
    formulas={
        "hit": FormulaField("Hits if", "d20 + skill + modifier >= 10", always_shown=True),
        "longest": FormulaField("Longest range", "4 * range", always_shown=True),
        "half_damage": FormulaField("Half damage beyond", "2 * range"),
        "distance": FormulaField("Distance on a slope", "max(across, abs(drop))"),
    },
    variables="the weapon's figures and any trait below, and “Hits if” also modifier, band and size",
    trait_keys=(),
    trait_table="traits",
    trial=_trial,
    summary=_summary,
    unit=UnitField("Ranges in", ("m", "ft", "yd"), "yd"),
    check_limits=_check_limits,
    edited_as_file=True,
    without_words=_without_words,
)
