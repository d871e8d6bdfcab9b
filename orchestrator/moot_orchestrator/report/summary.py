"""The lines of a brief that code writes about the anchors as a whole."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from moot_graph.moves import Retrieval
from moot_graph.moves.payload import Side
from moot_graph.state import Debate
from moot_graph.verdict import Outcome, sources
from moot_knowledge.proof import wording
from moot_orchestrator.report.brief import Finding
from moot_orchestrator.report.translations import Wording

LINKING = re.compile(r"^(?:only if|if|(?:as|so) long as|provided that) ", re.IGNORECASE)
NO_COINCIDENCE = "this was cause, not coincidence"
HOLDS = {
    "result": "the result in [{n}] carries over",
    "theory": "the reasoning in [{n}] holds in practice",
    "forecast": "the forecast in [{n}] is right",
}


def conditions(anchors: Sequence[Finding], say: Wording) -> str:
    """What each side of a contested verdict depends on. A cited condition goes first."""

    def given(side: Side) -> str:
        own = [(n, anchor) for n, anchor in enumerate(anchors, 1) if anchor.side == side]
        best = own[0][1]
        # Of a forecast, nothing assumed matters more than whether it is right.
        assumed = best.preconditions if best.evidence[0].kind != "forecast" else []
        essential = [
            (n, p)
            for n, anchor in own
            for p in anchor.preconditions
            if p.essential and (p.cited or p in assumed) and not p.text.lower().startswith("unless")
        ]
        if not essential:
            return say(HOLDS[best.evidence[0].kind], n=own[0][0])
        n, condition = max(essential, key=lambda pair: pair[1].cited)
        if condition.text == say(NO_COINCIDENCE):
            return say("the result in [{n}] was cause, not coincidence", n=n)
        basis = say("cited") if condition.cited else say("assumed")
        text = LINKING.sub("", condition.text)
        return say("{text} ({basis} in [{n}])", text=text, basis=basis, n=n)

    template = "For, given that {pro}; against, given that {con}."
    return say(template, pro=given("for"), con=given("against"))


def evidence_base(debate: Debate, result: Outcome, say: Wording) -> str:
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
    independent = len({docket.quote.source for docket in dockets})
    results = sum(docket.kind == "result" for docket in dockets)
    return line + say(
        " {claims} survived, from {sources}; {resting} on a reported result.",
        claims=say.count(len(dockets), "1 claim", "{n} claims"),
        sources=say.count(independent, "1 independent source", "{n} independent sources"),
        resting=say.count(results, "1 rests", "{n} rest") if results else say("none rests"),
    )


def unknown(
    debate: Debate, result: Outcome, top: Sequence[Finding], say: Wording, checked: bool
) -> Iterator[str]:
    if not debate.claims or (checked and not any(d.side for d in debate.claims.values())):
        yield f"{_nothing_found(debate, say)} {say('Missing: a document that reports on it.')}"
        return
    measured = {a.docket.side for a in result.anchors if a.docket.kind == "result"}
    if not measured:
        yield say("What has been measured: no reported result survived on either side.")
    elif len(measured) == 1 and not checked:
        side = say("against") if "for" in measured else say("for")
        yield say(
            "What has been measured on the “{side}” side: no result survived there.", side=side
        )
    alone, passed = [], []
    for n, anchor in enumerate(top, 1):
        source = anchor.evidence[0]
        if anchor.outcome_unknown:
            passed.append(f"[{n}]")
        elif source.kind == "result" and wording.only_sequence(source.quote):
            yield say("What caused the result in [{n}], whose source says when, not why.", n=n)
        elif (
            source.kind == "result" and len(sources(debate, result.top[n - 1], result.anchors)) < 2
        ):
            alone.append(f"[{n}]")
    if passed:
        yield say("Whether what {anchors} forecast came true.", anchors="".join(passed))
    if alone:
        yield say("Whether an independent source confirms {anchors}.", anchors="".join(alone))
    dates = [anchor.evidence[0] for anchor in top]
    if dates and all(source.grade == "C" for source in dates):
        newest = max(source.date or "" for source in dates)[:4]
        yield say("How things stand today: the newest anchor dates from {year}.", year=newest)


def _nothing_found(debate: Debate, say: Wording) -> str:
    searches = (turn.move for turn in debate.turns.values() if isinstance(turn.move, Retrieval))
    if unmet := next((search.unmet for search in searches if search.unmet), None):
        return say("No sentence near the question speaks of “{words}”.", words=" ".join(unmet))
    coverage = debate.turns.get("coverage")
    found = coverage.move.hits if coverage and isinstance(coverage.move, Retrieval) else ()
    if any(hit.score >= debate.open.rules.relevance_floor for hit in found):
        return say("No sentence that was read argues for or against.")
    return say("No sentence in reach is about this question.")
