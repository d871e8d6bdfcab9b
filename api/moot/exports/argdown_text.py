"""The argument in Argdown."""

import re
from collections.abc import Iterator

from moot.exports import Case
from moot_graph.analysts.projection import node_parts
from moot_graph.quote import Quote
from moot_graph.standing import standings
from moot_graph.state import Debate, Docket
from moot_orchestrator.report.plain_text import plain

# Any ASCII sign may start a title, a link, a tag, a comment, data or a shortcode such as ".v.".
SIGNS = re.compile(r"[\\\[\]<>{}#*_@/:+=]|^[-(]|-(?=>)|\.(?=\S+\.)")


def argdown(case: Case) -> str:
    return "\n\n".join(_paragraphs(case)) + "\n"


def _paragraphs(case: Case) -> Iterator[str]:
    debate, brief = case.debate, case.brief
    signs = {"for": "+", "against": "-"}
    sided = [f"  {signs[d.side]} [{d.id}]" for d in debate.claims.values() if d.side]
    motion = _text(brief.proposition or brief.question)
    if case.notice:
        yield f"[Notice]: {_text(case.notice)} #outdated"
    yield "\n".join([f"[Motion]: {motion} #{brief.verdict or 'unfinished'}", *sided])
    for n, action in enumerate(brief.actions, 1):
        grounds = (f"  + [{node_parts(anchor)[1]}]" for anchor in action.anchors)
        yield "\n".join([f"[A{n}]: {_text(action.text)} #recommendation", *grounds])
    for key, claim in standings(debate).items():
        head = f"[{key}]: {_text(claim.docket.claim.statement)} #{claim.status}"
        yield "\n".join([head, *_grounds(debate, claim.docket)])


def _grounds(debate: Debate, docket: Docket) -> Iterator[str]:
    key = docket.id
    for n, quote in enumerate(docket.claim.evidence, 1):
        yield f"  + [{key}-E{n}]: {_quoted(quote)}"
    for n, condition in enumerate(docket.preconditions, 1):
        tag = "cited" if condition.quote else "assumed"
        yield f"  + [{key}-P{n}]: {_text(condition.text)} #{tag}"
    yield from (f"  + [{premise}]" for claim, premise in sorted(debate.depends) if claim == key)
    for dispute in docket.disputes:
        challenge = dispute.challenge
        yield f"  - [{challenge.id}]: {_text(challenge.text)} #{dispute.status}"
        if challenge.quote:
            yield f"    + [{challenge.id}-E]: {_quoted(challenge.quote)}"
        if dispute.ruling and not dispute.upheld:
            yield f"    - [{challenge.id}-ruling]: {_text(dispute.ruling.reason)} #ruling"


def _quoted(quote: Quote) -> str:
    return _text(f"“{quote.text}” ({quote.cited_as})") + " #evidence"


def _text(text: str) -> str:
    return SIGNS.sub(r"\\\g<0>", plain(text))
