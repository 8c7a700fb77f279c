"""The parts of a roll that have no dice: arithmetic on whole columns at once."""

from collections.abc import Sequence

import numpy as np

from .arithmetic import apply, is_true
from .batch import Environment
from .errors import RollError
from .grouping import TOLERANCE, Floats, Ints
from .limits import STEP_WORK, WorkMeter
from .nodes import Assign, Block, Call, Choice, Label, Name, Node, Number
from .tails import tail_values


def branch_taken(choice: Choice, selector: Floats) -> Ints:
    """The index of the branch that each value of the selector picks."""
    if not choice.keys:
        return (~is_true(selector)).astype(np.intp)
    taken = np.searchsorted(choice.keys, selector + TOLERANCE, "right") - 1
    if (taken < 0).any():
        raise RollError(
            f"This looks up {np.nanmin(selector):g}, but the table starts at {choice.keys[0]:g}. Add a lower row.",
            choice.start,
        )
    return taken


class Calculator:
    """Evaluates nodes without dice. A named outcome is represented by its index in the roll's `labels`."""

    def __init__(self, labels: Sequence[str], work: WorkMeter) -> None:
        self._codes = {label.casefold(): float(code) for code, label in enumerate(labels)}
        self.work = work

    def compute(self, node: Node, env: Environment) -> Floats:
        if isinstance(node, Name):
            return env.columns[node.key]
        # One operation on one column costs far less than the STEP_WORK that `spend` adds.
        self.work.spend(env.size / 2 + 500 - STEP_WORK)
        match node:
            case Number():
                return np.full(env.size, node.value)
            case Label():
                return np.full(env.size, self._codes[node.text.casefold()])
            case Call():
                return self._calculate(node, env)
            case Choice():
                return self._choose(node, env)
        assert isinstance(node, Block)
        for step in node.steps:
            assert isinstance(step.statement, Assign)
            value = self.compute(step.statement.value, env)
            env = Environment(env.size, {**env.columns, step.statement.name: value})
        return self.compute(node.result, env)

    def _calculate(self, call: Call, env: Environment) -> Floats:
        self.work.check_memory(env.size * len(call.arguments))
        result = apply(call.operator, [self.compute(each, env) for each in call.arguments], call.at)
        # NaN here is infinity minus infinity, which takes two operands that read an exploding roll's name.
        if sum(bool(each.reads) for each in call.arguments) > 1 and (undefined := np.isnan(result)).any():
            result[undefined] = tail_values(env, call.reads, result, result, undefined, self.work)
        return result

    def _choose(self, choice: Choice, env: Environment) -> Floats:
        if isinstance(choice.selector, Number) and env.size:
            # A constant selector takes the same branch in every row.
            only = branch_taken(choice, np.array([choice.selector.value]))[0]
            return self.compute(choice.branches[only], env)
        taken = branch_taken(choice, self.compute(choice.selector, env))
        result = np.array([each.value if isinstance(each, Number) else 0.0 for each in choice.branches])[
            taken
        ]
        for number in np.bincount(taken).nonzero()[0]:
            branch = choice.branches[number]
            if not isinstance(branch, Number):
                rows = (taken == number).nonzero()[0]
                result[rows] = self.compute(branch, env.take(rows, branch.reads))
        return result
