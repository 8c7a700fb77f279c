"""The best levels for the attributes within their pool and the caps, given what each level's skills are worth."""

from collections.abc import Sequence
from math import floor, inf
from operator import mul

from core.pointbuy.problem import STEPS_PER_POINT, Problem

# What is used or left of all the limits is one integer, with a field for the pool and one for each cap.
# In what is left, the top bit of each field is set until that limit is overdrawn.
_BITS = 24
_TOP = 1 << _BITS - 1

Level = tuple[int, float, int, int, float]  # what it uses, its worth, the next node, its index and its cost


class Levels:
    """A graph whose nodes are a branch and its levels. Each level leads to an earlier node, and 0 is the end.

    A follower has a node for each level of its leader. A point on attributes takes `penalty` from the worth.
    """

    def __init__(self, problem: Problem, pool: float, penalty: float, skills: dict[int, list[float]]) -> None:
        self._problem, self._penalty, self._skills, self._pooled = problem, penalty, skills, pool < inf
        self._fields = [1 << _BITS * cap for cap in range(1, len(problem.cap_limits) + 1)]
        self.tops = _TOP * (1 + sum(self._fields))
        self.next_field = 1 << _BITS * (len(self._fields) + 1)  # free for the caller
        self.nodes: list[tuple[int, list[Level]]] = [(-1, [])]
        family, least = problem.family, 0.0
        for index, branch in enumerate(problem.branches):
            if index not in family:
                least += self._add(index, branch.cost.tolist(), [len(self.nodes) - 1] * len(branch.caps))
        if family:
            least += self._add_family(*family)
        self.start = len(self.nodes) - 1
        spare = floor(max(pool - least, -1) * STEPS_PER_POINT) if self._pooled else 0
        self.room = self.tops + self.packed(problem.cap_limits) + spare
        self.known: list[dict[int, tuple[float, Level | None]]] = [{} for _ in self.nodes]

    def packed(self, caps: Sequence[int]) -> int:
        return sum(map(mul, caps, self._fields))

    def cap_left(self, room: int, cap: int) -> int:
        return room // self._fields[cap] % _TOP

    def _add(self, index: int, costs: list[float], nexts: list[int], least: float | None = None) -> float:
        """Add a node. It draws on the pool by what it costs above the `least`, which is returned."""
        least = min(costs) if least is None else least
        skills, steps, penalty = self._skills.get(index), STEPS_PER_POINT * self._pooled, self._penalty
        caps = list(map(self.packed, self._problem.branches[index].caps.tolist())) if self._fields else None
        levels = []
        for at, cost in enumerate(costs):
            if (worth := (skills[at] if skills else 0) - penalty * cost) > -inf:
                use = int((cost - least) * steps) + (caps[at] if caps else 0)
                levels.append((use, worth, nexts[at], at, cost))
        self.nodes.append((index, levels))
        return least

    def _add_family(self, leader: int, *followers: int) -> float:
        branches, least = self._problem.branches, 0.0
        heads = [len(self.nodes) - 1] * len(branches[leader].cost)
        for index in followers:
            least += (lowest := float(branches[index].cost.min()))
            for lead, costs in enumerate(branches[index].cost.tolist()):
                self._add(index, costs, [heads[lead]] * len(costs), lowest)
                heads[lead] = len(self.nodes) - 1
        return least + self._add(leader, branches[leader].cost.tolist(), heads)

    def best(self, node: int, room: int) -> tuple[float, Level | None]:
        """The most that can be had from a node on, and the level to take there. It is then `known`."""
        most, choice, tops, known = -inf if node else 0, None, self.tops, self.known
        for level in self.nodes[node][1]:
            use, worth, after, _, _ = level
            if (left := room - use) & tops == tops:
                if after:
                    worth += (known[after].get(left) or self.best(after, left))[0]
                if worth > most:
                    most, choice = worth, level
        known[node][room] = found = most, choice
        return found

    def best_way(self) -> list[int]:
        """The level of each branch, once `best` has found a way from the start."""
        levels, node, room = [0] * len(self._problem.branches), self.start, self.room
        while node and (level := self.known[node][room][1]):
            use, _, after, levels[self.nodes[node][0]], _ = level
            node, room = after, room - use
        return levels
