"""The pages: each one's address, name and script."""

from importlib import import_module
from types import ModuleType

# Each page's address and its name in the navigation.
PAGES = {
    "home": "Reality Check",
    "lifting": "Lifting",
    "falling": "Falling",
    "skills": "Skills",
    "point-buy": "Point buy",
    "missiles": "Missiles",
    "dice": "Dice",
    "house-rules": "House rules",
    "screen": "GM screen",
    "sources": "Sources",
}
WITHOUT_CHARTS = ("screen", "sources")


def page_title(address: str) -> str:
    return PAGES["home"] if address == "home" else f"{PAGES[address]} · {PAGES['home']}"


def page_script(address: str) -> ModuleType:
    return import_module(f"pages.{address.replace('-', '_')}")
