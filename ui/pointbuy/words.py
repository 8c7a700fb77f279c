"""Builds put into words."""

from markupsafe import Markup

from core.pointbuy.pools import Pool
from core.pointbuy.request import Build, Purchase, Request, SkillPurchase
from core.rules.pointbuy import PointBuyRule
from ui.kit.blocks import markup
from ui.kit.tables import Cell
from ui.kit.text import listed, number, signed

_MOST_LISTED = 5


def attribute_text(rule: PointBuyRule, name: str, level: int) -> str:
    """DX 12 or AGI d8; or AGI +2, in a game whose attributes go either side of 0."""
    either_side = rule.levels(rule.attribute(name))[0] < 0
    return f"{name} {signed(level) if either_side else rule.level_text(level)}"


def level_text(rule: PointBuyRule, skill: SkillPurchase) -> str:
    return rule.level_text(skill.level) if skill.trained or not rule.names else "–"


def charged_text(request: Request, points: float) -> str:
    """Points that count against the budget, which are skill points if attributes do not."""
    return request.rule.points_text(points, "" if request.attributes_charged else "skill")


def left_text(rule: PointBuyRule, pool: Pool) -> str:
    if pool.left > pool.size:  # low attributes gave back more than the rest cost
        return rule.points_text(pool.left, pool.buys)
    return f"{number(pool.left)} of the {rule.points_text(pool.size, pool.buys)}"


def points_cell(points: float) -> Cell:
    return Cell(number(points), points)


def change_cell(change: float, decimals: int = 1) -> Cell:
    return Cell(signed(change, decimals) if change else "", change)


def briefly(items: list[str]) -> str:
    """A list for a sentence, cut short if it is long."""
    if len(items) > _MOST_LISTED + 1:
        items = [*items[:_MOST_LISTED], f"{len(items) - _MOST_LISTED} more"]
    return listed(items)


def unbroken(text: str) -> Markup:
    return markup('<span style="white-space:nowrap">{}</span>', text)


def chosen_attributes(rule: PointBuyRule, build: Build) -> Markup:
    """The attributes that skills use."""
    used = {skill.wish.attribute for skill in build.skills}
    texts = (attribute_text(rule, name, level) for name, level in build.levels.items() if name in used)
    return Markup(listed([unbroken(text) for text in texts]))


def _moved(before: Build, after: Build) -> list[tuple[Purchase, Purchase]]:
    return [
        (old, new)
        for old, new in zip(before.attributes, after.attributes, strict=True)
        if old.level != new.level
    ]


def other_attributes(rule: PointBuyRule, build: Build, other: Build) -> str:
    """The attributes in which `other` differs, less any that merely follow another."""
    own = (new for _, new in _moved(build, other) if new.free or not rule.attribute(new.name).follows)
    return briefly([attribute_text(rule, new.name, int(new.level)) for new in own])


def other_skills(rule: PointBuyRule, build: Build, other: Build) -> str:
    changed = (new for old, new in zip(build.skills, other.skills, strict=True) if old.rank != new.rank)
    return briefly(
        [
            f"{skill.wish.name} {level_text(rule, skill) if skill.trained else 'untrained'}"
            for skill in changed
        ]
    )


def purchases(rule: PointBuyRule, before: Build, after: Build) -> str:
    """What was bought between two builds, each with its price."""
    bought = [
        (attribute_text(rule, new.name, int(new.level)), new.points - old.points)
        for old, new in _moved(before, after)
        if new.points != old.points
    ]
    bought += [
        (f"{new.wish.name} {level_text(rule, new)}", new.points - old.points)
        for old, new in zip(before.skills, after.skills, strict=True)
        if old.rank != new.rank
    ]
    refund = sum(price for _, price in bought) - (after.points - before.points)
    text = briefly([f"{name} (costs {number(price)})" for name, price in bought])
    return f"{text}, less {number(refund)} that this frees" if refund > 0 else text
