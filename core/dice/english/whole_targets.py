"""Whole targets for whole-number rolls: “4d12 < 21.144” is said as “4d12 < 22”, which means the same."""

import math
from dataclasses import replace

import numpy as np

from core.dice.arithmetic import snap
from core.dice.nodes import Assign, Block, Call, Choice, Name, Node, Number, Pool, is_test

# How to round the number on the right of each sign, and the sign with its sides exchanged.
_ROUNDING = {"<": math.ceil, ">=": math.ceil, "<=": math.floor, ">": math.floor}
_MIRRORED = {"<": ">", ">=": "<=", "<=": ">=", ">": "<"}
_ALWAYS_WHOLE = ("floor", "ceil", "round")
_KEEPS_WHOLE = ("+", "-", "*", "min", "max", "abs", "negative", "positive")


def with_whole_targets(node: Node, whole_names: frozenset[str] = frozenset()) -> Node:
    """`whole_names` are those that are known to hold whole numbers."""
    match node:
        case Call(sign, (roll, Number(target))) if sign in _ROUNDING and _is_whole(roll, whole_names):
            return replace(node, arguments=(roll, _rounded(sign, target)))
        case Call(sign, (Number(target), roll)) if sign in _ROUNDING and _is_whole(roll, whole_names):
            return replace(node, arguments=(_rounded(_MIRRORED[sign], target), roll))
        case Call():
            return replace(
                node, arguments=tuple(with_whole_targets(each, whole_names) for each in node.arguments)
            )
        case Choice():
            selector, *branches = (
                with_whole_targets(each, whole_names) for each in (node.selector, *node.branches)
            )
            return replace(node, selector=selector, branches=tuple(branches))
        case Block():
            return _block(node, whole_names)
    return node


def _block(block: Block, whole_names: frozenset[str]) -> Block:
    statements = []
    for statement in block.statements:
        if not isinstance(statement, Assign):
            return block  # a loop may change any name
        statements.append(replace(statement, value=with_whole_targets(statement.value, whole_names)))
        name = {statement.name}
        whole_names = whole_names | name if _is_whole(statement.value, whole_names) else whole_names - name
    return Block(tuple(statements), with_whole_targets(block.result, whole_names))


def _rounded(sign: str, target: float) -> Number:
    return Number(float(_ROUNDING[sign](snap(np.array([target]))[0])))


def _is_whole(node: Node, whole_names: frozenset[str]) -> bool:
    """False if in doubt."""
    match node:
        case Number(value):
            return float(value).is_integer()
        case Name():
            return node.name in whole_names
        case Pool(form="sides"):
            return True
        case Pool(form="faces" | "repeated" | "unlike"):
            return all(_is_whole(part, whole_names) for part in node.parts)
        case Call(operator, arguments) if operator in _KEEPS_WHOLE:
            return all(_is_whole(each, whole_names) for each in arguments)
        case Call(operator) if operator in _ALWAYS_WHOLE:
            return True
    return is_test(node)
