"""What the Point buy page can be set to."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from core.pointbuy import house, wishes
from core.pointbuy.odds import Odds, odds_of
from core.pointbuy.request import Limit, Request
from core.pointbuy.scores import Want
from core.rules.base import Trait
from core.rules.games import Entry, entries
from core.rules.pointbuy import MOST_POINTS, Attribute, Origin, PointBuyRule, SkillKind
from ui.choices import Absent, Choice, Choices, Switch, Tabs, Text
from ui.games import PageSettings, your_game, your_variant
from ui.numbers import Number, Traits
from ui.pointbuy.controls import CostForm, Form, OpenChoice, SkillRows, as_typed
from ui.rows import Row
from ui.settings import Control, Setting

FIRST_GAME = "gurps-4e"
SKILL_GOALS = {"cheapest": "Cheapest", "best": "Best for my budget"}
SCORE_GOALS = {"best": "Find the best", "price": "Price an array"}
SKILL_TABS = {
    "build": "The build",
    "others": "Runners-up",
    "budget": "Success by budget",
    "attribute": "Best attribute",
    "value": "Value for points",
    "taxonomy": "Every game",
    "costs": "House costs",
}
SCORE_TABS = {
    "build": "The array",
    "rolled": "Other budgets",
    "taxonomy": "Every game",
    "costs": "House costs",
}
_FIRST_PRIORITIES = (1, 5, 3, 0, 2, 0)
_FIRST_MINIMUMS = (None, None, 14, 10, None, None)


def _instead(settings: "PointBuySettings") -> Control[Any]:
    if settings.yours(PointBuyRule):
        return Absent()
    names = {key: entry.name for key, entry in entries(settings.games, PointBuyRule).items()}
    return Choice("Show instead", names, FIRST_GAME)


def _costs(settings: "PointBuySettings") -> CostForm:
    rule = settings.entry.rule
    columns: dict[str, Any] = {
        "table": Choice("Table", {key: table.label for key, table in rule.costs.items()}, ""),
        "first": Number("From level", 0, -20, 30, whole=True),
        "totals": Text("Total costs"),
        "step": Number("Then, each", 0, -MOST_POINTS, MOST_POINTS, step=0.5),
    }
    return CostForm(columns, tuple(map(tuple, house.cost_rows(rule))))


def _pools(settings: "PointBuySettings") -> Traits:
    rule = settings.entry.rule

    def pool(label: str, points: float) -> Trait:
        return Trait(label=label, default=int(points), min=0, max=MOST_POINTS)

    if rule.attribute_pool is not None:
        return Traits(
            {
                "attribute_pool": pool("Attribute points", rule.attribute_pool),
                "budget": pool("Skill points", rule.budget),
            }
        )
    return Traits(
        {"budget": pool("Points to spend" if rule.scores else f"Budget ({rule.currency})", rule.budget)}
    )


def _level(rule: PointBuyRule, label: str) -> Trait:
    every = [level for attribute in rule.attributes for level in rule.levels(attribute)] + [rule.floor]
    levels = range(min(every), max(*every, min(every) + 1) + 1)
    names = {level: rule.level_text(level) for level in levels} if rule.names else {}
    return Trait(label=label, default=rule.floor, min=levels[0], max=levels[-1], names=names)


def _attributes(rule: PointBuyRule) -> Choice[str]:
    return Choice("Attribute", {attribute.id: attribute.name for attribute in rule.attributes}, "")


@lru_cache(maxsize=32)
def _skills(rule: PointBuyRule) -> SkillRows:
    """A game with no skills does not show the table, but keeps the user's rows for their return."""
    kinds = {kind.id: kind.name for kind in rule.skills}
    if rule.some_need_training:
        defaults = (kind for kind in rule.skills if kind.untrained is not None)
        kinds |= {kind.id + wishes.NO_DEFAULT: f"{kind.name}, no default" for kind in defaults}
    wanted = f"A {rule.level_name}, such as {rule.level_text(rule.ordinary + 2)}, or a chance, such as 75%."
    columns: dict[str, Any] = {
        "name": Text("Skill", longest=80, placeholder="Add a skill"),
        "attribute": OpenChoice(
            "Attr.",
            {attribute.id: attribute.id for attribute in rule.attributes},
            "",
            help="The attribute that it uses.",
        ),
        "difficulty": OpenChoice("Difficulty", kinds, ""),
        "wanted": Text(
            "Wanted", longest=12, help=f"{wanted} With a budget it is a minimum, and may be blank."
        ),
        "importance": Number(
            "Importance", 1, 0, 100, help="How much this skill counts in the average success."
        ),
    }
    empty = SkillRows(columns, most=wishes.MOST_SKILLS + 100)
    examples = tuple(empty.parse_rows(example.skills) for example in rule.examples)
    return replace(empty, default=examples[0] if examples else (), examples=examples)


@lru_cache(maxsize=32)
def _wishes(rows: tuple[Row, ...], rule: PointBuyRule) -> tuple[tuple[wishes.Wish, ...], list[str]]:
    return wishes.read_rows([as_typed(row) for row in rows], rule)


def _limits(settings: "PointBuySettings") -> Form:
    levels = Traits({name: _level(settings.rule, name) for name in ("Floor", "Ceiling", "Lock at")})
    columns = {
        "attribute": _attributes(settings.rule),
        **{name: levels.column(name) for name in levels.traits},
    }
    return Form(columns, tuple((attribute.id, None, None, None) for attribute in settings.rule.attributes))


def _wants(settings: "PointBuySettings") -> Form:
    columns: dict[str, Any] = {
        "ability": _attributes(settings.rule),
        "priority": Number("Priority", 0, 0, 10, whole=True),
        "minimum": Number("At least", 8, 1, 30, whole=True),
        "bonus": Number("Own bonus", 0, -10, 10, whole=True),
    }
    ids = [attribute.id for attribute in settings.rule.attributes]
    rows = zip(ids, _FIRST_PRIORITIES * 2, _FIRST_MINIMUMS * 2, strict=False)
    return Form(columns, tuple((*row, None) for row in rows), sparse=False)


def _array(settings: "PointBuySettings") -> Traits:
    rule = settings.rule
    assert rule.scores
    scores = zip(rule.attributes, rule.scores.array, strict=True)
    return Traits(
        {
            one.id.lower(): Trait(label=one.id, default=score, min=min(score, 1), max=30)
            for one, score in scores
        }
    )


def _origin(settings: "PointBuySettings") -> Choice[str]:
    assert settings.rule.scores
    origins = {origin.id: origin.name for origin in settings.rule.scores.origins}
    return Choice("Origin bonuses", origins, next(iter(origins)))


def _floating(settings: "PointBuySettings") -> Choices:
    ids = {attribute.id: attribute.id for attribute in settings.rule.attributes}
    return Choices(
        "Movable bonuses may go to", ids, tuple(ids), help="A 2024 background names three abilities."
    )


def _charted(settings: "PointBuySettings") -> Choice[str]:
    """The kinds of skill that can be charted, starting on an attribute that the game's example uses."""
    rule = settings.rule
    kinds = {
        f"{attribute.id}/{kind.id}": f"{kind.name}, on {attribute.name}"
        for attribute in rule.attributes
        for kind in rule.kinds(attribute)
        if not attribute.follows
    }
    used = (f"{row[1]}/{rule.skills[0].id}" for row in _skills(settings.entry.rule).default)
    return Choice("Kind of skill", kinds, next(kind for kind in (*used, *kinds) if kind in kinds))


def _tabs(settings: "PointBuySettings") -> Tabs:
    rule = settings.rule
    return Tabs(
        SCORE_TABS if rule.scores else SKILL_TABS | ({"import": "GCS import"} if rule.reads_gcs else {}),
        "build",
    )


def _for_skills(control: Any) -> Setting[Any]:
    return Setting(lambda s: Absent() if s.rule.scores else control(s))


def _for_scores(control: Any) -> Setting[Any]:
    return Setting(lambda s: control(s) if s.rule.scores else Absent())


class PointBuySettings(PageSettings):
    system = Setting(lambda s: replace(your_game(PointBuyRule).control(s), default=FIRST_GAME))  # type: ignore[type-var]
    variant = your_variant(PointBuyRule)
    instead = Setting(_instead)
    cost = Setting(_costs)
    pools = Setting(_pools)
    goal = Setting(
        lambda s: Choice(
            "Goal", goals := SCORE_GOALS if s.rule.scores else SKILL_GOALS, next(iter(goals)), style="buttons"
        )
    )
    floor = _for_skills(lambda s: Traits({"floor": _level(s.rule, "Attribute floor")}))
    skill = Setting(lambda s: _skills(s.entry.rule))
    limit = _for_skills(_limits)
    task = _for_skills(lambda s: Traits({"difficulty": s.usual_odds.task} if s.usual_odds else {}))
    lower_unused = _for_skills(lambda s: Switch("Lower unused attributes to the floor"))
    sell_back = _for_skills(lambda s: Switch(f"Sell back {s.sellable}") if s.sellable else Absent(False))
    origin = _for_scores(_origin)
    ability = _for_scores(_wants)
    bonus_to = _for_scores(_floating)
    array = _for_scores(_array)
    tab = Setting(_tabs)
    kind = _for_skills(_charted)
    keep_attributes = Setting(lambda s: Switch("Never lower an attribute") if s.rule.reads_gcs else Absent())

    @cached_property
    def entry(self) -> Entry[PointBuyRule]:
        """The rule shown, as printed: your game's or, if it has none, another's."""
        return self.yours(PointBuyRule) or entries(self.games, PointBuyRule)[self.instead]

    @cached_property
    def _house(self) -> tuple[PointBuyRule, tuple[str, ...]]:
        rows = tuple(house.CostRow(*row) for row in self.cost)
        return house.house_rule(self.entry.rule, self.pools.get("attribute_pool"), rows)

    @property
    def rule(self) -> PointBuyRule:
        """With the user's attribute pool and house costs, but not their budget, so that caches outlast a new one."""
        return self._house[0]

    @property
    def budget(self) -> int:
        return self.pools["budget"]

    @property
    def cost_faults(self) -> tuple[str, ...]:
        return self._house[1]

    @property
    def house_tables(self) -> list[str]:
        return house.edited_tables(self.entry.rule, self.rule)

    @property
    def sellable(self) -> str:
        names = [one.id for one in self.rule.attributes if one.follows] + [
            one.name for one in self.rule.derived
        ]
        return ", ".join(names)

    @cached_property
    def usual_odds(self) -> Odds | None:
        return odds_of(self.entry)

    @property
    def odds(self) -> Odds:
        assert self.usual_odds
        return self.usual_odds.against(self.task["difficulty"])

    def request(self) -> tuple[Request, list[str]]:
        """What the table asks for, and a sentence for each row that cannot be used. ValueError if it is too long."""
        usable, faults = _wishes(self.skill, self.rule)
        limits = tuple(
            Limit(
                id,
                *(
                    None if end is None else int(end)
                    for end in ((floor, ceiling) if lock is None else (lock, lock))
                ),
            )
            for id, floor, ceiling, lock in self.limit
        )
        goal: Any = self.goal
        return Request(
            self.rule,
            self.odds,
            usable,
            goal,
            self.floor["floor"],
            limits,
            self.lower_unused,
            self.sell_back,
            self.budget,
        ), list(faults)

    @property
    def charted(self) -> tuple[Attribute, SkillKind]:
        id, kind = self.kind.split("/")
        attribute = self.rule.attribute(id)
        return attribute, next(one for one in self.rule.kinds(attribute) if one.id == kind)

    @property
    def wants(self) -> dict[str, Want]:
        return {
            id: Want(priority or 0, minimum, bonus or 0, id in self.bonus_to)
            for id, priority, minimum, bonus in self.ability
        }

    @property
    def chosen_origin(self) -> Origin:
        assert self.rule.scores
        return next(origin for origin in self.rule.scores.origins if origin.id == self.origin)

    @property
    def typed_scores(self) -> dict[str, int]:
        return {attribute.id: self.array[attribute.id.lower()] for attribute in self.rule.attributes}
