"""Characters, amounts and shares of real people, in words."""

import math
from typing import Any

from markupsafe import Markup

from core.capacity.amounts import Character
from core.rules.capacity import CapacityRule
from core.rules.games import GameRule
from ui.capacity.settings import CapacitySettings
from ui.kit import blocks
from ui.kit.answer import Figure
from ui.kit.blocks import bold, markup
from ui.kit.text import NO_BREAK, listed, percent

_SCORES_FROM = {"game": "the game's own", "proxy": "our assumption"}


def game_name(settings: CapacitySettings, entry: GameRule[Any], *, full: bool = False) -> Markup:
    return blocks.game_name(entry, full=full) + blocks.joined(map(blocks.tag, settings.caveats(entry)))


def character_name(rule: CapacityRule, character: Character) -> str:
    """Such as “Strength 3 with Body 5”. Other traits are named only where they are not average."""
    score = rule.score_trait.phrase(character[rule.score_name])
    others = [
        trait.phrase(character[name])
        for name, trait in rule.character.items()
        if name != rule.score_name and character.get(name, trait.default) != trait.default
    ]
    return f"{score} with {listed(others)}" if others else score


def subject_name(settings: CapacitySettings, rule: CapacityRule) -> str:
    """Such as “Strength 16”, or “Brom (Strength 16)”."""
    scores = character_name(rule, settings.traits)
    return f"{settings.character_name} ({scores})" if settings.character_name else scores


def yes_or_no(chance: float) -> str:
    return "Yes" if chance == 1 else percent(chance) if chance else "No"


def chance_figure(chance: float, label: str, colour: str = "ink") -> Figure:
    # A game's colour may be red or green, which would say yes or no by itself.
    return Figure(yes_or_no(chance), label, colour if 0 < chance < 1 else "ink")


def share_text(share: float) -> str:
    """A share of real people. It never prints as 100%, since the real curve has no upper limit."""
    return percent(float(share), certain=False)


def against_real(settings: CapacitySettings, amount: float) -> Markup:
    """Such as “more than 90.4% of adults can”, worded so as never to read “more than <0.1%”."""
    if settings.real is None:
        assert settings.record is not None
        name, record = settings.record
        return markup("against {} for the {}", settings.real_text(record), name.lower())
    share, wording = share_text(float(settings.real.share_below(amount))), settings.wording
    if share in ("0%", "<0.1%"):
        return markup(wording.behind, bold("99.9%"), settings.real_name)
    return markup(wording.ahead, bold(share.removeprefix(">")), settings.real_name)


def span_text(settings: CapacitySettings, low: float, high: float) -> str:
    start = settings.limit_number(low)
    return f"{start}+" if math.isinf(high) else f"{start}–{settings.limit_number(high)}"


def span_amount(settings: CapacitySettings, low: float, high: float) -> str:
    return f"{span_text(settings, low, high)}{NO_BREAK}{settings.unit}"


def scores_text(settings: CapacitySettings, entry: GameRule[CapacityRule]) -> Markup:
    """How a game's scores are spread over its people, and whose method that is."""
    rule, roll = entry.rule, settings.own_roll(entry)
    if roll:
        return markup("Your roll, {}.", blocks.code(roll))
    alike = f"Everybody has {rule.score_trait.phrase(rule.score_trait.default)}."
    method = rule.scores_note or (blocks.code(rule.scores) if rule.scores else alike)
    return markup("{}{}", method, blocks.tag(_SCORES_FROM[rule.scores_from]))
