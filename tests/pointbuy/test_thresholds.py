"""Every threshold that the page prints, typed back in, gives what the page claimed."""

import random
import re
from collections import Counter
from math import ceil

import pytest
from markupsafe import Markup

from core.pointbuy.answer import BuildAnswer
from tests.pointbuy.books import BOOKS
from tests.pointbuy.cases import GAMES, random_request, rule_of
from ui.pointbuy import charts
from ui.pointbuy.answer import answer
from ui.pointbuy.settings import PointBuySettings
from ui.pointbuy.solving import solve

NUMBER = r"(−?[\d,]*\d(?:\.\d+)?)"
PERCENT = r"([<>]?[\d.]+%)"
NOT_MET = "too small|cannot be built"


def value(text):
    return float(text.replace("−", "-").replace(",", ""))


class Page:
    """The answer card for a link, as text."""

    def __init__(self, link):
        game, _, variant = link["system"].partition(":")
        self.link = link = link | {"system": game} | ({"variant": variant} if variant else {})
        self.settings, notices = PointBuySettings.from_link(
            {name: typed if isinstance(typed, list) else [str(typed)] for name, typed in link.items()}
        )
        assert not notices, link
        self.rule, self.budget = self.settings.rule, self.settings.budget
        self.result = solve(self.settings)
        self.text = Markup(re.sub("</(p|div)>|</b>(?=<span>)", " ", answer(self.settings).html)).striptags()

    def typing(self, **changes):
        return Page(self.link | {name.replace("_", "-"): typed for name, typed in changes.items()})

    def said(self, pattern):
        return re.search(pattern, self.text)

    @property
    def best(self):
        return self.result.plan.best

    @property
    def success(self):
        return self.said(f"{PERCENT} average chance of success")[1]

    def levels_in(self, text):
        """Each "DX 12" or "Sword d8" in some advice. Skills are named S0, S1 and so on."""
        by_name = {name: level for level, name in self.rule.names.items()}
        found = re.findall(r"\b([A-Z]{2,3}|Will|Per|S\d+) (d\d+|[+−]?\d+)", text)
        return {name: by_name.get(level) or int(value(level)) for name, level in found}

    def locking(self, levels, **changes):
        return self.typing(limit=[f"{name}:::{level}" for name, level in levels.items()], **changes)


def check_least_budget(page, budget):
    if budget <= 1000:
        assert not page.typing(budget=budget).said(NOT_MET)
        assert page.typing(budget=budget - 1).said(NOT_MET)


def points_missing(page, said):
    check_least_budget(page, ceil(page.budget + value(said[1])))


def points_needed(page, said):
    check_least_budget(page, ceil(value(said[1])))


def attribute_points_needed(page, said):
    needed = ceil(value(said[1]))
    assert needed == ceil(page.rule.attribute_pool + value(said[2]))
    assert not page.typing(attribute_pool=needed).said("The attributes need")
    assert page.typing(attribute_pool=needed - 1).said("The attributes need")


def left_over(page, said):
    left, pool = int(value(said[1])), said[2]
    if pool == "attribute":
        less = page.typing(attribute_pool=int(page.rule.attribute_pool) - left)
    elif left > page.budget or (
        page.rule.attribute_share and page.best.attribute_points > (page.budget - left) / 2
    ):
        return
    else:
        less = page.typing(budget=page.budget - left)
    assert bool(less.said(NOT_MET)) == bool(page.said(NOT_MET))
    assert (less.success, less.best.points) == (page.success, page.best.points)


def dearest_target(page, said):
    rows = [
        re.sub(r":[^:*]*\*", ":*", row) if row.startswith(f"{said[1]}:") else row
        for row in page.link["skill"]
    ]
    cheapest = page.typing(goal="cheapest")
    assert cheapest.best.charged - cheapest.typing(skill=rows).best.charged == value(said[2])


def lower_floor(page, said):
    floor = page.settings.controls["floor"].traits["floor"].min
    lower = page.typing(floor=page.link["floor"] - 1 if said[1].startswith("One") else floor)
    if said[2] == "reach":
        assert lower.success == said[3]
    elif said[4] == " attribute":
        assert page.best.attribute_points - lower.best.attribute_points == value(said[3])
    else:
        assert page.best.charged - lower.best.charged == value(said[3])


def tie(page, said):
    if " more" in said[1] or re.search(r"S\d", said[1]):
        return
    other = page.locking(unmoved(page, page.levels_in(said[1])))
    assert (other.best.charged, other.best.points) == (page.best.charged, page.best.points)
    assert page.settings.goal == "cheapest" or other.success == page.success


def unmoved(page, moved):
    """The attributes after some have moved. One that merely follows another is left to do so."""
    kept = (one for one in page.best.attributes if one.free or not page.rule.attribute(one.name).follows)
    return {one.name: int(one.level) for one in kept} | moved


def next_points(page, said):
    """The advice is typed in as locks and targets. Only if it names a larger budget may it need one."""
    extra, bought = int(said[1] or 5), page.levels_in(said[2])
    if " more" in said[2]:
        return
    attributes = unmoved(page, {name: level for name, level in bought.items() if not re.match(r"S\d", name)})
    for one in page.rule.attributes:
        if one.follows and one.id in attributes and one.id not in bought:
            attributes[one.id] += attributes[one.follows] - page.best.levels[one.follows]
    rows = []
    for row, skill in zip(page.link["skill"], page.best.skills, strict=True):
        attribute = page.rule.attribute(skill.wish.attribute).id
        rise = attributes.get(attribute, page.best.levels[attribute]) - page.best.levels[attribute]
        level = bought.get(skill.wish.name, skill.level + rise * page.rule.adds_attribute)
        wanted = page.rule.level_text(level) if skill.trained or skill.wish.name in bought else ""
        rows.append(re.sub(r":[^:*]*\*", f":{wanted}*", row))
    condition = page.said(f"budget itself rises to {NUMBER}")
    budget = int(value(condition[1])) if condition else page.budget
    after = page.locking(attributes, skill=rows, goal="cheapest", budget=budget)
    assert not after.said("cannot be built")
    assert after.success == said[3]
    spent = page.best.charged if page.settings.goal == "cheapest" else page.result.request.budget
    assert after.best.charged <= spent + extra
    assert bool(condition) == bool(
        page.locking(attributes, skill=rows, goal="cheapest").said("cannot be built")
    )


def larger_budget(page, _said):
    """What 5 more points, or the number that is named, give when they are typed into the budget."""
    if page.settings.goal != "best":
        return
    claims = {page.budget + 5: page.success}
    if step := page.said(f"(?:With (\\d+)[^,]*,|should) buy .*, for {PERCENT} success"):
        claims[page.budget + int(step[1] or 5)] = step[2]
    for success, budget in re.findall(f"{PERCENT} with {NUMBER}", page.text.partition("Starting over")[2]):
        claims[int(value(budget))] = success
    assert {budget: page.typing(budget=budget).success for budget in claims} == claims


def chart_titles(page):
    request, found = page.result.request, page.result.plan
    if curve := charts.budget_chart(page.settings, request, found):
        for success, budget in re.findall(f"{PERCENT} at {NUMBER}", curve.title):
            assert page.typing(goal="best", budget=int(value(budget))).success == success
    flatness = charts.profile_chart(page.settings, request, found)
    if flatness and (levels := page.levels_in(flatness.title)):
        other = page.locking(levels)
        if more := re.search(f"costs (?:only )?(?:no|{NUMBER}\\D+?) more", flatness.title):
            assert other.best.charged - page.best.charged == value(more[1] or "0")
        else:
            success = re.search(PERCENT, flatness.title)
            assert other.success == (success[1] if success else page.success)


CLAIMS = {
    f"{NUMBER} (?:skill )?(?:points?|BP|Karma|XP) (?:is|are) missing": points_missing,
    f"(?:The targets need|least budget that will do is) {NUMBER}": points_needed,
    f"attributes need at least {NUMBER} [^:]*: {NUMBER} attribute": attribute_points_needed,
    rf"{NUMBER} of the [\d,.]+ (attribute|skill|points|BP|Karma|XP)": left_over,
    f"“(S\\d+)” {NUMBER}(?=[,.])": dearest_target,
    r"(One level below \S+|No floor at all|Going below \S+) would (save|reach) (\S*[\d%])( attribute)?": lower_floor,
    r"(?:just as \w+ with|, or with|such as one with) (.*?)(?=, or with|\.)": tie,
    f"(?:With (\\d+)[^,]*,|should) buy (.*), for {PERCENT} success": next_points,
    "The next 5": larger_budget,
}


def random_link(game, seed):
    draw, rule = random.Random(seed), rule_of(game)
    goal = ("cheapest", "best")[seed % 2]
    request = random_request(game, seed, skills=draw.choice([2, 4, 7]), attributes=3, goal=goal)
    rows = [
        f"S{wish.name}:{wish.attribute}/{wish.kind.id}:{wish.target_text(rule)}*{wish.importance}"
        for wish in request.wishes
    ]
    budget = min(request.own_budget, 800) // draw.choice([1, 1, 3])
    link = {"system": game, "goal": goal, "skill": rows, "budget": budget, "floor": request.floor}
    if rule.attribute_pool:
        link["attribute-pool"] = round(rule.attribute_pool * draw.choice([0.1, 0.3, 1, 1]))
    return link


def example_links(game):
    rule = rule_of(game)
    rows = [
        f"S{number}:{row.partition(':')[2]}" + ("" if "*" in row else "*1")
        for number, row in enumerate(rule.examples[0].skills)
    ]
    return [
        {"system": game, "goal": goal, "skill": rows, "budget": int(rule.budget * share), "floor": floor}
        for goal in ("cheapest", "best")
        for share, floor in ((1, rule.floor), (0.5, rule.floor), (0.4, min(rule.floor, rule.base)))
    ]


def test_every_game_is_tried():
    assert set(BOOKS) == {game for game in GAMES if rule_of(game).skills}


@pytest.mark.slow
@pytest.mark.parametrize("game", BOOKS)
def test_thresholds_for_attributes_and_skills(game):
    checked = Counter()
    for link in [*example_links(game), *(random_link(game, seed) for seed in range(24))]:
        page = Page(link)
        print(link, page.text)  # shown if a check fails
        for pattern, check in CLAIMS.items():
            for said in re.finditer(pattern, page.text):
                check(page, said)
                checked[check] += 1
        if isinstance(page.result, BuildAnswer):
            chart_titles(page)
    expected = set(CLAIMS.values()) - {attribute_points_needed, lower_floor, tie}
    assert expected <= set(checked)
    assert checked[attribute_points_needed] or game != "heavy-gear"
    assert checked[lower_floor] or rule_of(game).floor == 1


@pytest.mark.parametrize("game", [game for game in GAMES if rule_of(game).scores])
def test_thresholds_for_ability_scores(game):
    rule, draw, short = rule_of(game), random.Random(game), 0
    for _ in range(12):
        minimums = {"pathfinder-2e": ["", 1, 1, 2], "coc-7e": ["", 40, 60, 80]}.get(game, ["", 12, 14, 15])
        wants = [f"{one.id}:{draw.randint(0, 5)}:{draw.choice(minimums)}" for one in rule.attributes]
        origin = draw.choice(rule.scores.origins).id
        budget = min(int(rule.budget * draw.choice([0.5, 1, 4])), 1000)
        page = Page({"system": game, "goal": "best", "ability": wants, "origin": origin, "budget": budget})
        if said := page.said(
            f"minimums need {NUMBER} {rule.currency}?, and the budget is \\d+: {NUMBER} missing"
        ):
            assert value(said[1]) == budget + value(said[2])
            points_needed(page, said)
            short += 1
        elif not page.said(NOT_MET):
            said = page.said("Buy (.*?), then add") or page.said(r"array is (.*?)\.")
            bought = {name.lower(): score for name, score in page.levels_in(said[1]).items()}
            priced, spent = page.typing(goal="price", **bought), page.said(f"{NUMBER} of {budget:,}")[1]
            assert priced.said(f"costs {spent} {rule.currency}")
            assert not priced.said("Not legal|over the budget")
            if left := page.said(f"Left over. {NUMBER}"):
                less = page.typing(budget=budget - int(value(left[1])))
                assert less.said(r"array is .*?\.")[0] == page.said(r"array is .*?\.")[0]
    assert short
