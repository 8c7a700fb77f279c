"""The page's settings, put to the optimizer."""

from functools import lru_cache
from typing import NamedTuple

from core.pointbuy.answer import (
    ArrayAnswer,
    BuildAnswer,
    NoBuild,
    best_array_answer,
    build_answer,
    priced_array_answer,
)
from core.pointbuy.resplit import CharacterError, Resplit, resplit
from core.pointbuy.wishes import TooManySkillsError
from ui.kit.text import quoted
from ui.pointbuy.settings import PointBuySettings
from ui.pointbuy.words import briefly


def solve(settings: PointBuySettings) -> BuildAnswer | ArrayAnswer | Resplit | NoBuild:
    if settings.shows_character:
        return solve_character(settings)
    return solve_scores(settings) if settings.rule.scores else solve_skills(settings).found


class SolvedTable(NamedTuple):
    found: BuildAnswer | NoBuild
    faults: tuple[str, ...] = ()  # a sentence for each entry that was not used


@lru_cache(maxsize=8)  # the answer, the chart and the open tab all ask
def solve_skills(settings: PointBuySettings) -> SolvedTable:
    if settings.usual_odds is None:
        return SolvedTable(
            NoBuild((f"{settings.entry.name} has no skill roll, so its chances are unknown.",))
        )
    try:
        request, faults = settings.request()
    except TooManySkillsError as error:
        return SolvedTable(NoBuild((str(error),)))
    if not request.wishes:
        empty = "Add a skill to the table, with an attribute and a difficulty from this game."
        return SolvedTable(NoBuild((empty,)), tuple(faults))
    without_target = [quoted(wish.name) for wish in request.wishes if not wish.has_target]
    if request.goal == "cheapest" and without_target:
        faults.append(
            f"You have set no target for {briefly(without_target)} yet, so as little as possible is spent there."
        )
    return SolvedTable(build_answer(request), tuple(faults))


@lru_cache(maxsize=8)  # the answer and its tab both ask
def solve_scores(settings: PointBuySettings) -> ArrayAnswer | NoBuild:
    if settings.goal == "price":
        return priced_array_answer(settings.rule, settings.typed_scores, settings.budget)
    return best_array_answer(settings.rule, settings.wants, settings.chosen_origin, settings.budget)


@lru_cache(maxsize=8)  # the answer and its tab both ask
def solve_character(settings: PointBuySettings) -> Resplit | NoBuild:
    assert settings.character
    try:
        return resplit(settings.character, settings.entry.rule, may_lower=not settings.keep_attributes)
    except CharacterError as error:
        return NoBuild((str(error),))
