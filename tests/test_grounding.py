"""What code can tell about a quote, and about a claim made from it."""

import pytest

from logs import quote
from moot_knowledge.language.kinds import possible_kinds
from moot_knowledge.proof.numbers import ungrounded
from moot_knowledge.proof.wording import flaws


@pytest.mark.parametrize(
    ("claim", "cited", "invented"),
    [
        ("Bills rose 9%", "Bills rose nine per cent", []),
        ("1,600,000 jobs", "1.6 million jobs", []),
        ("$9bn a year", "a $9 billion cost", []),
        ("$9.9 a week", "$9.90 a week", []),
        ("90% of homes", "nine out of ten homes", []),
        ("a 25% fall", "from 200 to 150 cases", []),
        ("2,000 kg", "2 tonnes", []),
        ("at least 2%", "rises of 2–25%", []),
        ("Bills rose 8%", "Bills rose 8.6 per cent", ["8"]),
        ("Bills rose 550%", "Bills rose $550", ["550"]),
        ("1.6 billion jobs", "1.6 million jobs", ["1.6 billion"]),
        ("5 percentage points", "5 per cent", ["5"]),
        ("Sales halved in 2019", "Sales fell in 2018", ["halved", "2019"]),
    ],
)
def test_numbers_are_compared_as_numbers(claim, cited, invented):
    assert ungrounded(claim, cited) == invented


RESULT = "Since the levy began, litter in Australia fell by 40%."


@pytest.mark.parametrize(
    ("said", "claim", "grounds"),
    [
        (RESULT, "After the levy, litter fell 40%, as of 2020.", []),
        (RESULT, "After the levy, litter in Canada fell 40%.", ["name"]),
        ("Litter fell by 40%.", "Canada litter fell 40%.", ["name"]),
        (RESULT, "After the levy, litter fell 40% in 2018.", ["number"]),
        (RESULT, "Because of the levy, litter fell 40%.", ["cause"]),
        (RESULT, "The levy reduced litter by 40%.", ["cause"]),
        ("With a levy, shops will hire.", "A levy will hire.", ["cause"]),
        ("With a levy, shops will hire.", "Shops will hire.", []),
        ("The levy did not cut litter.", "The levy cut litter.", ["negation"]),
        ("Rents rose 9% and wages 2%.", "Wages rose 9% and rents 2%.", ["order"]),
        ("The levy will cut litter.", "The levy cut litter.", ["certainty"]),
        ("The levy may cut litter.", "The levy cuts litter.", ["certainty"]),
        ("The levy cut litter.", "A levy always cuts litter.", ["scope"]),
        ("The levy cut litter.", "The levy delights tourists and turtles.", ["wording"]),
    ],
)
def test_a_claim_may_say_no_more_than_its_quote(said, claim, grounds):
    found = flaws(claim, quote(said, date="2020"), "Should we have a levy?")
    assert [flaw.ground for flaw in found][:1] == grounds


@pytest.mark.parametrize(
    ("text", "context", "kinds"),
    [
        ("Emissions went down by 8.6 per cent.", "", ("result",)),
        ("Households will pay $9 a week.", "", ("forecast",)),
        ("Output is projected to grow.", "", ("forecast",)),
        ("Bills are $200 lower in 2031.", "", ("forecast",)),
        ("Savings of $300 for each family.", "The plan will mean:", ("forecast",)),
        ("If a firm paid $100, it made less.", "", ("theory", "opinion")),
        ("A tax on protected goods raises prices.", "", ("theory", "opinion")),
        ("The purpose of a levy is to protect locally produced bags.", "", ("opinion",)),
        ("The Retail Council supports the levy that cut litter.", "", ("opinion",)),
        ("The evidence supports a fall, as litter fell by 9%.", "", ("result",)),
        ("We must scrap a levy that cost 9%.", "", ("opinion",)),
    ],
)
def test_grammar_limits_what_kind_a_quote_can_be(text, context, kinds):
    assert possible_kinds(quote(text, context=context, date="2020")) == kinds
