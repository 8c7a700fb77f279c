"""A house rule in words, which must stay true as the rule is edited."""

import re
from collections.abc import Mapping
from typing import Any

from core.house.limits import FORMULAS, HouseTopic

Table = dict[str, Any]

# Under either of these books, the summary is the fit's own sentence and not the user's words.
FITTED = "Fitted by Reality Check"
_RETUNED = "Adapted from a rule fitted by Reality Check"
_SAID = {
    "damage": "The damage is {}.",
    "check": "The check is {}.",
    "dead": "Dead if {}.",
    "dying": "Dying if {}.",
    "base": "The base is {}.",
    "lift": "Lift {}.",
    "overhead": "Lift {} overhead.",
    "carry": "Carry {}.",
    "drag": "Drag {}.",
    "roll": "Roll {}.",
}
_NOT_IN_A_SENTENCE = {"summary", "source", "victim", "contest", "scores"}
# Dice with a modifier are no figure, since the sentence says more about them than their name.
_FIGURE = re.compile(r"(?<![\w^])(\d*d\d++|\d++(?:[.,]\d++)*+)(?![\w!])")


def adapted(origin: str) -> Table:
    return {"book": f"Adapted from {origin}", "checked": "house"}


def in_words(topic: HouseTopic, rule: Mapping[str, Any]) -> str:
    """A summary that is always true, because it only quotes the formulas."""
    said = [
        _SAID[key].format(" ".join(str(rule[key]).split()))
        for key in FORMULAS[topic]
        if key in _SAID and rule.get(key)
    ]
    measured = "Height is" if topic == "falling" else "Weights are"
    return " ".join([*said, f"{measured} in {rule['unit']}."] if "unit" in rule else said)


def after_edit(before: Table, after: Table) -> Table:
    """The edited rule. A fitted sentence takes on a changed number or dice, and any deeper change drops it."""
    source, sentence = after.get("source"), after.get("summary")
    if after == before or not isinstance(source, dict) or source.get("book") not in (FITTED, _RETUNED):
        return after
    if sentence == before.get("summary", sentence):
        if isinstance(sentence, str) and (sentence := _retold(sentence, before, after)):
            return after | {"summary": sentence, "source": {"book": _RETUNED, "checked": "house"}}
        after = after | {"summary": ""}
    return after | {"source": adapted("a fitted rule")}


def _retold(sentence: str, before: Table, after: Table) -> str:
    """The sentence with its figures changed, or nothing unless each has just one place in it and in the rule."""
    others = (before.keys() | after.keys()) - _SAID.keys() - _NOT_IN_A_SENTENCE
    old, new = (_FIGURE.split(";".join(str(rule.get(key)) for key in _SAID)) for rule in (before, after))
    if old[::2] != new[::2] or any(before.get(key) != after.get(key) for key in others):
        return ""
    changes = {was: now for was, now in zip(old[1::2], new[1::2], strict=True) if was != now}
    if any(old.count(figure) != 1 or _FIGURE.findall(sentence).count(figure) != 1 for figure in changes):
        return ""
    return _FIGURE.sub(lambda figure: changes.get(figure[0], figure[0]), sentence)
