import pytest

from core.campaign.campaign import Campaign, CampaignError


def test_the_format_is_stored_only_beside_something_else():
    one = Campaign().changed({"game": "brp"})
    assert one.entries == {"game": "brp", "format": "1"}
    assert one.changed({"game": None}).entries == {}


@pytest.mark.parametrize(
    ("entries", "says"),
    [
        (["game"], "some of what it holds cannot be read"),
        ({"format": "1", "game": 5}, "some of what it holds cannot be read"),
        ({"game": "brp"}, "does not say which format"),
        ({"format": "one"}, "does not say which format"),
        ({"format": "9" * 5_000}, "does not say which format"),
        ({"format": "2"}, "newer version"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(entries, says):
    with pytest.raises(CampaignError, match=says):
        Campaign.read(entries)


def test_an_unknown_entry_is_named_and_outlasts_a_change(campaign):
    after = campaign({"map/1": "cave", "copy-2/dice": "a=1", "house/3": "x"}).changed({"game": "brp"})
    assert after.unknown_keys == ["map/1"]
    assert after.entries["map/1"] == "cave"


def test_twenty_house_rules_fit_and_one_more_does_not(campaign):
    full = campaign({f"house/{number}": "rule" for number in range(1, 21)}).within_limits()
    with pytest.raises(CampaignError, match="holds 20 house rules"):
        full.changed({"house/21": "rule"}).within_limits()


def test_a_million_characters_fit_whatever_the_history_holds(campaign):
    room = 1_000_000 - len("format1view/dice")
    full = campaign({"view/dice": "x" * room, "undo": "x" * 1_000}).within_limits()
    with pytest.raises(CampaignError, match="1,000,000 characters"):
        full.changed({"view/dice": "x" * (room + 1)}).within_limits()


def test_each_different_copy_gets_a_key_of_its_own(campaign):
    held = campaign({"copy/dice/brp": "rolls=9"})
    for text in ("rolls=1", "rolls=2", "rolls=1", "rolls=3"):
        held = held.with_copy("dice", "", text)
    assert held.copies("dice", "") == {
        "copy/dice": "rolls=1",
        "copy-2/dice": "rolls=2",
        "copy-3/dice": "rolls=3",
    }


def test_units_that_are_damaged_count_as_not_chosen(campaign):
    assert campaign({"units": "Imperial."}).units is None
