"""What the Skills page can be set to."""

from functools import cached_property

from core.rules.base import Trait
from core.rules.games import GameRule, entries
from core.rules.skills import Goal, SkillRule
from core.skills import OddsGrid, grid
from core.skills.contests import can_oppose, contest_traits
from core.skills.groups import group_grid
from core.skills.phrases import noun
from core.skills.reality import ALL, tasks
from ui.kit.choices import Absent, Choice, Switch
from ui.kit.games import Variant, compared_games, variant_choice, your_game
from ui.kit.numbers import Number
from ui.kit.party import WhoSettings
from ui.kit.settings import Control, Setting
from ui.kit.text import capital
from ui.kit.traits import Traits

FOE = "foe_"
OUTCOME, MISHAP = "outcome:", "mishap:"
GOALS: dict[Goal, str] = {"everyone": "Everyone", "half": "At least half", "anyone": "Anyone"}


def real_choice() -> Choice[str]:
    names = {id: task.name for id, task in tasks().items()}
    return Choice("Real task", {ALL: "Four real tasks, averaged", **names}, ALL)


def _check(settings: "SkillSettings") -> Traits:
    rule = settings.entry and settings.entry.rule
    traits = {"skill": rule.skill, "difficulty": rule.difficulty} if rule else {}
    return settings.traits_for(traits, sliders=tuple(traits))


def _across(settings: "SkillSettings") -> Choice[str]:
    few = settings.entry and settings.entry.rule.runs_by_skill
    options = {"difficulty": "Difficulty", "skill": "Skill"}
    return Choice("Along the bottom", options, "skill" if few else "difficulty", style="buttons")


def _cells(settings: "SkillSettings") -> Choice[str]:
    options = {"at-least": "Success", "exactly": "Exactly this result"}
    if settings.entry and len((rule := settings.entry.rule).kinds) > 2:
        options |= {MISHAP + name: f"Any {name}" for name in rule.mishaps}
        options |= {OUTCOME + name: capital(name) for name in rule.kinds}
    return Choice("Show the chance of", options, "at-least")


def _columns(settings: "SkillSettings") -> Choice[str]:
    traits = settings.entry.rule.all_traits if settings.entry else {}
    labels = {name: trait.label for name, trait in traits.items() if name != "skill"}
    return Choice("Columns", labels or {"difficulty": ""}, "difficulty")


def _foe_variant(settings: "SkillSettings") -> Variant:
    entry = settings.entry
    rules = entry.game.skills if entry else ()
    names = {rule.id: capital(rule.name) for rule in rules if entry and can_oppose(entry.rule, rule)}
    usual = next(iter(names), entry.rule.id if entry else "standard")
    return Variant("Their way of rolling", names, usual, game=entry.game.id if entry else "")


def _foe_acts(settings: "SkillSettings") -> Control[bool]:
    matters = settings.entry and settings.entry.rule.opposed.depends_on_who_acts
    return Switch("They act, and you resist") if matters else Absent(False)


def _foe(settings: "SkillSettings") -> Traits:
    traits: dict[str, Trait] = {}
    if settings.entry:
        for name in contest_traits(rule := settings.foe_rule):
            own = rule.all_traits[name]
            traits[FOE + name] = own.model_copy(update={"label": f"Their {noun(own)}"})
    return Traits(traits, sliders=(f"{FOE}skill",))


def _into(settings: "SkillSettings") -> Choice[str]:
    names = {key: entry.name for key, entry in settings.every_rule.items()}
    return Choice("Translate into", names, "dnd-5e" if settings.system == "shadowrun-4e" else "shadowrun-4e")


def _goal(settings: "SkillSettings") -> Control[Goal]:
    if not (settings.entry and settings.pc):
        return Absent("everyone")
    group = settings.entry.rule.group
    return Choice[Goal]("Who must succeed?", GOALS, group.needs if group else "everyone")


class SkillSettings(WhoSettings):
    trait_settings = "check", "traits"
    usual_person = "A typical character"

    system = your_game(SkillRule)
    variant = Setting(lambda s: variant_choice(s, SkillRule.topic, "Way of rolling"))
    check = Setting(_check)
    traits = Setting(lambda s: s.traits_for(s.entry.rule.traits if s.entry else {}))
    goal = Setting(_goal)
    across = Setting(_across)
    every_level = Setting(Switch("Draw every line"))
    real = Setting(lambda s: real_choice())
    compare = compared_games(SkillRule, "dnd-5e", "gurps-4e", "daggerheart", "vampire-5e")
    cells = Setting(_cells)
    columns = Setting(_columns)
    foe_variant = Setting(_foe_variant)
    foe = Setting(_foe)
    foe_acts = Setting(_foe_acts)
    wanted = Setting(Number("Chance wanted", 70, 0, 100, unit="%", slider=(0, 100)))
    into = Setting(_into)
    readings = Setting(Switch("Show every way of rolling"))

    @cached_property
    def entry(self) -> GameRule[SkillRule] | None:
        return self.yours(SkillRule)

    @cached_property
    def every_rule(self) -> dict[str, GameRule[SkillRule]]:
        return entries(self.games, SkillRule)

    @property
    def case(self) -> dict[str, int]:
        """Your skill, the difficulty and the rule's other traits."""
        return self.trait_values

    @property
    def skill(self) -> int:
        return self.check["skill"]

    @property
    def difficulty(self) -> int:
        return self.check["difficulty"]

    @cached_property
    def table(self) -> OddsGrid:
        assert self.entry, "only a game with a rule has a table"
        return grid(self.entry.rule, self.case)

    @property
    def chance(self) -> float:
        return float(self.table.success[self.table.cell(self.skill, self.difficulty)])

    @cached_property
    def group_table(self) -> OddsGrid:
        assert self.entry, "only a game with a rule has a table"
        return group_grid(self.entry.rule, list(self.members.values()), self.goal)

    @property
    def foe_rule(self) -> SkillRule:
        assert self.entry, "only a game with a rule has a foe"
        return next(rule for rule in self.entry.game.skills if rule.id == self.foe_variant)

    @property
    def foe_case(self) -> dict[str, int]:
        return {name.removeprefix(FOE): value for name, value in self.foe.items()}
