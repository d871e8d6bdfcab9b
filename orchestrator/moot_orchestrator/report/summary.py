"""The lines of a brief that code writes about the evidence as a whole."""

from collections import Counter
from collections.abc import Iterator, Sequence

from moot_graph.moves import Retrieval
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_graph.verdict import Outcome
from moot_graph.weighing import Weighing
from moot_orchestrator.report.brief import Claim, Finding, Issue
from moot_orchestrator.report.translations import Wording


def conditions(weighing: Weighing, anchors: Sequence[Claim], say: Wording) -> str:
    """What each side of a contested verdict depends on. A cited condition goes first."""

    def given(side: Side) -> str | None:
        best = next((anchor for anchor in anchors if anchor.side == side), None)
        if best is None:  # its claim fell, but some of its findings were spared
            own = (f for f in weighing.findings.values() if (f.status, f.side) == ("stands", side))
            heaviest = max(own, key=lambda one: one.weight, default=None)
            return say.ended(heaviest.finding.text) if heaviest else None
        essential = [condition for condition in best.preconditions if condition.essential]
        needed = max(essential, key=lambda condition: condition.cited, default=None)
        provided = say("That depends on this: {text}", text=needed.text) if needed else None
        return say.prose([best.text or best.evidence[0].quote, provided])

    pro, con = given("for"), given("against")
    if pro and con:
        return say("For: {pro} Against: {con}", pro=pro, con=con)
    close = say(" and ").join(f"“{option.text}”" for option in weighing.options[:2])
    return say("The evidence does not separate {options}.", options=close)


def evidence_base(debate: Debate, result: Outcome, weighing: Weighing, say: Wording) -> str:
    corpus = debate.open.corpus
    line = say.count(corpus.documents, "1 document", "{n} documents")
    if corpus.publishers:
        name, most = Counter(corpus.publishers).most_common(1)[0]
        line += say.count(len(corpus.publishers), " from 1 publisher", " from {n} publishers")
        line += say(" ({n} from {name})", n=most, name=name) if most > 1 else ""
    if corpus.earliest and corpus.latest:
        years = dict.fromkeys((corpus.earliest[:4], corpus.latest[:4]))
        line += say(", dated {years}", years=say(" to ").join(years))
    line += (say(", {n} undated", n=corpus.undated) if corpus.undated else "") + say(".")
    if not result.anchors:
        return f"{line} {say('No claim became an anchor.')}" if debate.finished else line
    dockets = [anchor.docket for anchor in result.anchors]
    standing = (one for one in weighing.findings.values() if one.status == "stands")
    independent = len({one.finding.source for one in standing})
    results = sum(docket.kind == "result" for docket in dockets)
    return line + say(
        " {claims} survived, from {sources}; {resting} on a reported result.",
        claims=say.count(len(dockets), "1 claim", "{n} claims"),
        sources=say.count(independent, "1 independent source", "{n} independent sources"),
        resting=say.count(results, "1 rests", "{n} rest") if results else say("none rests"),
    )


def unknown(
    debate: Debate, issues: Sequence[Issue], findings: Sequence[Finding], say: Wording
) -> Iterator[str]:
    """The memo's own gaps, then what code can tell. Without any, the issues that nothing met."""
    written = debate.memo.sentences if debate.memo else ()
    gaps = [one.text for one in written if one.section == "gap"]
    yield from gaps
    if not gaps and not any(finding.side for finding in findings):
        yield say.prose(
            [_nothing_found(debate, say), say("Missing: a document that reports on it.")]
        )
    elif not gaps:
        met = {finding.issue for finding in findings if finding.side}
        yield from (issue.text for issue in issues if issue.id not in met)
    standing = [finding for finding in findings if finding.status == "stands"]
    if standing and not any(finding.kind in ("result", "provision") for finding in standing):
        yield say("What has been measured: no reported result survived on either side.")
    if passed := [one.evidence[0].document for one in standing if one.outcome_unknown]:
        template = "Whether what was forecast in {documents} came true."
        yield say(template, documents=say.listed(dict.fromkeys(passed)))
    dated = [finding.evidence[0] for finding in standing if finding.kind != "provision"]
    if dated and all(source.grade == "C" for source in dated):
        newest = max(source.date or "" for source in dated)[:4]
        yield say("How things stand today: the newest finding dates from {year}.", year=newest)


def _nothing_found(debate: Debate, say: Wording) -> str:
    coverage = debate.move("coverage", Retrieval)
    if not coverage or any(hit.score >= debate.open.rules.relevance_floor for hit in coverage.hits):
        return say("No sentence that was read argues for or against.")
    return say("No sentence in reach is about this question.")
