"""What effect a sentence speaks of, and whether as good or bad news. This only guides a search."""

import re

from moot_graph.quote import Quote
from moot_knowledge.language.kinds import MONTHS, PAST
from moot_knowledge.language.words import cue, stem, stems
from moot_knowledge.proof.wording import only_sequence

UP = (
    r"rais\w+|ris(?:e|es|en|ing)|rose|increas\w+|higher|greater|more|gr[oe]w\w*|boost\w*|creat\w+"
    r"|adds?|up(?! to)"
)
DOWN = r"reduc\w+|cuts?|cutting|lower\w*|f[ae]ll\w*|less|fewer|declin\w+|drop\w*|down"
CHANGE = re.compile(rf"\b(?:(?P<up>{UP})|{DOWN})\b(?=(?: in| the| a)* ?(?P<of>\w*))", re.IGNORECASE)
WANTED = cue(
    r"jobs|employment|wages|profits?|earn\w*|incomes?|investment|innovat\w+|productivity|sales"
    r"|revenues?|exports|output|economy|safety|health|quality|scores?"
)
UNWANTED = cue(
    r"prices|costs?|bills|pay\w*|unemployment|debt|inflation|pollution|emissions|waste|deaths"
    r"|injuries|crime|risks?|delays?|errors|poverty|traffic"
)
HELP = cue(
    r"benefit\w*|sav(?:e|es|ed|ing)|gains?|improv\w+|help\w*|cheap\w*|efficient"
    rf"|effective(?! (?:{MONTHS}|on|from|\d))"
    r"|strengthen\w*|incentives?|encourag\w+|better|faster"
)
HARM = cue(
    r"harm\w*|hurt\w*|damag\w+|costs?(?!-)|costly|burden\w*|los[est]\w*|worse|expensive"
    r"|inefficient|destroy\w*|fail\w*|devastat\w+|threat\w*|suffer\w*|weaken\w*"
)
# What follows from the subject's absence tells the opposite about the subject.
ENDING = r"repeal\w*|aboli\w+|scrap\w*|terminat\w+|remov(?:ing|al)|eliminat\w+|getting rid"
ABSENCE = cue(f"without|{ENDING}")
LESS = rf"{ENDING}|cut|cutting|reduc(?:ing|ed|tions?)|lower(?:ing|ed)?"
CONCEDES = re.compile(
    r"^(?:However|But|Yet|Still|Even so|Nevertheless|At the same time|In the same)\b|, however,"
    r"|\b(?:cannot (?:be )?(?:separat|rule|attribut|tell)|too (?:small|short|early)|caveat"
    r"|limitation|only (?:covers?|covered|applies|applied)|(?:did|does) not (?:cover|measure))"
)
NEGATED = cue(rf"(?:not|never|\w+n['’]t|fail\w* to) (?:actually |\w+ly )?(?<!only )(?:{UP}|{DOWN})")
DENIES = cue(r"not(?! only)|never|\w+n['’]t")
LOST = cue(r"lost|loss\w*")
MEASURES = "cent percent year month week million billion"
NEAR = 30  # characters


def tone(text: str) -> int:
    """1 for good news, -1 for bad, 0 for neither or both."""
    score = sum(_change(text, change) for change in CHANGE.finditer(text))
    score = -score if NEGATED.search(text) else score
    score = score or len(HELP.findall(text)) - len(HARM.findall(text))
    if DENIES.search(text) and (not NEGATED.search(text) or ABSENCE.search(text)):
        return 0  # too tangled for word lists
    sign = (score > 0) - (score < 0)
    return -sign if ABSENCE.search(text) else sign


def only_bad(text: str) -> bool:
    good = HELP.search(text) or any(_change(text, c) > 0 for c in CHANGE.finditer(text))
    return tone(text) < 0 and not good


def reverses(text: str, subject: str) -> bool:
    """Whether `text` is about having less of `subject`: "tariff cuts", "repealing the tax"."""
    words = [stem(word) for word in re.findall(r"\w+", CHANGE.sub("", subject))]
    name = r"\w* ".join(words) or "$^"
    between = r"of|in|to|the|a|our|its|this|their|\w+['’]s?|import|export|existing|high|remaining"
    less = rf"(?:{LESS})(?: (?:{between}))* {name}"
    cuts = rf"(?:the|of|from|by) {name}\w* (?:cuts|reductions?)"
    return bool(re.search(rf"\b(?:{less}|{cuts})", text, re.IGNORECASE))


def mentions(text: str, subject: str) -> float:
    """The share of the subject's words that `text` has. A "tariff increase" is about tariffs."""
    words = stems(CHANGE.sub("", subject))
    return len(words & stems(re.sub(r"\bnon-\w+", "", text))) / len(words) if words else 0


def same_outcome(one: str, other: str, subject: str) -> bool:
    """Whether two sentences speak of the same effect, and not only of the same `subject`."""
    words = (stems(CHANGE.sub("", text)) for text in (one, other))
    shared = set.intersection(*words)
    outcomes = stems(" ".join(WANTED.findall(one) + UNWANTED.findall(one)))
    others = shared - stems(f"{subject} {MEASURES}")
    # "Emissions" is an outcome even where the subject is a price on emissions.
    named = outcomes & stems(" ".join(WANTED.findall(other) + UNWANTED.findall(other)))
    return bool(named or others & outcomes) or len(others) > (1 if subject else 3)


def objection(cited: Quote, other: Quote) -> str:
    """How `other` could count against `cited`: which decides what is asked about it."""
    if other.source == cited.source:
        return (
            "coincidence" if only_sequence(cited.text) and PAST.search(other.text) else "concession"
        )
    return "cause" if tone(other.text) == tone(cited.text) != 0 else "contrary"


def _change(text: str, change: re.Match[str]) -> int:
    """More of what is wanted, or less of what is not, is good."""
    start, end = change.span()
    if LOST.search(text[end : end + 2 * NEAR]):
        return 0  # "more jobs lost" is no gain
    # What "fell by" an amount is the clause's subject, however far back that stands.
    clause = text[:start].rpartition(",")[2] if text.startswith(" by ", end) else ""
    for window in (text[end : end + NEAR], text[max(0, start - NEAR) : start], clause):
        if desire := bool(WANTED.search(window)) - bool(UNWANTED.search(window)):
            return desire if change["up"] else -desire
    return 0
