"""The Jumping page's answer, in words."""

import math

from core.capacity.amounts import Character
from core.capacity.ruling import spoken_ruling
from core.rules.games import GameRule
from core.rules.jumping import JumpingRule
from core.rules.wording import Spoken
from ui.capacity.words import chance_figure, share_text, yes_or_no
from ui.jumping.settings import JUMPS, JumpingSettings
from ui.kit.answer import Answer, Figure, Members
from ui.movement.answer import for_one, for_party, without_rule


def _spoken(settings: JumpingSettings, entry: GameRule[JumpingRule], character: Character) -> Spoken:
    rule = entry.rule
    return spoken_ruling(
        rule,
        settings.formula(rule),
        character,
        amount=settings.limit_text(settings.attempt(entry, character).typical),
        counted_in=rule.unit,
        scene={
            "gap": rule.from_si(settings.gap_m),
            "running": settings.is_running,
            "upward": settings.is_upward,
        },
    )


def _real_share(settings: JumpingSettings) -> list[Figure]:
    if settings.real is None:
        return []
    able = share_text(1 - float(settings.real.share_below(settings.gap_m)))
    return [Figure(able, f"of {settings.real_name} do ({settings.real_tag})", "reality")]


def answer(settings: JumpingSettings) -> Answer:
    if (entry := settings.ruled) is None:
        return without_rule(settings, f"a {JUMPS[settings.jump].lower()} jump")
    chances, colour = settings.chances, entry.game.colour
    if not settings.is_party:
        (chance,) = chances.values()
        figure = chance_figure(chance, f"clears {settings.gap_text}", colour)
        return for_one(
            settings, entry, _spoken(settings, entry, settings.traits), [figure, *_real_share(settings)]
        )
    return for_party(
        settings,
        entry,
        lambda character: _spoken(settings, entry, character),
        [
            chance_figure(math.prod(chances.values()), f"all clear {settings.gap_text}", colour),
            *_real_share(settings),
        ],
        Members("Each clears it", {name: yes_or_no(chance) for name, chance in chances.items()}),
    )
