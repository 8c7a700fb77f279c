"""The point-buy problem as an integer programme for SciPy: the optimizer's peer, and its oracle in tests."""

from collections import defaultdict
from collections.abc import Callable, Hashable

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from core.pointbuy.problem import Branch, Problem

_SCALE = 1e4  # keeps differences in success above the solver's tolerances


class Programme:
    """One binary for each attribute level, and one for each skill, level and rank that is worth buying."""

    def __init__(self, problem: Problem, budget: float | None) -> None:
        self.problem, self.budget = problem, budget
        self.objective: list[float] = []
        self.rows: dict[Hashable, dict[int, float]] = defaultdict(dict)
        self.bounds: dict[Hashable, tuple[float, float]] = defaultdict(lambda: (0, 0))
        self.bounds |= {("cap", cap): (-np.inf, limit) for cap, limit in enumerate(problem.cap_limits)}
        self.bounds["budget"] = (-np.inf, np.inf if budget is None else budget)
        self.bounds["pool"] = (-np.inf, problem.attribute_pool)
        for index, branch in enumerate(problem.branches):
            self._add_levels(index, branch)
            self._add_ranks(index, branch)

    def _variable(self, charged: float, success: float, caps: list[int], rows: dict[Hashable, float]) -> None:
        uses = rows | {"budget": charged} | {("cap", cap): count for cap, count in enumerate(caps)}
        for row, weight in uses.items():
            if weight:
                self.rows[row][len(self.objective)] = weight
        self.objective.append(charged if self.budget is None else -_SCALE * success)

    def _add_levels(self, index: int, branch: Branch) -> None:
        self.bounds["one level", index] = (1, 1)
        followers = [other for other, one in enumerate(self.problem.branches) if one.cost.ndim == 2]
        for *lead, level in np.argwhere(branch.cost < np.inf).tolist():
            cost = branch.cost.item(*lead, level)
            rows: dict[Hashable, float] = {("one level", index): 1, "pool": cost}
            rows |= {("one rank", index, skill, level): -1 for skill in range(len(branch.skill_cost))}
            if lead:
                rows["follows", index, lead[0]] = 1
            elif index == self.problem.leader:
                rows |= {("follows", other, level): -1 for other in followers}
            self._variable(cost * self.problem.attributes_charged, 0, branch.caps[level].tolist(), rows)

    def _add_ranks(self, index: int, branch: Branch) -> None:
        cost, success, caps = branch.skill_cost, branch.skill_success, branch.skill_caps
        pointless = (cost[..., 1:] >= cost[..., :-1]) & (caps[1:] >= caps[:-1]).all(axis=1)
        if self.budget is not None:
            pointless &= success[..., 1:] <= success[..., :-1]
        useful = cost < np.inf
        useful[..., 1:] &= ~pointless
        for skill, level, rank in np.argwhere(useful).tolist():
            at, row = (skill, level, rank), ("one rank", index, skill, level)
            self._variable(cost.item(at), success.item(at), caps[rank].tolist(), {row: 1})

    def solver(self) -> Callable[[], float | None]:
        """A function that only solves: it gives the least points or the best success, or None if infeasible."""
        cells = [(row, *cell) for row, cells in enumerate(self.rows.values()) for cell in cells.items()]
        rows, columns, weights = zip(*cells, strict=True)
        matrix = coo_array((weights, (rows, columns)), shape=(len(self.rows), len(self.objective))).tocsr()
        low, high = np.array([self.bounds[row] for row in self.rows]).T
        constraints, objective = LinearConstraint(matrix, low, high), np.array(self.objective)

        def solve() -> float | None:
            result = milp(
                objective,
                constraints=constraints,
                integrality=[1],
                bounds=Bounds(0, 1),
                options={"mip_rel_gap": 0},
            )
            if result.fun is None:
                return None
            return float(result.fun if self.budget is None else -result.fun / _SCALE)

        return solve
