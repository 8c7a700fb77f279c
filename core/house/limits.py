"""The limits on a house rule that can be checked without rolling anything."""

import re
from collections.abc import Mapping, Sequence, Sized
from typing import Any

from core.dice import parse
from core.house.faults import RuleError
from core.house.topics import OTHER_TOPICS, TOPICS, house_topic, rules_of
from core.rules.base import Trait
from core.rules.games import Game

# The dice engine's count for reading and trying a whole file, and what each of its characters adds.
NEW_FILE_WORK = 175_000_000
# A file from a link or an upload gets far more, so that a change in how work is counted cannot refuse one
# that was once accepted. tests/frozen holds files at the released limit.
STORED_FILE_WORK = 2 * NEW_FILE_WORK
# What may be spent on reading or drawing a draft ahead of its trial.
UNTRIED_WORK = NEW_FILE_WORK // 4
FILE_CHARACTER_WORK = 400
MOST_VARIANTS = 6
LARGEST_TRAIT = 1000
LONGEST_LABEL = 60
_MOST_NAMED_VALUES = 201
_TRAIT_NAME = re.compile(r"[a-z][a-z0-9_]{0,23}")

# A trait is a link parameter under its own name, and a setting of that name gives way to it. These cannot,
# since they choose the rule or pass between pages. Never add to them: that would refuse stored rules.
TAKEN_NAMES = frozenset({"house", "system", "variant", "units", "compare", "tab", "readings", "name", "rule"})
TAKEN_PREFIXES = ("foe_", "all_", "utm_")


def _listed(items: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def check_size(document: Mapping[str, Any]) -> None:
    """Comes before validation, which rolls some of a rule's dice."""
    for topic in OTHER_TOPICS:
        if document.get(topic):
            raise RuleError(f"A house rule can be for {_listed(TOPICS, 'and')} only", topic)
    for topic in TOPICS:
        if isinstance(rules := document.get(topic), dict):
            raise RuleError(f"Write [[{topic}]], with two pairs of brackets", topic)
        if isinstance(rules, list) and len(rules) > MOST_VARIANTS:
            raise RuleError(f"A file can have at most {MOST_VARIANTS} rules for a topic", topic)
        if isinstance(rules, list):
            house_topic(topic).check_size(rules)


def check_limits(game: Game) -> None:
    if not any(rules_of(game)):
        raise RuleError(f"It has no {_listed([f'[[{topic}]]' for topic in TOPICS], 'or')} rule")
    for key, rule in rules_of(game):
        topic = house_topic(rule.topic)
        if len(rule.name) > LONGEST_LABEL:
            raise RuleError(f"This can be at most {LONGEST_LABEL} characters long", f"{key}.name")
        for name, trait in topic.traits_of(rule).items():
            if fault := name_fault(name) or _range_fault(trait):
                raise RuleError(f"The trait “{name[:40]}” {fault}", key)
        for name, text in topic.formulas_of(rule).items():
            if parse(text).gives_label and not topic.field(name).names_outcomes:
                raise RuleError(
                    "This gives words in quotes, where a number is needed",
                    f"{key}.{name}",
                    text,
                    text.find('"') if '"' in text else 0,
                )
        topic.check_limits(rule, key)


def check_counts(key: str, most: Mapping[str, tuple[Sized, int]]) -> None:
    """`most` has the entries of each of a rule's lists or texts, by its key, and how many it may have."""
    for name, (held, limit) in most.items():
        if len(held) > limit:
            counted = "characters" if isinstance(held, str) else "entries"
            raise RuleError(f"This can have at most {limit} {counted}", f"{key}.{name}")


def name_fault(name: str) -> str:
    if not _TRAIT_NAME.fullmatch(name):
        return "needs a short name of its own, in small letters, digits and underscores, such as hp"
    if name in TAKEN_NAMES or name.startswith(TAKEN_PREFIXES):
        return f"has a name that links already use. Call it something else, such as my_{name}"
    return ""


def _range_fault(trait: Trait) -> str:
    if max(-trait.min, trait.max) > LARGEST_TRAIT:
        return f"must stay between −{LARGEST_TRAIT:,} and {LARGEST_TRAIT:,}"
    if not trait.label.strip() or max(map(len, (trait.label, *trait.names.values()))) > LONGEST_LABEL:
        return f"needs a label, and no label or value's name can be over {LONGEST_LABEL} characters"
    if len(trait.names) > _MOST_NAMED_VALUES:
        return f"can name {_MOST_NAMED_VALUES} values at most"
    return ""
