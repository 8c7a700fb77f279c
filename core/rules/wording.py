"""A ruling: what a game master says aloud, from a template in the rule or else from its formula."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from core.dice import evaluate, parse
from core.dice.api import filled_in
from core.dice.english.short_phrase import ShortPhrase, short_phrase
from core.dice.english.whole_targets import with_whole_targets
from core.dice.nodes import Call, Number
from core.dice.notation import write
from core.rules.formula import check_names

# `{formula}`, which may hold a lookup's braces; `{+formula}` for a modifier; and `[condition:words]`.
_FIELD = re.compile(r"\{(\+?)((?:[^{}]|\{[^{}]*\})+)\}")
_CLAUSE = re.compile(r"\[([^\[\]:]+):([^\[\]]*)\]")
_GOALS = {
    ">=": "reach {}",
    ">": "beat {}",
    "<=": "get {} or less",
    "<": "get under {}",
    "=": "get exactly {}",
}
_LONGEST_SMALL_PRINT = 240
# Any other first word may be a game's own term, which keeps its capital.
_PLAIN_OPENING = re.compile(r"^(No|Roll|Damage|They|For|To|In)\b")


class Spoken(NamedTuple):
    words: str
    small_print: str = ""  # what the words leave unexplained


def check_template(template: str, known: Collection[str], phrases: Collection[str] = ()) -> None:
    """`phrases` are names that can only stand alone in braces. Raises ValueError."""
    for condition, _ in _CLAUSE.findall(template):
        check_names({"ruling": condition}, known)
        if parse(condition).tree.random or parse(condition).gives_label:
            raise ValueError("a condition in `ruling` must be a number that needs no dice")
    for sign, formula in _FIELD.findall(template):
        if sign or formula not in phrases:
            check_names({"ruling": formula}, known)


def addressed_to(names: str, words: str) -> str:
    """A ruling that holds for some of the party only.

    >>> addressed_to("Ann", "4d6 damage."), addressed_to("Wick", "No roll: they jump 8 ft.")
    ('For Ann: 4d6 damage.', 'For Wick, no roll: they jump 8 ft.')
    """
    if ":" not in words:
        return f"For {names}: {words}"
    return f"For {names}, {_PLAIN_OPENING.sub(lambda found: found[0].lower(), words)}"


def roll_words(roll: ShortPhrase) -> str:
    return f"{roll.phrase} (at least 0)" if roll.stops_at_zero else roll.phrase


def from_template(
    template: str, values: Mapping[str, float], phrases: Mapping[str, str] | None = None
) -> Spoken | None:
    """None if there is no template, or if one of its rolls has no short phrase.

    >>> from_template("Roll d20{+skill}[lucky:, and reroll a 1].", {"skill": -2, "lucky": 0}).words
    'Roll d20−2.'
    """
    said = []

    def field(found: re.Match[str]) -> str:
        sign, formula = found.groups()
        if phrases and not sign and formula in phrases:
            said.append(ShortPhrase(phrases[formula]))
            return phrases[formula]
        said.append(roll := short_phrase(formula, **values))
        if sign and roll.phrase == "0":
            return ""
        return roll.phrase if roll.phrase.startswith("−") else sign + roll_words(roll)

    kept = _CLAUSE.sub(lambda found: found[2] if evaluate(found[1], **values).mean else "", template)
    words = " ".join(_FIELD.sub(field, kept).split())
    if not words or not all(roll.phrase for roll in said):
        return None
    return Spoken(words, " ".join(dict.fromkeys(line for roll in said for line in roll.explanation)))


def from_sentences(sentences: Collection[str]) -> Spoken:
    """A roll that has no short phrase: its first sentence leads, and the rest follows if it is short."""
    first, stop, rest = " ".join(sentences).partition(". ")
    if len(rest) > _LONGEST_SMALL_PRINT:
        rest = "The rest of the roll is under “How this is computed”."
    return Spoken(first + stop.strip(), rest)


def from_test(formula: str, values: Mapping[str, float]) -> Spoken:
    """For a roll that succeeds or fails, or that gives a named outcome.

    >>> from_test("2d6 + skill >= difficulty", {"skill": 1, "difficulty": 8}).words
    'Roll 2d6+1 and reach 8.'
    """
    match with_whole_targets(filled_in(formula, values)):
        case Number(value):
            return Spoken(f"No roll: it {'succeeds' if value else 'fails'}.")
        case Call(sign, (dice, Number() as target)) if sign in _GOALS:
            if (roll := short_phrase(write(dice))).phrase:
                goal = _GOALS[sign].format(short_phrase(write(target)).phrase)
                return Spoken(f"Roll {roll_words(roll)} and {goal}.", " ".join(roll.explanation))
    whole = short_phrase(formula, **values)
    if whole.phrase:
        return Spoken(f"Roll for {roll_words(whole)}.", " ".join(whole.explanation))
    return from_sentences(whole.explanation)
