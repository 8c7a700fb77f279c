"""The point-buy optimizer against scipy.optimize.milp. Run `python -m benchmarks.pointbuy`.

Both start from the same tables of costs and chances, and find the best build for one budget. milp's matrix is built,
and its useless ranks removed, outside its time. "Every budget" is the slower search behind the page's charts, which
also finds the best success for each smaller budget. A number picks other seeds: `python -m benchmarks.pointbuy 100`.
"""

import random
import sys
from collections.abc import Iterable
from functools import partial
from math import isclose

from benchmarks.pointbuy_milp import Programme
from benchmarks.timing import uncached_ms
from core.pointbuy.odds import odds_of
from core.pointbuy.optimizer import Optimizer
from core.pointbuy.optimum import optimum
from core.pointbuy.problem import Problem
from core.pointbuy.request import Goal, Request
from core.pointbuy.tables import Tables
from core.pointbuy.wishes import Wish
from core.rules.games import Entry, entries, printed_games
from core.rules.pointbuy import PointBuyRule

Case = tuple[Goal, int, int, int]  # the goal, skills, points and how many problems
# milp takes seconds over a large problem.
CASES: tuple[Case, ...] = (
    ("best", 10, 200, 3),
    ("best", 40, 250, 3),
    ("best", 120, 500, 2),
    ("best", 200, 1000, 1),
    ("cheapest", 40, 400, 3),
    ("cheapest", 200, 1000, 3),
)
REPEATS = 3


def random_request(entry: Entry[PointBuyRule], goal: Goal, skills: int, budget: int, seed: int) -> Request:
    draw, rule, odds = random.Random(seed), entry.rule, odds_of(entry)
    assert odds
    wishes = []
    for number in range(skills):
        attribute = draw.choice(rule.attributes[:6])
        chance = draw.choice([0.25, 0.4, 0.5, 0.6]) if goal == "cheapest" else None
        kind = draw.choice(rule.kinds(attribute))
        wishes.append(Wish(str(number), attribute.id, kind, None, chance, draw.randint(1, 5)))
    carried = (rule.attribute_pool or 0) * rule.carries_over
    return Request(rule, odds, tuple(wishes), goal, rule.floor, own_budget=budget - carried)


def objective(problem: Problem, budget: float | None) -> float | None:
    """The optimum, as milp reports it."""
    if (best := optimum(problem, budget)) is None:
        return None
    if budget is not None:
        return best.success
    return best.points if problem.attributes_charged else best.skill_points


def every_budget(problem: Problem, budget: float) -> None:
    optimizer = Optimizer(problem, budget)
    optimizer.curve()
    optimizer.ranked()


def measure(request: Request) -> tuple[float, float, float]:
    """The ms for the optimizer, for every budget and for milp, once their answers agree."""
    problem, budget = Tables(request).problem, request.limit
    ours, peer = partial(objective, problem, budget), Programme(problem, budget).solver()
    value, expected = ours(), peer()
    if value is None or expected is None or not isclose(value, expected, abs_tol=1e-7):
        raise AssertionError(f"The optimizer found {value}, and milp {expected}.")
    curve = 0 if budget is None else uncached_ms(partial(every_budget, problem, budget), REPEATS)
    return uncached_ms(ours, REPEATS), curve, uncached_ms(peer, REPEATS)


def main(first_seed: int = 0, cases: Iterable[Case] = CASES) -> None:
    print("| Game | Goal | Skills | Points | Optimizer, ms | Every budget, ms | milp, ms | Ratio |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    games = [entry for entry in entries(printed_games(), PointBuyRule).values() if entry.rule.skills]
    for goal, skills, points, count in cases:
        for entry in games:
            seeds = range(first_seed, first_seed + count)
            runs = [measure(random_request(entry, goal, skills, points, seed)) for seed in seeds]
            ours, _, theirs = means = [sum(times) / count for times in zip(*runs, strict=True)]
            cells = " | ".join(f"{mean:.2f}" if mean else "" for mean in means)
            print(f"| {entry.name} | {goal} | {skills} | {points} | {cells} | {theirs / ours:.0f}x |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
