"""A rule's traits, taken together."""

from collections.abc import Mapping

from core.rules.base import Trait


def default_values(traits: Mapping[str, Trait]) -> dict[str, int]:
    return {name: trait.default for name, trait in traits.items()}
