"""The prices, in success, at which a build would choose to use about its budget and its caps on skills.

Each price gives a bound on the best success, and the best price gives the least. A poor one only slows the search.
"""

import numpy as np

from core.arrays import FloatArray
from core.pointbuy.problem import Skills

# Prices are tried in rounds, each between the neighbours of the last round's best. The first are shares of
# the most that an average unit could buy.
_FIRST_PRICES = np.append(0, np.geomspace(1 / 300, 3, 7))
_NARROWINGS = [np.geomspace(1 / span, span, 8) for span in (2.4, 1.24, 1.06)]
_FIRST_POOL_PRICES = np.append(0, np.geomspace(1 / 30, 30, 15))
_POOL_NARROWINGS = [np.geomspace(1 / span, span, 16) for span in (3, 1.5, 1.12)]
_FEW_SKILLS = 30  # with fewer, the last round takes longer than it saves


class _Bound:
    """The most that a build is worth with the attributes' caps lifted, and a price on their pool."""

    def __init__(self, skills: Skills, budget: float) -> None:
        self.skills, self.budget, problem = skills, budget, skills.problem
        self.scale = 1 / max(abs(budget), 1)
        self.cost = cost = np.full((len(problem.branches), skills.cost.shape[2]), np.inf)
        for row, branch in zip(cost, problem.branches, strict=True):
            row[: len(branch.caps)] = branch.cost if branch.cost.ndim == 1 else 0
        self.allowed = np.where(cost < np.inf, 0, -np.inf)
        cost[cost == np.inf] = 0
        pool = problem.pool(budget)
        self.pool_shares = cost - pool / len(cost) if pool < np.inf else None
        self.pool_prices = self.scale * _FIRST_POOL_PRICES

    def least(
        self, worth: FloatArray, use: FloatArray, limit: float, scale: float, point_price: float | None
    ) -> float:
        """The best price for the budget or, given `point_price`, for a cap. The arrays are [rank, skill, level]."""
        price, tries = scale, _FIRST_PRICES
        for turn in range(len(_NARROWINGS) + (worth.shape[1] > _FEW_SKILLS)):
            prices = price * tries
            paid = worth[:, None] - prices[:, None, None] * use[:, None]
            bounds = self._bounds(paid, prices if point_price is None else np.full(len(prices), point_price))
            pool_at, at = divmod(int((bounds + prices * limit).argmin()), len(prices))
            if not (price := prices.item(at)) or turn == len(_NARROWINGS):
                break
            tries = _NARROWINGS[turn]
            if point_price is None and (pool_price := self.pool_prices.item(pool_at)):
                self.pool_prices = pool_price * _POOL_NARROWINGS[turn]
        return price

    def _bounds(self, skill_worth: FloatArray, prices: FloatArray) -> FloatArray:
        """The bound at [pool price, try], given the worth of [rank, try, skill, level] and the price of a point."""
        problem = self.skills.problem
        charge = prices[:, None, None] * problem.attributes_charged + problem.attribute_penalty(self.budget)
        worth = self.allowed - charge * self.cost
        worth[:, self.skills.owners] += self.skills.sums(skill_worth.max(axis=0))
        for index in problem.family[1:]:
            own = problem.branches[index].cost
            following = worth[:, index, None, : own.shape[1]] - charge * own
            worth[:, problem.leader, : len(own)] += following.max(axis=2)
            worth[:, index] = 0
        rent = 0 if self.pool_shares is None else self.pool_prices[:, None, None, None] * self.pool_shares
        bounds: FloatArray = (worth[None] - rent).max(axis=3).sum(axis=2)
        return bounds


def _cap_uses(skills: Skills) -> dict[int, FloatArray]:
    """The use at [rank, skill, any level] of each cap that skills alone use."""
    branches, found = skills.problem.branches, {}
    if skills.problem.cap_limits:
        by_attributes = np.concatenate([one.caps for one in branches]).sum(axis=0)
        uses = np.zeros((*skills.cost.shape[:2], len(by_attributes)))
        for branch, span in zip(branches, skills.spans, strict=True):
            uses[: len(branch.skill_caps), span] = branch.skill_caps[:, None]
        found = {cap: uses[..., cap, None] for cap, shared in enumerate(by_attributes.tolist()) if not shared}
    return found


def priced(skills: Skills, budget: float) -> tuple[FloatArray, float, dict[int, float]]:
    """The worth of [rank, skill, level] once it is paid for, the price of a point, and that of each scarce cap."""
    bound, uses = _Bound(skills, budget), _cap_uses(skills)
    cost = np.where(skills.cost < np.inf, skills.cost, 0)
    # Only a few skills can use a cap, so points are priced as if none did.
    price = bound.least(skills.value - sum(uses.values()), cost, budget, bound.scale, None)
    worth, cap_prices = skills.value - price * cost, {}
    for cap, use in uses.items():
        if cap_price := bound.least(
            worth, use, skills.problem.cap_limits[cap], 1 / max(len(cost[0]), 1), price
        ):
            worth, cap_prices[cap] = worth - cap_price * use, cap_price
    return worth, price, cap_prices
