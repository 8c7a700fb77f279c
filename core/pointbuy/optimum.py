"""The one best build, exactly, without the tables for every budget and level that `Optimizer` fills.

Put prices in place of the budget and the caps on skills, and each skill simply takes its best rank. That build's
worth is a bound on the real one's, and every other choice falls short of it by some *regret*. So only choices
of little regret are searched: a build that comes within a gap of the bound proves that none beyond the gap is better.
"""

from collections import defaultdict
from functools import cache
from math import floor, inf
from typing import Any

from core.arrays import FloatArray
from core.pointbuy.levels import Levels
from core.pointbuy.optimizer import Optimizer
from core.pointbuy.pricing import priced
from core.pointbuy.problem import ROUNDING, STEPS_PER_POINT, Problem, Skills, Solution

_MOST_STEPS = 20_000  # past this, and one for each skill and point, filling the tables is quicker
_WIDENINGS = 12  # each doubles the gap

Trail = tuple[Any, ...]  # the trail so far and then one more choice, or empty
Menu = list[tuple[float, int, tuple[list[int], Trail]]]  # regret, use, and ranks with changes to them


class _LooseBoundError(Exception):
    """Too many builds come near the bound."""


def optimum(problem: Problem, budget: float | None = None) -> Solution | None:
    """The cheapest build or, given a budget, the most successful; None if the goal cannot be met."""
    try:
        return _Search(problem, budget).best()
    except _LooseBoundError:
        return next(iter(Optimizer(problem, budget).ranked()), None)


class _Search:
    def __init__(self, problem: Problem, budget: float | None) -> None:
        self.problem, self.budget = problem, budget
        self.skills = skills = Skills(problem, budget)
        unpriced: tuple[FloatArray, float, dict[int, float]] = skills.value, 0, {}
        self.worth, self.price, self.cap_prices = unpriced if budget is None else priced(skills, budget)
        self.best_worth = self.worth.max(axis=0)
        self.levels = Levels(
            problem,
            problem.pool(budget),
            problem.attribute_penalty(budget) + self.price * problem.attributes_charged,
            dict(zip(skills.owners, skills.sums(self.best_worth).tolist(), strict=True)),
        )
        # The points left sit above the other limits, where they may go negative until a refund.
        self.step = 0 if budget is None else self.levels.next_field
        self.steps = 0

    def best(self) -> Solution | None:
        levels = self.levels
        if (bound := levels.best(levels.start, levels.room)[0]) == -inf:
            return None
        unhindered = None if self.price or self.cap_prices else self.skills.solution(levels.best_way())
        if unhindered and self._is_legal(unhindered):
            return unhindered
        # Any first gap is exact. The more skills there are, the nearer the bound they can come.
        point = self.price or (1 if self.budget is None else 1e-4)
        gap = point * 10 / max(len(self.best_worth), 1)
        for _ in range(_WIDENINGS):
            shortfall, trail = self._nearest(bound, gap + ROUNDING)
            if shortfall <= gap + ROUNDING:
                return self._solution(trail)
            gap = min(shortfall, 2 * gap)
        raise _LooseBoundError

    def _is_legal(self, solution: Solution) -> bool:
        problem = self.problem
        charged = solution.points if problem.attributes_charged else solution.skill_points
        if self.budget is not None and charged > self.budget:
            return False
        if not problem.cap_limits:
            return True
        used = []
        for branch, level, ranks in zip(problem.branches, solution.levels, solution.ranks, strict=True):
            used.append(branch.caps[level].tolist())
            if ranks:
                used += map(branch.skill_caps.tolist().__getitem__, ranks)
        return all(sum(uses) <= limit for limit, *uses in zip(problem.cap_limits, *used, strict=True))

    def _count(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS + len(self.best_worth) * (self.budget or 0):
            raise _LooseBoundError

    def _nearest(self, bound: float, gap: float) -> tuple[float, Trail]:
        """The best build whose regrets add up to at most `gap`, and how far it falls short of the bound."""
        levels, tops, besides_budget = self.levels, self.levels.tops, self.levels.next_field - 1
        menu = cache(lambda index, level: self._menu(index, level, gap))
        charge = self.step * self.problem.attributes_charged
        reached: dict[int, dict[int, tuple[float, Trail]]] = defaultdict(dict)
        reached[levels.start][levels.room + floor((self.budget or 0) * STEPS_PER_POINT) * self.step] = (0, ())
        for node in range(levels.start, 0, -1):
            index, choices = levels.nodes[node]
            for use, worth, after, level, cost in choices if reached[node] else ():
                paid = use + int(cost * STEPS_PER_POINT) * charge
                onward, known = reached[after], levels.known[after]
                steps = len(reached[node])
                for room, (so_far, trail) in reached[node].items():
                    if (room := room - paid) & tops != tops:
                        continue
                    rest = known.get(room & besides_budget) or levels.best(after, room & besides_budget)
                    so_far += worth
                    if (slack := so_far + rest[0] - bound + gap) < 0:
                        continue
                    for regret, used, ranks in menu(index, level):
                        if regret > slack:
                            break
                        steps += 1
                        left = room - used
                        if left & tops == tops and (left not in onward or so_far - regret > onward[left][0]):
                            onward[left] = so_far - regret, (trail, index, level, ranks)
                self._count(steps)
        ends = (
            (bound - worth + self._unused(room), trail)
            for room, (worth, trail) in reached[0].items()
            if room >= 0
        )
        return min(ends, key=lambda end: end[0], default=(inf, ()))

    def _unused(self, room: int) -> float:
        """The price of what a build leaves, which the bound counts as gained."""
        caps = sum([price * self.levels.cap_left(room, cap) for cap, price in self.cap_prices.items()])
        return caps + self.price * (room // self.levels.next_field) / STEPS_PER_POINT

    def _menu(self, index: int, level: int, gap: float) -> Menu:
        """For each use of the limits, the ranks of least regret, if that is within the gap. The least comes first."""
        span, room, tops = self.skills.spans[index], self.levels.room, self.levels.tops
        caps = list(map(self.levels.packed, self.problem.branches[index].skill_caps.tolist()))
        regrets = (self.best_worth[span, level] - self.worth[:, span, level]).T
        near = (regrets <= gap).nonzero()
        costs = self.skills.cost[:, span, level].T[near] * STEPS_PER_POINT
        choices: list[list[tuple[float, int, int]]] = [[] for _ in regrets]
        for skill, rank, regret, cost in zip(
            *(one.tolist() for one in (*near, regrets[near], costs)), strict=True
        ):
            choices[skill].append((regret, caps[rank] + int(cost) * self.step, rank))
        ranks = [own[0][2] for own in choices]
        ways: dict[int, tuple[float, Trail]] = {sum(own[0][1] for own in choices if len(own) == 1): (0, ())}
        for skill, own in enumerate(choices):
            if len(own) == 1:
                continue
            self._count(len(ways) * len(own))
            before, ways = ways, {}
            for regret, use, rank in own:
                for used, (so_far, trail) in before.items():
                    so_far, used = so_far + regret, used + use
                    if (
                        so_far <= gap
                        and (room - used) & tops == tops
                        and (used not in ways or so_far < ways[used][0])
                    ):
                        ways[used] = so_far, (trail, skill, rank)
        return sorted([(regret, used, (ranks, trail)) for used, (regret, trail) in ways.items()])

    def _solution(self, trail: Trail) -> Solution:
        levels, ranks = [0] * len(self.problem.branches), [0] * sum(self.skills.counts)
        while trail:
            trail, index, level, (usual, changes) = trail
            span = self.skills.spans[index]
            levels[index], ranks[span] = level, usual
            while changes:
                changes, skill, rank = changes
                ranks[span.start + skill] = rank
        return self.skills.solution(levels, ranks)
