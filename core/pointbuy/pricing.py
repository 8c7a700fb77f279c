"""The price of a point, in success, at which a build would choose to spend about its budget."""

import numpy as np

from core.arrays import FloatArray
from core.pointbuy.problem import Skills

# Prices are tried in rounds, each between the neighbours of the last round's best. The first are shares of
# what an average point could buy at most.
_FIRST_PRICES = np.append(0, np.geomspace(1 / 300, 3, 7))
_NARROWINGS = (np.geomspace(1 / 2.4, 2.4, 8), np.geomspace(1 / 1.24, 1.24, 8))
_POOL_PRICES = np.append(0, np.geomspace(1 / 30, 30, 15))


def point_price(skills: Skills, budget: float) -> float:
    """About the price that gives the tightest bound on success, caps aside. A poor one only slows the search."""
    problem, scale = skills.problem, 1 / max(abs(budget), 1)
    skill_cost = np.where(skills.cost < np.inf, skills.cost, 0)[:, None]
    cost = np.full((len(problem.branches), skills.cost.shape[2]), np.inf)
    for row, branch in zip(cost, problem.branches, strict=True):
        row[: len(branch.caps)] = branch.cost if branch.cost.ndim == 1 else 0
    allowed = np.where(cost < np.inf, 0, -np.inf)
    cost[cost == np.inf] = 0
    pool = problem.pool(budget)
    # The attributes' pool gets a price too: [pool price, price, branch, level].
    rent = (cost - pool / len(cost)) * (scale * _POOL_PRICES[:, None, None, None]) if pool < np.inf else 0

    def best_of(prices: FloatArray) -> float:
        each = prices[:, None, None]
        charge = each * problem.attributes_charged
        worth = allowed - charge * cost
        worth[:, skills.owners] += skills.sums((skills.value[:, None] - each * skill_cost).max(axis=0))
        for index in problem.family[1:]:
            own = problem.branches[index].cost
            paid = (charge + problem.attribute_penalty(budget)) * own
            worth[:, problem.leader, : len(own)] += (worth[:, index, None, : own.shape[1]] - paid).max(axis=2)
            worth[:, index] = 0
        bounds = (worth - rent).max(axis=-1).sum(axis=-1) + prices * budget
        return prices.item(bounds.argmin() % len(prices))

    price = best_of(_FIRST_PRICES * scale)
    for narrowing in _NARROWINGS if price else ():
        price = best_of(price * narrowing)
    return price
