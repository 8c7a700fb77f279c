"""A falling rule in words to read aloud."""

import re

from core.dice.english.read_aloud import Narrator, figure, in_order
from core.dice.nodes import ONE, ZERO, Call, Name, Node, Number, is_test
from core.house.stored_summaries import DICE, FORMULA, NUMBER, quoted_rolls
from core.house.summaries import ROLL_MUST_BE, as_yours, full_text, roll_and_get, say_when, tree_of
from core.house.topics import Table
from core.rules.falling import FallingRule

_FALLEN = {
    "m": ("metre fallen", "metres fallen"),
    "ft": ("foot fallen", "feet fallen"),
    "yd": ("yard fallen", "yards fallen"),
}
_FALL_CONDITIONS = {
    "hard": "you land on hard ground",
    "grass": "you land on grass",
    "soft": "you land on soft ground",
    "water": "you land in water",
    "adult": "you are an adult who is not elderly",
    "elderly": "you are elderly",
    "child": "you are a child",
}
_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}

# The summaries that earlier versions stored in files.
_EVERY = rf"for every full (?:metre|foot|{NUMBER} (?:metres|feet))"
_QUOTED = (
    rf"(?:The damage is {FORMULA}\. )?(?:The check is {FORMULA}\. )?Dead if {FORMULA}\. "
    rf"(?:Dying if {FORMULA}\. )?Height is in (?:m|ft|yd)\."
)
_FITTED = (
    rf"To survive a fall, roll {DICE} and get at least (?:the (?:metres|feet) fallen(?: plus \d+)?"
    rf"|(?:{NUMBER} plus )?{NUMBER} {_EVERY} fallen)\."
    rf"|(?:A fall does {DICE} damage {_EVERY} \(at most {DICE}\)(?:, all times \d+)?"
    rf"|Roll {DICE}(?: × \d+)? once: a fall does that much damage {_EVERY})"
    r"(?:, less \d+ in all)?, and you die if that reaches your hit points\."
)


def summary(rule: FallingRule) -> str:
    names = {"height": f"the {_FALLEN[rule.unit][1]}", "damage": "the damage", "check": "the check"}
    conditions = {name: clause for name, clause in _FALL_CONDITIONS.items() if name in rule.conditions}
    narrator = Narrator(names | as_yours(rule.victim), conditions, {"height": _FALLEN[rule.unit]})
    if not _roll_to_survive(narrator, rule):
        if rule.damage:
            _damage(narrator, tree_of(rule.damage))
        if rule.check:
            narrator.new_paragraph()
            narrator.define("the check", tree_of(rule.check))
        narrator.new_paragraph()
        say_when(narrator, "you die", tree_of(rule.dead))
    if (dying := tree_of(rule.dying)) != ZERO:
        say_when(narrator, "short of that, you are dying", dying)
    if (down := tree_of(rule.down)) != ZERO:
        say_when(narrator, "you are out of the fight", down)
    if rule.hurt != FallingRule.model_fields["hurt"].default:
        say_when(narrator, "you are hurt", tree_of(rule.hurt))
    if dying != ZERO and tree_of(rule.dies_unaided) != ZERO:
        with (
            narrator.section("Dying goes as follows."),
            narrator.result_of(tree_of(rule.dies_unaided)) as result,
        ):
            dies = result if is_test(result) or result == ONE else Call(">", (result, ZERO))
            say_when(narrator, "if you are dying and nobody helps, you die", dies)
    return full_text(narrator, rule.victim)


def _roll_to_survive(narrator: Narrator, rule: FallingRule) -> bool:
    """Say a rule that is one roll against a target, if this is one."""
    check = tree_of(rule.check)
    lesser_fates = map(tree_of, (rule.dying, rule.down, rule.hurt))
    if rule.damage or not check.random or any("check" in fate.reads for fate in lesser_fates):
        return False
    match tree_of(rule.dead):
        case Call(sign, (Name("check"), target)) if sign in _OPPOSITE and "check" not in target.reads:
            rising = _rising_target(narrator, target)
            needed = "the target" if rising else narrator.phrase(target, "target")
            goal = f"{ROLL_MUST_BE[_OPPOSITE[sign]]} {needed}"
            narrator.say(f"to survive a fall, {roll_and_get(narrator, check, goal)}")
            if rising:
                narrator.say(f"the target is {rising}")
            return True
    return False


def _rising_target(narrator: Narrator, target: Node) -> str:
    """Such as "5, plus 2 for every full 10 feet fallen", or blank."""
    match target:
        case Call("+", (rise, Number(start))) if rate := _rate(narrator, rise):
            return f"{figure(start)}, plus {rate}"
    return _rate(narrator, target)


def _rate(narrator: Narrator, node: Node) -> str:
    """Such as "2 for every full 10 feet fallen", or blank."""
    match node:
        case Call("*", (Number(each), steps) | (steps, Number(each))) if every := narrator.every(steps):
            return f"{figure(each)} {every}"
    return f"1 {every}" if (every := narrator.every(node)) else ""


def _damage(narrator: Narrator, damage: Node) -> None:
    match damage:
        # That damage stops at 0 goes without saying.
        case Call("max", (amount, Number(0))):
            damage = amount
    if not (isinstance(damage, Call) and damage.random) or is_test(damage):
        narrator.define("the damage", damage)
        return
    roll, *then = narrator.steps(damage)
    for sentence in (roll, in_order(then), "that is the damage"):
        narrator.say(sentence)


def is_old_summary(text: str, rule: Table, fitted: bool) -> bool:
    return quoted_rolls(_QUOTED, text) is not None or (fitted and bool(re.fullmatch(_FITTED, text)))
