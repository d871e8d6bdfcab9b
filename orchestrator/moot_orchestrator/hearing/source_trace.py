"""The examiner traces a quote through the outside sources. Code decides what follows."""

from collections.abc import Iterator
from dataclasses import asdict

from moot_graph.moves import Challenge, Trace
from moot_graph.moves.payload import Hit
from moot_graph.state import Debate, Docket
from moot_knowledge.outside.tracer import Findings, Traced
from moot_orchestrator.steps import Beyond, Consult, Decide, Step

# Each costs a reading, and a ruling if it is raised.
OFFERED = 1


def steps(debate: Debate, docket: Docket) -> Iterator[Step]:
    """No `Cleared` comes of it, so a source that could not be traced has passed nothing."""
    opened, quote = debate.open, docket.quote
    if not opened.outside:
        return

    async def consult(beyond: Beyond) -> Trace:
        found = await beyond.tracer.trace(
            quote, opened.question, opened.outside, opened.rules, opened.as_of
        )
        return Trace.model_validate(
            {
                "claim": docket.id,
                "works": [asdict(work) for work in found.works],
                "hits": found.hits,
                "read": found.read,
                "warnings": list(_warnings(quote.document, found)),
            }
        )

    yield Consult(f"{docket.id}/trace", docket.examiner, consult)
    for work in _trace(debate, docket).works:
        if work.status == "retracted" and work.relied_on:
            challenge = Challenge(
                id=f"{docket.id}-retracted",
                target=docket.id,
                check="source",
                ground="retracted",
                text=f"it rests on a retracted work: “{work.cited}” {work.note}",
            )
            yield Decide(f"{docket.id}/retracted", docket.examiner, challenge)
            return


def objections(debate: Debate, docket: Docket) -> tuple[Hit, ...]:
    """The outside sentences for the case check."""
    return _trace(debate, docket).hits[:OFFERED]


def _trace(debate: Debate, docket: Docket) -> Trace:
    return debate.move(f"{docket.id}/trace", Trace) or Trace(claim=docket.id)


def _warnings(document: str, found: Findings) -> Iterator[str]:
    for work in filter(_is_news, found.works):
        verb = "rests on" if work.relied_on else "mentions"
        yield f"A quote from {document} {verb} “{work.cited}”, which {work.note}."
    if found.gaps:
        yield (
            f"A quote from {document} was not fully traced: {'; '.join(found.gaps)}. "
            "That is not a passed check."
        )


def _is_news(work: Traced) -> bool:
    # Most documents are not papers, so a title that no catalogue has says nothing.
    return work.status in ("retracted", "doubted") or (work.is_doi and work.status != "found")
