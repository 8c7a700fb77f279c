"""A GCS file as a `Character`: what may be bought anew, and what is held so that nothing falls."""

import re
from collections.abc import Collection
from math import inf

from pydantic import ValidationError

from core.packing import LONGEST_BYTES
from core.pointbuy.character import LONGEST_NAME, STANDARD_STATS, Character, Held, Stat, TrainedSkill
from core.pointbuy.gcs import (
    EXPECTED,
    SAVE_AGAIN,
    Definition,
    Score,
    Sheet,
    SheetError,
    Skill,
    leaves,
    read_sheet,
)
from core.pointbuy.gcs_attacks import Attacks
from core.pointbuy.wishes import MOST_SKILLS
from core.rules.pointbuy import PointBuyRule

_CONSTANT = re.compile(r"\d{1,4}")
# Dividing by a number, or subtracting one, keeps a formula rising. Any other such operator may not.
_HARMLESS = re.compile(r"/[\d.]+|(?<=[\w)])-[\d.]+(?=[-+),]|$)")
_MAY_REVERSE = re.compile(r"[-/%^?<>=]")


def read_character(content: bytes, rule: PointBuyRule) -> Character:
    """The figures that a new split needs, which always fit in a link. Raises SheetError, saying why not."""
    try:
        character = _Reader(read_sheet(content), rule).character()
    except ValidationError as error:
        raise SheetError(
            f"One of the character's names is too long, or a number is out of range. {SAVE_AGAIN}"
        ) from error
    if (size := len(character.model_dump_json().encode())) > LONGEST_BYTES:
        raise SheetError(
            f"The character's names and figures take {size:,} bytes, and the limit is {LONGEST_BYTES:,}. "
            "Shorten its longest names, or remove equipment that it does not use."
        )
    return character


class _Reader:
    def __init__(self, sheet: Sheet, rule: PointBuyRule) -> None:
        skills, spells = leaves(sheet.skills), leaves(sheet.spells)
        if (count := len(skills) + len(spells)) > MOST_SKILLS:
            raise SheetError(
                f"The character has {count:,} skills and spells, and the limit is {MOST_SKILLS}. "
                "Import a copy with fewer."
            )
        self.sheet, self.rule = sheet, rule
        self.stats: dict[str, Stat] = {}
        self.trained: list[TrainedSkill] = []
        self.held: list[Held] = []
        self._primary = {one.id.casefold(): one for one in rule.attributes if not one.follows}
        self._lowerable = [id for id, one in self._primary.items() if not one.also_gives]

        self._read_stats()
        self.attributes = {id for one in rule.attributes if (id := one.id.casefold()) in self.stats}
        for skill in skills:
            self._read_skill(skill, is_spell=False)
        for spell in spells:
            self._read_skill(spell, is_spell=True)
        used = {skill.attribute for skill in self.trained}
        self._lowerable = [id for id in self._lowerable if id in used and self.stats[id].bought > 0]
        attacks = Attacks(sheet)
        self._keep_weapon_bonuses(attacks, skills)
        self._read_rows(attacks)

    def character(self) -> Character:
        kept_up = {id for held in self.held for id in held.keeps_up}
        return Character(
            version=1,
            name=self.sheet.profile.name[:LONGEST_NAME],
            halves_attributes=self.sheet.settings.use_half_stat_defaults,
            stats=tuple(self.stats.values()),
            lowerable=tuple(id for id in self._lowerable if id not in kept_up),
            skills=tuple(self.trained),
            held=tuple(dict.fromkeys(self.held)),
        )

    def _hold(
        self, name: str, reason: str, rests_on: Collection[str] = (), *, freezes: Collection[str] = ()
    ) -> None:
        keeps_up = tuple(id for id in self._lowerable if id in rests_on)
        self.held.append(Held(name[:LONGEST_NAME], reason, keeps_up, tuple(freezes)))

    def _read_stats(self) -> None:
        """Like GCS, we know only the stats that have both a definition and a score."""
        scores = {score.attr_id.casefold(): score for score in self.sheet.attributes}
        listed = self.sheet.settings.attributes or tuple(
            Definition(id=id, base=script, cost_per_point=price)
            for id, (_, script, price) in STANDARD_STATS.items()
        )
        definitions = {
            id: one for one in listed if (id := one.id.casefold()) in scores and not one.is_heading
        }
        for id, attribute in self._primary.items():
            if id not in definitions:
                raise SheetError(f"The character has no {attribute.id}. {EXPECTED}")
        for id in STANDARD_STATS:
            if id in definitions:
                self._read_stat(id, definitions[id], scores[id])
        for id, definition in definitions.items():
            if id not in STANDARD_STATS:
                self._hold_formula(definition.name or id, "custom-attribute", definition.script)

    def _read_stat(self, id: str, definition: Definition, score: Score) -> None:
        standard, script, price = STANDARD_STATS[id], definition.script, definition.cost_per_point
        rounds_down = standard.formula.startswith("floor") or definition.type.startswith("integer")
        follows_sources, repriced = False, True
        if _CONSTANT.fullmatch(script):
            start = float(script)
        elif script == standard.formula and self.stats.keys() >= set(standard.sources):
            follows_sources = True
            start = standard.share * sum(self.stats[source].value for source in standard.sources)
        else:
            start, repriced = self.rule.base, False
            self._hold_formula(standard.name, "own-formula", script)
        value = score.calc.value
        if value is None:
            value = (start // 1 if rounds_down else start) + score.adj
        has_list_price = price > 0 and score.calc.points in (None, score.adj * price)
        if repriced and (definition.type.endswith("_ref") or not has_list_price):
            repriced = False
            self._hold(standard.name, "own-price", standard.sources if follows_sources else ())
        self.stats[id] = Stat(id, value, score.adj, price, follows_sources, rounds_down, repriced)

    def _hold_formula(self, name: str, reason: str, script: str) -> None:
        mentions = self._mentions(script)
        stats = [id for id in STANDARD_STATS if id in mentions]
        if stats and _MAY_REVERSE.search(_HARMLESS.sub("", script)):
            self._hold(name, reason, freezes=stats)
        else:
            self._hold(name, reason, mentions)

    def _mentions(self, script: str) -> set[str]:
        """The words in a formula, and in those of the custom formulas that it names, however indirectly."""
        unread = {
            id: one.script
            for one in self.sheet.settings.attributes
            if (id := one.id.casefold()) not in STANDARD_STATS or one.script != STANDARD_STATS[id].formula
        }
        words: set[str] = set()
        scripts = [script]
        while scripts:
            words.update(re.findall(r"\w+", scripts.pop()))
            scripts += [unread.pop(id) for id in words & unread.keys()]
        return words

    def _read_skill(self, skill: Skill, *, is_spell: bool) -> None:
        """File a skill under its attribute, or hold it fixed."""
        id = skill.attribute
        kind = next((kind for kind in self.rule.skills if kind.id.casefold() == skill.priced_as), None)
        rests_on = {id, skill.default.type.casefold(), skill.defaulted_from.type.casefold()}
        if not skill.difficulty:
            self._hold(skill.title, "no-difficulty", self.attributes)
        elif not id or skill.base_skill:
            self._hold(skill.title, "technique", rests_on)
        elif id not in self.attributes or kind is None:
            self._hold(skill.title, "custom-skill", rests_on)
        elif skill.granted_by is not None:
            self._hold(skill.title, "granted", rests_on)
        else:
            table = self.rule.costs[kind.costs]
            paid = [rank for rank in table.levels if table.cost(rank) <= skill.points]
            if not paid:
                self._hold(skill.title, "at-default", rests_on)
            elif skill.defaulted_from.points > 0:
                self._hold(skill.title, "from-default", rests_on)
            elif paid[-1] == table.levels[-1]:
                self._hold(skill.title, "beyond-table", rests_on)
            else:
                value, rank = self.stats[id].value, paid[-1]
                base = value if is_spell else self.sheet.skill_base(value)
                level = base + rank if skill.level is None else skill.level
                self.trained.append(
                    TrainedSkill(skill.title, id, kind.id, skill.points, level, rank, paid[0], is_spell)
                )

    def _keep_weapon_bonuses(self, attacks: Attacks, skills: list[Skill]) -> None:
        """A skill that keeps its level as its attribute rises slips against it, which can cost damage."""
        trained = [one for one in self.trained if not one.is_spell]
        slack: dict[str, float] = {one.name: one.rank - one.lowest_rank for one in trained}
        with_bonus = set()
        for skill in skills:
            if skill.attribute not in self.attributes or (margin := attacks.bonus_margin(skill)) is None:
                continue
            with_bonus.add(skill.title)
            if skill.title in slack:
                slack[skill.title] = min(slack[skill.title], margin)
            elif margin < inf and skill.points and skill.defaulted_from.points > 0:
                self._hold(skill.title, "default-bonus", freezes=[skill.attribute])
            if attacks.needs_exact_level(skill):
                self._hold(skill.title, "exact-bonus", {skill.attribute})
        attacks.keep_leads(slack, with_bonus)
        for index, one in enumerate(self.trained):
            if not one.is_spell:
                lowest = max(one.lowest_rank, one.rank - int(slack[one.name]))
                self.trained[index] = one._replace(lowest_rank=lowest)

    def _read_rows(self, attacks: Attacks) -> None:
        """Keep up each attribute that an attack, a prerequisite or a gift of points depends on."""
        lowerable = {id: self.stats[id].value for id in self._lowerable}
        if not lowerable:
            return
        for row in self.sheet.every_row:
            for weapon in row.weapons:
                if rests_on := attacks.rests_on(row, weapon, lowerable):
                    name = f"{row.title} ({row.filled(weapon.usage)})" if weapon.usage else row.title
                    self._hold(name, "attack", rests_on)
            if needed := row.prereqs.attributes & lowerable.keys():
                self._hold(row.title, "prerequisite", needed)
            if any(feature.type.endswith("point_bonus") for feature in row.every_feature):
                self._hold(row.title, "adds-points", lowerable)
