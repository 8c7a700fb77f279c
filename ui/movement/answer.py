"""The parts of an answer that Jumping, Running and Breath share."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from core.capacity.amounts import Attempt, Character
from core.rules.games import GameRule
from core.rules.wording import Spoken, addressed_to
from ui.capacity.words import against_real, subject_name
from ui.kit import blocks
from ui.kit.answer import Answer, Figure, Members, party_ruling
from ui.kit.blocks import bold, markup
from ui.movement.settings import MovementSettings


def real_average(settings: MovementSettings) -> list[Figure]:
    if settings.real is None:
        return []
    median = settings.real_text(float(settings.real.quantile(0.5)))
    return [
        Figure(median, f"real average {settings.wording.amount.lower()} ({settings.real_tag})", "reality")
    ]


def without_rule(settings: MovementSettings, missing: str = "") -> Answer:
    """`missing` names the part that your game's rule lacks, if it has the rest."""
    topic, entry = settings.rule_type.topic, settings.entry
    note = (
        f"{entry.name} has no rule here for {missing}."
        if entry
        else blocks.no_rule(settings.game, topic, topic)
    )
    if settings.real is None:
        return Answer(settings.real_source, notes=[note])
    median = settings.real_text(float(settings.real.quantile(0.5)))
    return Answer(
        f"Among real {settings.real_name}, the average person {settings.wording.verb} {median}.", notes=[note]
    )


def _sentence(settings: MovementSettings, entry: GameRule[Any], who: str, attempt: Attempt) -> Markup:
    return markup(
        "{}: {} {} {}{}{}, {}.",
        bold(entry.name),
        who,
        settings.wording.verb,
        bold(settings.limit_text(attempt.typical)),
        f" {settings.wording.manner}".rstrip(),
        " on a typical roll" if attempt.rolled else "",
        against_real(settings, attempt.typical),
    )


def for_one(
    settings: MovementSettings, entry: GameRule[Any], spoken: Spoken, figures: list[Figure]
) -> Answer:
    attempt = settings.attempt(entry, settings.traits)
    return Answer(
        _sentence(settings, entry, subject_name(settings, entry.rule), attempt),
        figures,
        notes=[spoken.small_print],
        tags=[entry.rule.tag_for(settings.traits)],
        ruling=spoken.words,
    )


def for_party(
    settings: MovementSettings,
    entry: GameRule[Any],
    spoken: Callable[[Character], Spoken],
    figures: list[Figure],
    members: Members,
) -> Answer:
    """It leads with the least able member, who holds the rest back."""
    attempts = {name: settings.attempt(entry, traits) for name, traits in settings.members.items()}
    last = min(attempts, key=lambda name: (attempts[name].typical, attempts[name].roll.mean))
    rulings = {name: spoken(traits).words for name, traits in settings.members.items()}
    usual, exceptions = party_ruling(rulings)
    if len(exceptions) > 1 or list(rulings.values()).count(usual) <= len(rulings) / 2:
        usual, exceptions = addressed_to(last, rulings[last]), []
    differ = len({each.typical for each in attempts.values()}) > 1
    return Answer(
        _sentence(settings, entry, f"{last}, who does worst," if differ else last, attempts[last]),
        figures,
        tags=[*dict.fromkeys(map(entry.rule.tag_for, settings.members.values()))],
        ruling=usual,
        members=members,
        exceptions=exceptions,
    )
