"""The Point buy page's tables."""

import math
from functools import lru_cache

from core.pointbuy import price_analysis
from core.pointbuy.grading import RETURN_WORDS
from core.pointbuy.odds import Odds, odds_of
from core.pointbuy.plan import Plan, runners_up
from core.pointbuy.pools import pools
from core.pointbuy.price_analysis import Prices
from core.pointbuy.request import Build, Request, SkillPurchase
from core.rules.games import GameRule
from core.rules.pointbuy import PointBuyRule
from ui.kit import blocks
from ui.kit.tables import Cell, Table, chance_cell
from ui.kit.text import capital, number, signed
from ui.pointbuy import words
from ui.pointbuy.words import points_cell

Line = list[str | Cell]


def _bought_as(rule: PointBuyRule, skill: SkillPurchase) -> str:
    relative = skill.wish.attribute + (signed(skill.rank) if skill.rank and rule.adds_attribute else "")
    return relative if skill.trained else f"{relative}, untrained"


def build_table(request: Request, build: Build) -> Table:
    """Each attribute, followed by the skills that use it, and then the total from each pool."""
    rule = request.rule
    rows: list[Line] = []
    for attribute in build.attributes:
        name, level = rule.attribute(attribute.name).name, int(attribute.level)
        shown = words.attribute_text(rule, attribute.name, level).removeprefix(f"{attribute.name} ")
        rows.append([blocks.bold(name), Cell(shown, level), "", "", "", points_cell(attribute.points)])
        rows += [
            [
                blocks.markup('<span style="display:block;padding-left:0.8em">{}</span>', skill.wish.name),
                Cell(words.level_text(rule, skill), skill.level),
                _bought_as(rule, skill),
                Cell(skill.wish.target_text(rule)),
                chance_cell(skill.chance),
                points_cell(skill.points),
            ]
            for skill in build.skills
            if skill.wish.attribute == attribute.name
        ]
    rows += [
        [
            blocks.bold(sold.name),
            Cell(number(sold.level, 2), sold.level),
            "Sold back",
            "",
            "",
            points_cell(sold.points),
        ]
        for sold in build.sold
    ]
    for pool in pools(request, build):
        success = "" if pool.buys == "attribute" else chance_cell(build.success)
        rows.append(
            [f"All {pool.buys}s" if pool.buys else "Total", "", "", "", success, points_cell(pool.spent)]
        )
    headings = [
        "Trait",
        "Level",
        "Based on",
        "Wanted",
        "Chance",
        capital(rule.currency),
    ]
    return Table("Where each point went", headings, rows, highlight=len(rows) - 1)


def runners_up_table(request: Request, found: Plan) -> Table:
    rule, best = request.rule, found.best
    free = [index for index, attribute in enumerate(best.attributes) if attribute.free]

    def verdict(place: int, build: Build) -> str:
        if place < len(found.builds):
            return "Best" if len(found.builds) == 1 else "Tied"
        if request.goal == "best" and best.success - build.success > 1e-9:
            loss = 100 * (best.success - build.success)
            return f"{number(loss, 2) if loss >= 0.005 else '<0.01'} lower"
        if build.charged > best.charged:
            return f"{rule.points_text(build.charged - best.charged)} more"
        return f"{rule.points_text(build.attribute_points - best.attribute_points)} more on attributes"

    def spent(build: Build) -> dict[str, float]:
        if rule.attribute_pool is None:
            return {"On skills": build.skill_points, "In all": build.points}
        return {"On attributes": build.attribute_points, "On skills": build.skill_points}

    rows: list[Line] = [
        [
            verdict(place, build),
            *(Cell(rule.level_text(int(build.attributes[i].level)), build.attributes[i].level) for i in free),
            *map(points_cell, spent(build).values()),
            chance_cell(build.success),
        ]
        for place, build in enumerate(runners_up(found))
    ]
    headings = ["Verdict", *(best.attributes[index].name for index in free), *spent(best), "Success"]
    return Table("The best builds with different attributes", headings, rows, highlight=0)


@lru_cache(maxsize=16)
def best_attribute_table(prices: Prices) -> Table:
    rule, attribute, kind, rates = prices.grid.rule, prices.attribute, prices.kind, prices.rates()
    best = [[prices.best_levels(count, rate)[0] for rate in rates] for count in price_analysis.SKILL_COUNTS]
    shown = [level for row in best for levels in row for level in levels] or [0]

    def cell(levels: list[int]) -> Cell:
        if not levels:
            return Cell("–")
        texts = [rule.level_text(level) for level in levels]
        run = len(levels) > 2 and levels[-1] - levels[0] < len(levels)
        heat = (levels[-1] - min(shown)) / max(1, max(shown) - min(shown))
        return Cell(
            f"{texts[0]}…{texts[-1]}" if run else "/".join(texts),
            levels[0] if len(levels) == 1 else None,
            heat,
        )

    rows = [
        [Cell(str(count), count), *map(cell, row)]
        for count, row in zip(price_analysis.SKILL_COUNTS, best, strict=True)
    ]
    title = f"The best {attribute.id} to buy, by the number of {kind.name} skills and the chance wanted"
    return Table(
        title,
        ["Skills", *(f"{number(min(100 * rate, 99), 0)}%" if rate < 1 else "100%" for rate in rates)],
        rows,
    )


@lru_cache(maxsize=16)
def value_table(prices: Prices, tasks: tuple[Odds, ...], title: str) -> Table:
    """Points for each percentage point of success. The better the value, the stronger the tint."""
    rule, attribute = prices.grid.rule, prices.attribute
    columns = prices.first_ranks()
    value = prices.per_percentage_point(prices.mean_chance(tasks))[:, columns].tolist()
    known = sorted(cost for row in value for cost in row if not math.isnan(cost))

    def cell(cost: float) -> Cell:
        if math.isnan(cost):
            return Cell("–")
        return Cell(number(cost, 2, pad=True), cost, (1 - known.index(cost) / len(known)) ** 2)

    ranks = prices.grid.rank[columns].tolist()
    headings = [signed(rank) if rule.adds_attribute else rule.level_text(rank) for rank in ranks]
    rows: list[Line] = [
        [words.unbroken(words.attribute_text(rule, attribute.id, level)), *map(cell, costs)]
        for level, costs in zip(prices.levels, value, strict=True)
        if not all(map(math.isnan, costs))
    ]
    return Table(f"Cost per percentage point ({title})", ["Skill:", *headings], rows)


_MOST_GAINS = 6
_PRICING = {
    "utility": "By usefulness",
    "realism": "By effort to learn",
    "constancy": "Flat",
    "arbitrary": "Arbitrary",
}


def _returns(rule: PointBuyRule, odds: Odds | None) -> str:
    usual, hard = price_analysis.returns(rule, odds)
    if usual is None:
        return "Unknown"
    gains = price_analysis.gains_per_point(rule, odds, rule.difficulty).tolist()
    steps = ", then ".join(
        f"+{number(100 * gain, 1 if gain >= 0.001 else 2)}%" for gain in gains[:_MOST_GAINS]
    )
    steps += ", …" if len(gains) > _MOST_GAINS else ""
    if_hard = f". On a hard task, {RETURN_WORDS[hard]}" if hard else ""
    return _with_small_print(RETURN_WORDS[usual].capitalize() + if_hard, steps)


@lru_cache(maxsize=16)
def taxonomy_table(
    every: tuple[GameRule[PointBuyRule], ...], yours: GameRule[PointBuyRule], house: PointBuyRule | None
) -> Table:
    """`house` is your game's rule, if you have edited its costs."""
    rows: list[Line] = []
    for entry in every:
        rule = house if house and entry == yours else entry.rule
        method, why = (
            (_PRICING[rule.pricing.method], rule.pricing.why) if rule.pricing else ("Not judged", "")
        )
        returns = _returns(rule, odds_of(entry))
        rows.append(
            [
                blocks.game_name(entry) + blocks.tag("house costs" if rule is house else ""),
                returns,
                _with_small_print(method, why),
            ]
        )
    headings = [
        "Game",
        "Each point buys (computed)",
        "Pricing method (our judgement)",
    ]
    return Table("How each game prices success", headings, rows, highlight=every.index(yours))


def _with_small_print(text: str, small: str) -> str:
    return blocks.markup('{} <div class="rc-note" style="font-weight:400">{}</div>', blocks.bold(text), small)
