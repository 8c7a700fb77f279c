"""The Falling page's answer, in words."""

import math
from collections.abc import Callable
from operator import attrgetter

from markupsafe import Markup

from core.dice.english.short_phrase import ShortPhrase
from core.falling.answer import FallRuling, party_risk
from core.falling.fates import Fall, Outcome, dice_to_roll, outcome, spoken_ruling
from core.falling.heights import SafePit, pit_heights, safe_pit
from core.rules.falling import FallingRule
from core.rules.games import GameRule
from core.units import LENGTH, ROAD_SPEED, SPEED
from ui.falling.settings import AGES, SURFACES, FallingSettings
from ui.kit import blocks
from ui.kit.answer import Answer, Figure, Members, Share, party_ruling
from ui.kit.blocks import bold, markup
from ui.kit.text import amount, decimals_for, number, percent

FATE_COLOURS = {"Unhurt": "sky", "Hurt": "gold", "Dying": "purple", "Dead": "red"}
_AGE_GROUPS = {"adult": "", "elderly": " of the elderly", "child": " of children"}


def by_fate(chances: Outcome) -> dict[str, float]:
    return dict(zip(FATE_COLOURS, (chances.unhurt, chances.hurt, chances.dying, chances.dead), strict=True))


def fall_text(settings: FallingSettings) -> str:
    into = {"hard": "", "water": " into deep water"}.get(
        settings.surface, f" onto {SURFACES[settings.surface].lower()}"
    )
    return settings.height_text + into


def answer(settings: FallingSettings) -> Answer:
    result, entry = settings.result, settings.entry
    roughly = _roughly(result.real_deaths) + _AGE_GROUPS[settings.age]
    if entry is None or (ruling := result.ruling) is None:
        sentence = markup(
            "In reality, by our model, a fall of {} kills {}.", fall_text(settings), bold(roughly)
        )
        return Answer(sentence, notes=[blocks.no_rule(settings.game, "falling", "falling")])
    in_life = markup("In reality, {} die, by our model.", bold(roughly))
    if settings.is_party:
        return _whole_party(settings, entry, ruling, in_life)
    rule, chances = ruling.rule, ruling.outcome
    sentence = markup(
        "{}: {} {}{}. {}",
        bold(entry.name),
        fall_text(settings),
        _claim(settings, chances),
        _if_unaided(settings),
        in_life,
    )
    outcomes = [
        Share(name, chance, FATE_COLOURS[name], is_headline=name == "Dead")
        for name, chance in by_fate(chances).items()
    ]
    return Answer(
        sentence,
        outcomes=outcomes if rule.damage else (),
        notes=[ruling.spoken.small_print, _ignored_controls(settings, ruling)],
        tags=[rule.tag_for(settings.traits)],
        ruling=ruling.spoken.words,
    )


def _claim(settings: FallingSettings, chances: Outcome) -> Markup:
    dead = bold(percent(chances.dead))
    if settings.is_average:
        return markup("kills {} of average people", dead)
    if chances.dropped == chances.dead:
        return markup("kills {} {} of the time", settings.subject, dead)
    kills = markup("kills them {} of the time", dead) if chances.dead else "never kills them"
    return markup("drops {} {} of the time, and {}", settings.subject, bold(percent(chances.dropped)), kills)


def _if_unaided(settings: FallingSettings) -> str:
    return " if nobody helps" if settings.unaided else ""


def _whole_party(
    settings: FallingSettings, entry: GameRule[FallingRule], ruling: FallRuling, in_life: Markup
) -> Answer:
    rule, risk, at = entry.rule, settings.risk, (entry.rule, settings.height_m)
    outcomes = dict(zip(settings.party, risk.each, strict=True))
    at_risk = [name for name, each in outcomes.items() if each.dropped]
    claim: str = "nobody in the party drops"
    if at_risk:
        who = at_risk[0] if len(at_risk) == 1 else "somebody"
        dies = (
            markup("somebody dies {}", bold(percent(risk.somebody_dies)))
            if risk.somebody_dies
            else "nobody dies"
        )
        claim = markup(
            "{} drops {} of the time, and {}{}",
            who,
            bold(percent(risk.somebody_drops)),
            dies,
            _if_unaided(settings),
        )
    sentence = markup("{}: from {}, {}. {}", bold(entry.name), fall_text(settings), claim, in_life)
    spoken = {
        name: spoken_ruling(*at, fall, dice_to_roll(*at, fall)) for name, fall in settings.party.items()
    }
    words, exceptions = party_ruling({name: each.words for name, each in spoken.items()})
    return Answer(
        sentence,
        members=Members("Chance to drop", {name: percent(each.dropped) for name, each in outcomes.items()}),
        exceptions=exceptions,
        notes=[
            *dict.fromkeys(each.small_print for each in spoken.values()),
            _ignored_controls(settings, ruling),
        ],
        tags=list(dict.fromkeys(map(rule.tag_for, settings.members.values()))),
        ruling=words,
    )


def _roughly(chance: float) -> str:
    if chance < 0.01:
        return "under 1%"
    return "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def _ignored_controls(settings: FallingSettings, ruling: FallRuling) -> str:
    """A note on each control that the user has changed and that makes no difference in this game."""
    no_case = "This rule has no case for “{}”, so that changes only the real curve."
    lines = []
    if ruling.ignores_surface:
        lines.append(no_case.format(SURFACES[settings.surface]))
    if ruling.ignores_age:
        lines.append(no_case.format(AGES[settings.age]))
    if ruling.ignores_help:
        lines.append("Nobody lies dying under this rule, so help makes no difference.")
    return " ".join(lines)


def _roll_text(rule: FallingRule, roll: ShortPhrase) -> Markup:
    """The end of a sentence that gives the whole roll, and any sentences that explain it."""
    explanation = " ".join(roll.explanation)
    if not roll.phrase:
        lead = "the damage is rolled as follows" if rule.damage else "this decides whether the victim dies"
        return markup("{}. {}", lead, explanation)
    if rule.damage:
        return markup("the damage is {}. {}", bold(roll.full_phrase), explanation)
    if not roll.has_dice:
        return Markup("there is nothing to roll.")
    return markup("the victim dies if {}. {}", bold(roll.full_phrase), explanation)


def roll_in_words(settings: FallingSettings) -> Markup:
    """What to roll for this fall. Empty for a game without a rule."""
    if (ruling := settings.result.ruling) is None:
        return Markup()
    height = settings.height_text
    if ruling.rule.unit != settings.unit:
        # Rules step at whole units, so 2.999 must not be rounded to 3.
        decimals = decimals_for(ruling.height, lambda each: (math.floor(each), math.ceil(each)))
        height += f" ({amount(ruling.height, ruling.rule.unit, decimals)})"
    return markup("At {} {}", height, _roll_text(ruling.rule, ruling.roll))


def pit_answer(settings: FallingSettings, entry: GameRule[FallingRule]) -> Answer:
    def figure(height_m: float | None, verb: str, chance_of: Callable[[Outcome], float]) -> Figure:
        if height_m is None:
            return Figure("None", f"is deep enough to {verb} them that often")
        depth = settings.first_height(height_m)
        # The chance is for the depth as printed, which is rounded up.
        chance = chance_of(outcome(entry.rule, LENGTH.to_si(depth, settings.units), settings.your_fall))
        label = f"{verb}s them {percent(chance)} of the time"
        return Figure(amount(depth, settings.unit), label, entry.game.colour)

    drops_m, kills_m = pit_heights(entry.rule, settings.your_fall, settings.chance / 100)
    return Answer(
        f"In {entry.name}, the shallowest pits with {settings.chance_text} "
        f"to knock out and to kill {settings.subject}:",
        [figure(drops_m, "drop", attrgetter("dropped")), figure(kills_m, "kill", attrgetter("dead"))],
    )


def safe_depths(settings: FallingSettings, pit: SafePit) -> str:
    """Such as “30 to 59.9 ft”. Each end, typed back in, keeps to both chances."""
    if pit.drops is None or not pit.exists:
        return "None"
    shallowest = settings.first_height(pit.drops)
    if pit.too_deadly is None:
        return f"{amount(shallowest, settings.unit)} or more"
    deepest = round(settings.first_height(pit.too_deadly) - 0.1, 1)
    return f"{number(shallowest)} to {amount(deepest, settings.unit)}" if shallowest <= deepest else "None"


def pit_for(settings: FallingSettings, rule: FallingRule, *falls: Fall) -> SafePit:
    return safe_pit(rule, falls, settings.drops / 100, settings.kills / 100)


def safe_pit_answer(settings: FallingSettings, entry: GameRule[FallingRule]) -> Answer:
    whom = "somebody in the party" if settings.is_party else settings.subject
    sentence = (
        f"The pits that knock out {whom} at least {number(settings.drops, 9)}% of the time, "
        f"but kill at most {number(settings.kills, 9)}%:"
    )
    depths = safe_depths(settings, pit_for(settings, entry.rule, *settings.falls))
    each = {
        name: safe_depths(settings, pit_for(settings, entry.rule, fall))
        for name, fall in (settings.party if settings.is_party else {}).items()
    }
    figure = Figure(depths, "does both" if depths == "None" else "deep", entry.game.colour)
    return Answer(sentence, [figure], members=Members("For each of them alone", each))


def party_answer(settings: FallingSettings, entry: GameRule[FallingRule]) -> Answer:
    risk = party_risk(entry.rule, settings.height_m, list(settings.party.values()))
    unaided = " and nobody helps" if settings.unaided else ""
    return Answer(
        f"If they all fall {fall_text(settings)}{unaided}, each rolling their own dice:",
        [
            Figure(percent(risk.somebody_dies), "that somebody dies", entry.game.colour),
            Figure(percent(risk.somebody_drops), "that somebody drops"),
        ],
    )


def impact_answer(settings: FallingSettings) -> Answer:
    impact, units = settings.impact, settings.units

    def speed_figure(speed_m_s: float, label: str) -> Figure:
        road_speed = amount(ROAD_SPEED.from_si(speed_m_s, units), ROAD_SPEED.unit(units), 0)
        return Figure(amount(SPEED.from_si(speed_m_s, units), SPEED.unit(units)), f"{label} ({road_speed})")

    share = percent(impact.share_of_terminal, certain=False)
    return Answer(
        f"A fall of {settings.height_text} reaches {share} of terminal speed.",
        [
            speed_figure(impact.speed_m_s, "at impact"),
            Figure(amount(impact.seconds, "s", 2), "in the air"),
            speed_figure(impact.terminal_m_s, "terminal"),
        ],
    )
