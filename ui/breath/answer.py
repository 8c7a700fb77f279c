"""The Breath page's answers, in words."""

import math

from core.breath.drowning import Swim, stages
from core.capacity.amounts import Attempt, Character
from core.capacity.ruling import spoken_ruling
from core.rules.breath import BreathRule
from core.rules.games import GameRule
from core.rules.wording import Spoken
from core.units import LENGTH
from ui.breath.settings import BreathSettings
from ui.capacity.words import chance_figure, subject_name, yes_or_no
from ui.kit.answer import Answer, Figure, Members
from ui.kit.text import amount, number, rounded_down
from ui.movement.answer import for_one, for_party, real_average, without_rule


def _rounds(rule: BreathRule, count: float) -> str:
    word = "second" if rule.round_seconds == 1 else "round"
    return f"{number(count)} {word}{'' if count == 1 else 's'}"


def _spoken(rule: BreathRule, character: Character) -> Spoken:
    typical = stages(rule, character).holding.typical
    return spoken_ruling(
        rule, rule.hold, character, amount=_rounds(rule, rule.from_si(typical)), counted_in="rounds"
    )


def _lasts(settings: BreathSettings, stage: Attempt, state: str, colour: str) -> Figure:
    return Figure(
        settings.limit_text(stage.typical), f"{state}, typically" if stage.rolled else state, colour
    )


def answer(settings: BreathSettings) -> Answer:
    if (entry := settings.entry) is None:
        return without_rule(settings)
    rule, colour = entry.rule, entry.game.colour
    if not settings.is_party:
        lasts = stages(rule, settings.traits)
        awake = [_lasts(settings, lasts.awake, "to pass out", colour)] if rule.awake else []
        figures = [*awake, _lasts(settings, lasts.alive, "to die", colour), *real_average(settings)]
        return for_one(settings, entry, _spoken(rule, settings.traits), figures)
    each = {name: stages(rule, traits) for name, traits in settings.members.items()}
    first = min((lasts.alive for lasts in each.values()), key=lambda stage: stage.typical)
    return for_party(
        settings,
        entry,
        lambda character: _spoken(rule, character),
        [_lasts(settings, first, "until the first dies", colour), *real_average(settings)],
        Members(
            "Holds their breath for",
            {name: settings.limit_text(lasts.holding.typical) for name, lasts in each.items()},
        ),
    )


def _swim_verdict(swim: Swim) -> str:
    return "easily" if swim.easily == 1 else yes_or_no(swim.conscious).lower()


def swim_answer(settings: BreathSettings, entry: GameRule[BreathRule]) -> Answer:
    rule, unit = entry.rule, LENGTH.unit(settings.units)
    if (swim := settings.swim(rule, settings.traits)) is None:
        return Answer(f"We have no swimming speed for {entry.name}.")
    length, tags = amount(settings.length, unit, 4), [rule.tag_for(settings.traits)]
    if settings.is_party:
        swims = {
            name: each for name, traits in settings.members.items() if (each := settings.swim(rule, traits))
        }
        everyone = math.prod(each.conscious for each in swims.values())
        return Answer(
            f"Can the party swim {length} under water?",
            [chance_figure(everyone, "all arrive conscious", entry.game.colour)],
            members=Members("Each arrives", {name: _swim_verdict(each) for name, each in swims.items()}),
            tags=tags,
        )
    takes = "They cannot move." if math.isinf(swim.rounds) else f"It takes {_rounds(rule, swim.rounds)}."
    farthest = amount(rounded_down(LENGTH.from_si(swim.farthest_m, settings.units)), unit)
    return Answer(
        f"Can {subject_name(settings, rule)} swim {length} under water? {takes}",
        [
            chance_figure(swim.conscious, "arrives conscious", entry.game.colour),
            chance_figure(swim.easily, "with breath to spare", entry.game.colour),
            Figure(farthest, "before their breath runs out"),
        ],
        tags=tags,
    )
