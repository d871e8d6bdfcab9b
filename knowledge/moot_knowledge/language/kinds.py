"""What a sentence's own grammar allows it to be: a result, a theory, a forecast or an opinion.

A referee chooses only among these, so no model can turn "will" into something that happened.
"""

import re

from moot_graph.quote import Kind, Quote
from moot_knowledge.language.detection import language_of
from moot_knowledge.language.words import cue

OPINION = cue(
    r"should|must|ought|(?:we|i) (?:\w+ )?(?:need|believe|think|feel|want|hope|urge|recommend"
    r"|support|oppose|decided|intend|promise|announce|ensure)|supposed(?! to)|so-called|good for|"
    r"(?:have|ve|s|has) got to|in (?:my|our) (?:view|opinion|judge?ment)"
    r"|good news|bad news|utterly|disgrace\w*|outrageous|ridiculous|absurd|terrible"
    r"|wonderful|right thing|unfair|responsible(?! for)|reckless"
    r"|toxic(?= (?:\w+ )?(?:tax|law|polic))"
    # An intention or an endorsement shows no effect.
    r"|(?:purpose|aim|goal) of [^.]{1,60} is to"
    r"|(?:is|are|was|were) (?:\w+ )?(?:designed|intended|meant) to"
    r"|(?:(?<=\w )(?-i:[A-Z])\w+ |(?<=[“\"]))(?:supports|opposes|welcomes|urges|demands|calls for)"
)
PREDICTION = cue(
    r"forecasts?|project(?:s that|ed|ions?)|expect(?:s|ed)?|predict(?:s|ed|ions?)?|scenarios?"
    r"|modell?ing|anticipate[sd]?"
)
FUTURE = cue(r"will|wo(?:uld)?n['’]t|shall|\w+['’]ll|going to|set to|would|could|might|likely to")
ESTIMATE = cue(r"estimat(?:es?|ed)")
SUPPOSITION = cue(r"if|unless|suppose|imagine|consider|assum(?:e|ing)|hypothetical|would have")
RULE = re.compile(r"When(?:ever)? .*\b(?:is|are)\b")
# A participle after one of these words describes something; it does not narrate.
DESCRIBES = (
    "is are be being the a an of and or to from on in for with as upon their its "
    "higher lower locally domestically"
)
PAST = cue(
    r"was|were|had|did|(?:has|have) (?:\w+ )?(?:\w+ed|been|grown|risen|fallen|gone|cut|shown|made)"
    r"|fell|rose|grew|went|saw|took|shrank|became|ran|cut(?= [^,.]+ by \d)|"
    + "".join(rf"(?<!\b{word} )" for word in DESCRIBES.split())
    + r"(?<!-)(?<!, )(?<!^)(?!noted|mentioned|discussed|stated)"
    + r"(?:\w{2,}[^e\W]ed|found|lost|paid|led|made|spent|built|kept)(?! by \D)"
)
YEAR = re.compile(r"(?<![\d$.,])(?:1[6-9]|2[01])\d\d(?![\d%]|[.,]\d)")
QUANTITY = re.compile(
    r"[$€£]\s?\d|\d\s?(?:%|per ?cent|percentage|million|billion|thousand|tonnes?|tons?|times)"
    r"|\b(?:per ?cent|doubled|halved|tripled|(?:two|three|four|five|ten) times)\b|\d,\d{3}|\d\.\d"
    r"|\b(?:from|to|by) (?!(?:1[6-9]|2[01])\d\d\b)\d",
    re.IGNORECASE,
)
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
PLACE = re.compile(
    r"\b(?:[Ii]n|[Aa]cross|[Tt]hroughout) (?:the )?(?:central |(?:nor|sou)thern |(?:ea|we)stern )?"
    rf"(?!(?:{MONTHS}|Table|Figure|Chapter|Section)\b)([A-Z][a-z]+(?: [A-Z][a-z]+)*)\b(?!['’-])"
    r"(?=[,.;]|$| (?:by|and|in|to|from|since|after|where|was|were|ha[sd]|have|fell|rose|\w+ed)\b)"
)
# German and Chinese, in the order in which they are tried. Any other sentence can be any kind.
OTHER_CUES: tuple[tuple[re.Pattern[str], tuple[Kind, ...]], ...] = (
    (
        cue(r"sollten?|muss|müssen|glauben?|Meinung|Ansicht", "应该|应当|必须|我们?(?:认为|相信)"),
        ("opinion",),
    ),
    (cue(r"voraussichtlich|prognos\w+|erwarte\w*|Szenario", "预计|预测|将会|有望"), ("forecast",)),
    (cue(r"wenn|falls|sofern", "如果|假如|只要|只有"), ("theory",)),
    (cue(r"(?:würde|könnte|dürfte)n?", "可能|将"), ("forecast", "theory")),
    (
        cue(r"wurden?|sank(?:en)?|stieg(?:en)?|fiel(?:en)?|(?:senk|erhöh|koste)ten?", "了"),
        ("result", "theory"),
    ),
)


def years(text: str) -> list[int]:
    return [int(year) for year in YEAR.findall(text)]


def place(text: str) -> str | None:
    """Where an English sentence says that something happened."""
    found = PLACE.search(text) if language_of(text) == "en" else None
    return found[1] if found else None


def possible_kinds(quote: Quote) -> tuple[Kind, ...]:
    """The kinds that `quote` could be, the likeliest first."""
    # "The plan will mean:" makes a forecast of each item under it.
    text = f"{quote.context} {quote.text}" if quote.context.endswith(":") else quote.text
    ahead = quote.year is not None and any(year > quote.year for year in years(text))
    if language_of(text) != "en":
        cued = (kinds for pattern, kinds in OTHER_CUES if pattern.search(text))
        return ("forecast",) if ahead else next(cued, ("theory", "result", "forecast", "opinion"))
    if OPINION.search(text):
        return ("opinion",)
    if ahead or PREDICTION.search(text):
        return ("forecast",)
    if FUTURE.search(text):
        if SUPPOSITION.search(text) and not ESTIMATE.search(text):
            return ("theory",)
        return ("forecast",) if QUANTITY.search(text) else ("forecast", "theory")
    if SUPPOSITION.search(text) or (RULE.match(text) and not QUANTITY.search(text)):
        return ("theory", "opinion")
    if QUANTITY.search(text):
        return ("result",) if PAST.search(text) else ("result", "theory", "opinion")
    return ("result", "theory", "opinion") if PAST.search(text) else ("theory", "opinion")
