"""A GCS character's points, split better: no skill, spell or derived figure ends lower than it is now.

We work in changes from the sheet's own levels, so what the cost table does not explain stays a fixed bonus.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import FloatArray
from core.pointbuy.gcs import EXPECTED, Definition, Sheet, SheetError, Skill
from core.pointbuy.optimizer import Optimizer
from core.pointbuy.problem import Branch, Problem, Solution
from core.pointbuy.tables import prices
from core.pointbuy.wishes import MOST_SKILLS
from core.rules.pointbuy import Attribute, CostTable, Derived, PointBuyRule

# The scripts that GCS ships, without spaces. We trust our own arithmetic for these alone.
_STANDARD = {"will": "$iq", "per": "$iq", "hp": "$st", "fp": "$ht", "basic_speed": "($dx+$ht)/4"}
# These come from Will, Per and Basic Speed, which never fall.
_SECONDARY = {"fright_check", "vision", "hearing", "taste_smell", "touch", "basic_move"}


@dataclass(frozen=True)
class Change:
    name: str
    before: float
    after: float
    points: float  # more, or fewer, than the sheet spends
    bonus: float = 0  # the part of the level that the cost table does not explain


@dataclass(frozen=True)
class Resplit:
    name: str
    attributes: tuple[Change, ...]
    derived: tuple[Change, ...]
    skills: tuple[Change, ...]
    held: tuple[tuple[str, str], ...]  # what was held fixed, and why

    @property
    def saving(self) -> float:
        return 0.0 - sum(change.points for change in self.attributes + self.derived + self.skills)


@dataclass(frozen=True)
class _Figure:
    """An attribute or a derived figure, as the sheet has it."""

    value: float
    bought: float
    price: float
    follows: bool  # whether it moves with other attributes as in the printed rules


@dataclass(frozen=True)
class _Trained:
    skill: Skill
    table: CostTable
    rank: int


def _gcs_id(figure: Attribute | Derived) -> str:
    return (figure.id if isinstance(figure, Attribute) else figure.name).casefold().replace(" ", "_")


class _Character:
    def __init__(self, sheet: Sheet, rule: PointBuyRule, *, may_lower: bool) -> None:
        self.rule, self.attributes = rule, {_gcs_id(attribute): attribute for attribute in rule.attributes}
        self.scores = {score.attr_id.casefold(): score for score in sheet.attributes}
        self.definitions = {definition.id.casefold(): definition for definition in sheet.settings.attributes}
        self.held: list[tuple[str, str]] = []
        self.locked: set[str] = set()
        self.not_lower = set() if may_lower else set(self.attributes)
        self.figures: dict[str, _Figure] = {}
        for attribute in rule.attributes:
            self._read(
                attribute,
                {attribute.follows: 1} if attribute.follows else {},
                rule.costs[attribute.costs].step or 0,
            )
        for derived in rule.derived:
            self._read(derived, derived.shares, derived.price)
        for id in self.scores:
            definition = self.definitions.get(id, Definition(id=id))
            if id not in self.figures and id not in _SECONDARY and not definition.is_heading:
                self._hold(definition.name or id, "A custom attribute", definition.mentions)
        self.trained: dict[str, list[_Trained]] = {id: [] for id in self.attributes}
        for skill in sheet.every_skill:
            self._sort(skill)

    def _hold(self, name: str, why: str, rests_on: set[str]) -> None:
        kept = [attribute.id for id, attribute in self.attributes.items() if id in rests_on]
        self.not_lower |= rests_on
        self.held.append((name, f"{why}; {' and '.join(kept)} may not fall." if kept else f"{why}."))

    def _read(self, figure: Attribute | Derived, shares: dict[str, float], printed_price: float) -> None:
        id, name = _gcs_id(figure), figure.id if isinstance(figure, Attribute) else figure.name
        score, definition = self.scores.get(id), self.definitions.get(id)
        if score is None and not shares:
            raise SheetError(f"The character has no {name}. {EXPECTED}")
        script = (
            "".join(definition.base.casefold().split())
            if definition
            else _STANDARD.get(id, str(self.rule.base))
        )
        follows = script == _STANDARD.get(id)
        start = sum(share * self.figures[source.casefold()].value for source, share in shares.items())
        if not follows:
            start = int(script) if script.isdecimal() and len(script) < 5 else self.rule.base
        bought, price = score.adj if score else 0, definition.cost_per_point if definition else printed_price
        value = start + bought if score is None or score.calc.value is None else score.calc.value
        self.figures[id] = _Figure(value, bought, price, follows)
        if definition and not follows and not script.isdecimal():
            self.locked.add(id)
            self._hold(name, "The sheet has its own formula for it", definition.mentions)
        elif isinstance(figure, Attribute) and (
            price <= 0 or price % 0.5 or (score and score.calc.points not in (None, bought * price))
        ):
            self.locked.add(id)
            self._hold(
                name,
                "Its cost has a discount or a price that we cannot follow",
                {s.casefold() for s in shares},
            )
        elif isinstance(figure, Attribute) and figure.also_gives:
            self.not_lower.add(id)

    def _sort(self, skill: Skill) -> None:
        """File a skill under its attribute, or hold it fixed."""
        id = skill.attribute
        kind = next((kind for kind in self.rule.skills if kind.id.casefold() == skill.priced_as), None)
        rests_on = {id, skill.default.type.casefold(), skill.defaulted_from.type.casefold()}
        if not skill.difficulty:
            self._hold(skill.title, "The sheet gives it no difficulty", set(self.attributes))
        elif not id or skill.base_skill:
            self._hold(skill.title, "A technique or ritual, which rests on another skill", rests_on)
        elif id not in self.attributes or kind is None:
            self._hold(skill.title, "It uses a custom attribute or difficulty", rests_on)
        elif skill.granted_by is not None:
            self._hold(skill.title, "Something else on the sheet grants it", rests_on)
        elif skill.defaulted_from.points > 0:
            self._hold(skill.title, "It is bought up from a default", rests_on)
        else:
            table = self.rule.costs[kind.costs]
            paid = [rank for rank in table.levels if table.cost(rank) <= skill.points]
            if not paid:
                self._hold(skill.title, "It is used at its default", rests_on)
            elif paid[-1] == table.levels[-1]:
                self._hold(skill.title, "It is beyond our cost table", rests_on)
            else:
                self.trained[id].append(_Trained(skill, table, paid[-1]))

    def leader(self, id: str) -> str | None:
        follows = self.attributes[id].follows
        return follows.casefold() if follows and self.figures[id].follows else None

    def shifts(self, id: str) -> range:
        """How far an attribute may move. It never falls below its unbought level, and stays put if unused."""
        figure, leader = self.figures[id], self.leader(id)
        top = self.rule.levels(self.attributes[id])[-1]
        up = min(max(0, int(top - figure.value)), top) if self.trained[id] and id not in self.locked else 0
        if leader:
            return range(max(up, self.shifts(leader)[-1]) + 1)
        fixed = id in self.not_lower | self.locked or not self.trained[id] or self.attributes[id].follows
        return range(0 if fixed else -min(max(0, int(figure.bought)), top), up + 1)

    def buy_back(self, derived: Derived, id: str, shift: FloatArray | int) -> FloatArray:
        """How much of a derived figure must be bought when one attribute moves by `shift`."""
        share = derived.shares.get(self.attributes[id].id, 0) * self.figures[_gcs_id(derived)].follows
        return np.asarray(share * np.maximum(0, np.negative(shift)))

    def branch(self, id: str) -> Branch:
        figure, shift = self.figures[id], np.array(self.shifts(id))
        if leader := self.leader(id):
            more = shift - np.array(self.shifts(leader))[:, None]
            allowed = more == 0 if id in self.locked else figure.bought + more >= min(figure.bought, 0)
            cost = np.where(allowed, figure.price * more, np.inf)
        else:
            bought_back = (
                self.figures[_gcs_id(d)].price * self.buy_back(d, id, shift) for d in self.rule.derived
            )
            cost = figure.price * shift + sum(bought_back)
        # Each skill has one choice: the least that keeps its level.
        ranks = [(one, np.maximum(one.rank - shift, one.table.levels[0])) for one in self.trained[id]]
        skill_cost = np.array([prices(one.table, rank) - one.skill.points for one, rank in ranks]).reshape(
            -1, len(shift), 1
        )
        no_caps = np.zeros((len(shift), 0), dtype=np.int64)
        return Branch(cost, no_caps, skill_cost, np.zeros(skill_cost.shape), no_caps[:1])

    def changes(self, name: str, solution: Solution) -> Resplit:
        shifts = {id: self.shifts(id)[at] for id, at in zip(self.attributes, solution.levels, strict=True)}
        attributes, skills = [], []
        for id, shift in shifts.items():
            figure = self.figures[id]
            more = shift - shifts.get(self.leader(id) or "", 0)
            attributes.append(
                Change(self.attributes[id].id, figure.value, figure.value + shift, figure.price * more)
            )
            skills += [_skill_change(one, figure.value, shift) for one in self.trained[id]]
        derived = []
        for one in self.rule.derived:
            figure = self.figures[_gcs_id(one)]
            bought = sum(float(self.buy_back(one, id, shift)) for id, shift in shifts.items())
            moved = sum(share * shifts[id.casefold()] for id, share in one.shares.items()) * figure.follows
            derived.append(
                Change(one.name, figure.value, figure.value + moved + bought, figure.price * bought)
            )
        return Resplit(name, tuple(attributes), tuple(derived), tuple(skills), tuple(self.held))


def _skill_change(one: _Trained, attribute: float, shift: int) -> Change:
    plain, rank = attribute + one.rank, max(one.rank - shift, one.table.levels[0])
    level = (
        one.skill.calc.level if one.skill.calc.level is not None and one.skill.calc.level > -100 else plain
    )
    points = one.table.cost(rank) - one.skill.points
    return Change(one.skill.title, level, level + shift + rank - one.rank, points, level - plain)


def resplit(sheet: Sheet, rule: PointBuyRule, *, may_lower: bool = True) -> Resplit:
    """The cheapest way to keep every skill and spell; of equal ways, one that moves the attributes little.

    What a lower attribute takes from a derived figure is bought back. What a higher one adds is not sold.
    """
    if (count := len(sheet.every_skill)) > MOST_SKILLS:
        raise SheetError(f"The character has {count:,} skills and spells, and the limit is {MOST_SKILLS}.")
    character = _Character(sheet, rule, may_lower=may_lower)
    ids = list(character.attributes)
    leader = next((ids.index(leader) for id in ids if (leader := character.leader(id))), None)
    solutions = Optimizer(Problem(tuple(map(character.branch, ids)), leader=leader)).ranked(64)
    found = [character.changes(sheet.profile.name, solution) for solution in solutions]
    return min(found, key=lambda one: (-one.saving, sum(abs(c.after - c.before) for c in one.attributes)))
