"""The weighing in words: the lead of the answer, and each issue's with its reasons."""

from collections.abc import Iterator

from moot_graph.analysts.projection import node_id
from moot_graph.state import Debate
from moot_graph.weighing import Weighing
from moot_graph.weighing.certainty import Certainty
from moot_graph.weighing.issues import Answer
from moot_orchestrator.report.brief import Brief, Issue, Linchpin, Option, Rating
from moot_orchestrator.report.plain_text import capital, plain
from moot_orchestrator.report.translations import Wording

CERTAINTIES: dict[Certainty, str] = {
    "high": "high certainty",
    "moderate": "moderate certainty",
    "low": "low certainty",
    "very low": "very low certainty",
}
YES_OR_NO = {"supported": "Yes", "refuted": "No"}
DEPENDS = {"for": "It depends, leaning yes", "against": "It depends, leaning no"}
# A direction is about the motion. An issue's own wording may run either way, so none is a "Yes".
DIRECTIONS = {
    "for": "Counts in favour",
    "against": "Counts against",
    "mixed": "Mixed",
    "no effect": "No effect found",
    "not studied": "Not studied",
}
OF_OPTION = {
    "for": "Counts in favour of “{option}”",
    "against": "Counts against “{option}”",
    "mixed": "Mixed for “{option}”",
    "no effect": "No effect found for “{option}”",
    "not studied": "Not studied for “{option}”",
}
BASES = {
    "randomised": ("1 randomised trial", "{n} randomised trials"),
    "comparison group": ("1 study with a comparison group", "{n} studies with a comparison group"),
    "before and after": ("1 before-and-after study", "{n} before-and-after studies"),
    "measurement": ("1 measurement", "{n} measurements"),
    "model": ("1 model", "{n} models"),
    "survey": ("1 survey", "{n} surveys"),
    "review": ("1 review", "{n} reviews"),
    "statement": ("1 statement", "{n} statements"),
    "result": ("1 reported result", "{n} reported results"),
    "theory": ("1 reasoned argument", "{n} reasoned arguments"),
    "forecast": ("1 forecast", "{n} forecasts"),
    "provision": ("1 binding text", "{n} binding texts"),
}


def lead(brief: Brief, of_statement: bool = False) -> str:
    say = Wording(brief.language)
    if brief.outcome:
        return say("Outcome: {outcome}.", outcome=brief.outcome)
    if brief.verdict is None:
        return say("No verdict yet.")
    if brief.verdict == "undecided":
        # That the documents are silent can be said only once they have been read and argued.
        unheard = brief.open or any(finding.status == "open" for finding in brief.findings)
        return say("Not decided.") if unheard or brief.notices else say("The documents don't say.")
    return hedged(_bottom_line(brief, brief.verdict, of_statement, say), brief.certainty, say)


def _bottom_line(brief: Brief, verdict: str, of_statement: bool, say: Wording) -> str:
    if of_statement or brief.genre is None:
        return capital(say.logged(verdict))
    if brief.genre == "open":
        return ""
    directions = {issue.direction for issue in brief.issues if issue.decisive}
    if (brief.genre, verdict) == ("fact", "contested") and "for" in directions:
        return say("In part")
    if brief.genre != "choice":
        return say(YES_OR_NO.get(verdict) or DEPENDS.get(brief.lean or "", "It depends"))
    if brief.choice is None:
        return say("None of the options") if verdict == "refuted" else say("It depends")
    option = plain(brief.choice).rstrip(".。")
    if verdict == "contested":
        return say("It depends, leaning to “{option}”", option=option)
    return capital(option)


def hedged(words: str, certainty: Certainty | None, say: Wording) -> str:
    sure = say(CERTAINTIES[certainty]) if certainty else ""
    both = words and sure and say("{words} ({aside})", words=words, aside=sure)
    return say.ended(both or words or capital(sure))


def instead(brief: Brief, linchpin: Linchpin, say: Wording) -> str:
    """What the answer becomes without it."""
    if linchpin.verdict == "undecided":
        return say("the documents would not decide")
    if linchpin.choice and linchpin.choice != brief.choice:
        return say("the choice would be “{option}”", option=linchpin.choice)
    return say("the verdict would be {verdict}", verdict=say.logged(linchpin.verdict))


def options(debate: Debate, weighing: Weighing) -> Iterator[Option]:
    for rank, option in enumerate(weighing.options, 1):
        own = [
            Rating(issue=node_id(debate, a.issue.id), direction=a.direction, certainty=a.certainty)
            for a in weighing.grid[option.id]
        ]
        key, tied = node_id(debate, option.id), option.id in weighing.tied
        yield Option(id=key, text=option.text, rank=rank, tied=tied, answers=own)


def in_brief(rating: Rating, say: Wording) -> str:
    if rating.certainty is None:
        return "–"
    words = say(DIRECTIONS[rating.direction])
    return say("{words} ({aside})", words=words, aside=say(CERTAINTIES[rating.certainty]))


def issues(debate: Debate, weighing: Weighing, say: Wording) -> Iterator[Issue]:
    """While claims are still being examined, an issue has no answer."""
    weighed = debate.finished or debate.memo is not None
    written = debate.memo.sentences if debate.memo else ()
    for answer in weighing.answers if debate.frame else ():
        issue = answer.issue
        own = (one.text for one in written if (one.section, one.issue) == ("issue", issue.id))
        words = _direction(debate, weighing, answer, say) if weighed else ""
        yield Issue(
            id=node_id(debate, issue.id),
            text=issue.text,
            decisive=issue.decisive,
            answer=say.prose([words, *own]),
            direction=answer.direction if weighed else None,
            certainty=answer.certainty if weighed else None,
            reasons=[*_reasons(weighing, answer, say)] if weighed else [],
            claims=[node_id(debate, key) for key in answer.claims],
            lead=words,
            findings=[node_id(debate, key) for key in answer.findings],
        )


def _direction(debate: Debate, weighing: Weighing, answer: Answer, say: Wording) -> str:
    genre = debate.frame and debate.frame.genre
    own = [one for one in weighing.findings.values() if one.finding.issue == answer.issue.id]
    statuses = {one.status for one in own}
    if answer.direction == "not studied" and "stands" not in statuses:
        if "open" in statuses:
            return say("Not examined")
        if "rejected" in statuses:
            return say("No finding stood")
        # What bears on the issue itself, but on neither side, has still been studied.
        if any(one.finding.bearing == "direct" for one in own):
            return say("Favours neither side")
        return say("No direct evidence") if own else say(DIRECTIONS["not studied"])
    if genre == "choice" and weighing.options:
        return say(OF_OPTION[answer.direction], option=plain(weighing.options[0].text))
    if genre == "open" and answer.certainty:
        return ""  # there is no motion for it to bear on
    return say(DIRECTIONS[answer.direction])


def _reasons(weighing: Weighing, answer: Answer, say: Wording) -> Iterator[str]:
    if answer.basis is None:
        return
    found = (weighing.findings[key] for key in answer.findings)
    leading = (one.finding for one in found if one.side == (answer.side or "against"))
    best = len({one.source for one in leading if answer.basis in (one.design, one.kind)})
    basis = say.count(best, *BASES.get(answer.basis, BASES["statement"]))
    if (others := answer.sources - best) > 0:
        basis += say.count(others, " and 1 other source", " and {n} other sources")
    if answer.opposed:
        basis += say.count(answer.opposed, ", against 1 source", ", against {n} sources")
    yield basis
    yield from (say("one step down for {flaw}", flaw=say.logged(one)) for one in answer.steps_down)
