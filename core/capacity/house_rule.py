"""What Jumping, Running and Breath share as house rules: their trial, and their summary in words."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

import numpy as np

from core.capacity.amounts import Character, amounts_by_score
from core.capacity.population import population
from core.dice import DiceError
from core.dice.english.read_aloud import Narrator
from core.house.summaries import as_yours, full_text, tree_of
from core.house.topics import FormulaField, HouseTopic, Table, TrialCase, UnitField
from core.house.trial import case_text, extremes, mixtures
from core.rules.capacity import LIKELY, MovementRule

AnyMovement = TypeVar("AnyMovement", bound=MovementRule)

LARGEST_RESULT = 1e6
UNIT_WORDS = {"m": "metres", "ft": "feet", "yd": "yards"}


def _check_scale(rule: MovementRule, formula: str) -> None:
    """Pages tabulate each formula at every score, and compare the main one with real people."""
    scale = amounts_by_score(rule, formula)
    if rule.from_si(scale.high).max() > LARGEST_RESULT:
        raise DiceError(f"A result cannot be over {LARGEST_RESULT:,.0f}.", formula)
    if formula == rule.main_formula and not np.any(population(rule).amounts.most > 0):
        raise DiceError("This comes to 0 for everybody. It must be above 0 at some score.", formula)


def _check_character(rule: MovementRule, formula: str, character: Character) -> None:
    if rule.work_out(formula, character).quantile(LIKELY[1]) > LARGEST_RESULT:
        raise DiceError(f"A result cannot be over {LARGEST_RESULT:,.0f}.", formula)


def _trial(also: Callable[[AnyMovement, Character], object], rule: AnyMovement) -> Iterator[TrialCase]:
    for formula in rule.formulas.values():
        yield "", partial(_check_scale, rule, formula)
        for character in mixtures(rule.traits) if rule.other_traits else ():
            yield case_text(character), partial(_check_character, rule, formula, character)
    for character in extremes(rule.traits):
        yield case_text(character), partial(also, rule, character)


def _summary(names: Mapping[str, str], rule: MovementRule) -> str:
    narrator = Narrator(as_yours(rule.traits))
    for key, formula in rule.formulas.items():
        narrator.new_paragraph()
        narrator.define(names[key].format(rule=rule, unit=UNIT_WORDS[rule.unit]), tree_of(formula))
    return full_text(narrator, rule.traits)


def movement_topic(
    rule: type[AnyMovement],
    blank: Table,
    formulas: Mapping[str, FormulaField],
    spoken_names: Mapping[str, str],
    also_tried: Callable[[AnyMovement, Character], object] = lambda rule, character: None,
) -> HouseTopic[AnyMovement]:
    """A spoken name follows "For", and may use `{unit}` and `{rule}`. `also_tried` is what else a page computes."""
    return HouseTopic(
        rule=rule,
        blank={"unit": "m"} | blank,
        formulas={**formulas, "scores": FormulaField("Roll for people's scores", "3d6")},
        variables="the traits below",
        trait_keys=(),
        trait_table="traits",
        trial=partial(_trial, also_tried),
        summary=partial(_summary, spoken_names),
        unit=UnitField("Distances are in", tuple(UNIT_WORDS), imperial="ft"),
    )
