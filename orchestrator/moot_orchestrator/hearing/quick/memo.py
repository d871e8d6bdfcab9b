"""The memo, assembled by code: the weighing in a sentence, and the quotes in plain frames."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from moot_graph.moves.findings import Finding
from moot_graph.moves.memo import Manuscript, Proofreading, Sentence
from moot_graph.state import Debate
from moot_graph.weighing import Weighing, weigh
from moot_orchestrator.hearing import memo
from moot_orchestrator.hearing.findings import flat
from moot_orchestrator.hearing.memo import KEY, SYNTHESIZER
from moot_orchestrator.hearing.quick import conclusions, objections
from moot_orchestrator.protocol import Agenda
from moot_orchestrator.referee import REFEREE
from moot_orchestrator.report.translations import Wording
from moot_orchestrator.steps import Decide

QUOTED = 8  # findings that take a side, on one issue
BACKGROUND = 4  # and others, in the whole memo
FRAMES = {
    "result": "{source} reports: {quotes}",
    "forecast": "{source} expects: {quotes}",
    "theory": "{source} argues: {quotes}",
    "opinion": "{source} holds: {quotes}",
    "provision": "{source} says: {quotes}",
    "background": "Not weighed, from {source}: {quotes}",
    "caution": "But {source} adds: {quotes}",
    "corrected": "One claim fell to this, from {source}: {quotes}",
}


def steps(debate: Debate, charge: str = "", given: Sequence[Sentence] = ()) -> Agenda:
    """With a `charge`, the answer and the actions are those `given`."""
    if f"{KEY}draft" not in debate.turns:
        weighing = weigh(debate)
        own = given if charge else conclusions.drawn(debate, weighing)
        drafted = memo.in_order([*own, *_evidence(debate, weighing, apart=not charge)])
        numbered = (one.model_copy(update={"id": f"S{n}"}) for n, one in enumerate(drafted, 1))
        yield Decide(f"{KEY}draft", SYNTHESIZER, Manuscript(sentences=tuple(numbered)))
    draft = debate.move(f"{KEY}draft", Manuscript)
    assert draft
    if f"{KEY}proof/1" not in debate.turns:
        yield Decide(
            f"{KEY}proof/1", REFEREE, Proofreading(faults=memo.proof(debate, draft.sentences))
        )
    proof = debate.move(f"{KEY}proof/1", Proofreading)
    assert proof
    passed = [one for one in draft.sentences if not proof.faults[one.id]]
    yield from memo.close(debate, passed, len(draft.sentences) - len(passed))


def _evidence(debate: Debate, weighing: Weighing, apart: bool) -> Iterator[Sentence]:
    """With `apart`, the best finding against the answer has its own section."""
    say, weighed = Wording.in_debate(debate), weighing.findings
    standing = sorted(
        (w for w in weighed.values() if w.status == "stands"), key=lambda w: -w.weight
    )
    if not standing:
        return
    chosen = weighing.choice and weighing.choice.id
    opposed = (
        one.finding
        for one in standing
        if (one.finding.option != chosen if chosen else weighing.lean not in (None, one.side))
    )
    against = next(opposed, None) if apart else None
    context = [one.finding for one in weighed.values() if one.status == "context"]
    aside = [one for one in context if one.bearing != "caution" and _is_sentence(one)]
    del aside[BACKGROUND:]
    shown = {against.text} if against else set()
    for answer in weighing.answers:
        issue = answer.issue.id
        own = [one for one in standing if one.finding.issue == issue]
        own.sort(key=lambda one: one.side != answer.side)
        found = [one.finding for one in own[:QUOTED]] + [one for one in aside if one.issue == issue]
        # An issue's only finding stays with it.
        found = [one for one in found if one.text not in shown] or found[:1]
        shown |= {one.text for one in found}
        fallen = (w.finding for w in weighed.values() if w.status == "rejected")
        said = chain(
            _framed(debate, say, found),
            _cautions(debate, say, [f for f in fallen if f.issue == issue], "corrected"),
        )
        # One caution may have been set against several claims.
        for one in {one.text: one for one in said}.values():
            yield one.model_copy(update={"issue": issue})
    for one in _framed(debate, say, [against] if against else []):
        yield one.model_copy(update={"section": "against"})


def _is_sentence(finding: Finding) -> bool:
    """A caption or a lone row says nothing without its table."""
    return finding.text.rstrip("\"'”’)").endswith((".", "!", "?", "。"))


def _framed(debate: Debate, say: Wording, found: Iterable[Finding]) -> Iterator[Sentence]:
    """What one speaker says to one effect stands together."""
    runs: dict[tuple[object, ...], list[Finding]] = {}
    for one in found:
        first, frame = one.evidence[0], one.kind if one.side else one.bearing
        runs.setdefault((frame, one.side, first.document, first.speaker), []).append(one)
    for run, own in runs.items():
        yield _quoted(say, str(run[0]), own)
        yield from _cautions(debate, say, own, "caution")


def _cautions(
    debate: Debate, say: Wording, found: Sequence[Finding], frame: str
) -> Iterator[Sentence]:
    ids = {one.id for one in found}
    for docket in (docket for docket in debate.dockets if ids & set(docket.claim.findings)):
        for dispute in docket.disputes:
            if caution := debate.findings.get(objections.caution_id(dispute.challenge)):
                yield _quoted(say, frame, [caution])


def _quoted(say: Wording, frame: str, found: Sequence[Finding]) -> Sentence:
    quotes = sorted((quote for one in found for quote in one.evidence), key=lambda q: q.start)
    first = quotes[0]
    # The evidence table names the document. A title is needed only where nobody speaks.
    source = first.speaker or say("“{text}”", text=flat(first.title))
    source += f" ({first.year})" if first.year else ""
    said = [first.caption, *(quote.text for quote in quotes)]
    marked = " ".join(say("“{text}”", text=flat(text)) for text in said if text)
    text = say(FRAMES[frame], source=source, quotes=marked)
    return Sentence(id="", section="issue", text=text, cites=tuple(one.id for one in found))
