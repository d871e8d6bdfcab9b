"""Writes the brief from a debate's state. A model wrote only its claims, conditions and actions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from moot_graph.moves import Halt, Retrieval, Side, Trace
from moot_graph.projection import node_id
from moot_graph.quote import Kind, Quote
from moot_graph.standing import Standing, standings
from moot_graph.state import Debate, Docket
from moot_graph.verdict import Outcome, outcome, ranked, sources
from moot_knowledge import grounding, kinds
from moot_orchestrator.brief import Action, Brief, Condition, Evidence, Finding, Objection

SAID: dict[Kind | None, str] = {
    "result": "reported",
    "theory": "reasoned",
    "forecast": "forecast",
    "opinion": "gave the opinion",
    None: "said",
}
LINKING = re.compile(r"^(?:only if|if|(?:as|so) long as|provided that) ", re.IGNORECASE)


def write(debate: Debate, ended_by: str) -> Brief:
    result = outcome(debate)
    fallen = [s for s in standings(debate).values() if s.status != "anchor"]
    watched = ranked(debate, [s for s in fallen if s.status == "watch"])
    unproven = watched[0] if watched and result.verdict == "undecided" else None
    actions = [
        Action(verb=a.verb, text=a.text, anchors=[node_id(debate, key) for key in a.anchors])
        for a in (debate.conclusion.actions if debate.conclusion else ())
    ]
    anchors = [_finding(debate, anchor) for anchor in result.top]
    return Brief(
        id=debate.id,
        question=debate.open.question,
        proposition=debate.proposition,
        stance=debate.open.stance,
        as_of=debate.open.as_of,
        status=debate.status,
        verdict=result.verdict,
        conditions=_conditions(anchors) if result.verdict == "contested" else None,
        evidence_base=_evidence_base(debate, result),
        recommendation=" ".join(f"{action.text}." for action in actions) or None,
        actions=actions,
        anchors=anchors,
        other_anchors=[_finding(debate, a) for a in result.anchors if a not in result.top],
        unproven=unproven and _finding(debate, unproven),
        rejected=[_finding(debate, claim) for claim in fallen if claim is not unproven],
        unknown=list(_unknown(debate, result, anchors)),
        rounds=debate.rounds,
        ended_by=ended_by,
        warnings=list(_warnings(debate)),
        usage=debate.usage.model_copy(update={"seconds": round(debate.usage.seconds, 1)}),
    )


def _evidence(quote: Quote, kind: Kind | None, as_of: date) -> Evidence:
    return Evidence(
        quote=quote.text,
        kind=kind or kinds.possible_kinds(quote)[0],
        grade=quote.grade(as_of),
        fingerprint=quote.fingerprint,
        **quote.model_dump(exclude={"id", "text", "version"}),
    )


def _finding(debate: Debate, standing: Standing) -> Finding:
    docket, detail, as_of = standing.docket, standing.docket.detail, debate.open.as_of
    objections = [
        Objection(
            ground=d.challenge.ground,
            text=d.ruling.reason if d.upheld else d.challenge.text,
            upheld=d.upheld,
            evidence=d.challenge.quote and _evidence(d.challenge.quote, None, as_of),
        )
        for d in docket.disputes
        if d.ruling and (d.upheld or d.ruling.caveat) and d.challenge.ground != "condition"
    ]
    # Wording that has not passed the source check is not repeated: the quote stands in for it.
    traced = any(check == "source" for check, _ in docket.cleared) or any(
        objection.ground == "opinion" for objection in objections
    )
    return Finding(
        id=node_id(debate, docket.id),
        text=attributed(docket) if traced else None,
        side=docket.side,
        status=standing.status,
        entropy=round(standing.entropy, 3),
        rationale=detail and detail.rationale,
        place=detail and detail.place,
        year=detail and detail.year,
        preconditions=[
            Condition(text=p.text, essential=p.essential, cited=p.quote is not None)
            for p in docket.preconditions
        ],
        evidence=[_evidence(quote, docket.kind, as_of) for quote in docket.claim.evidence],
        objections=objections,
        outcome_unknown=docket.kind == "forecast" and _has_passed(docket.quote, as_of),
        reason=_reason(standing),
    )


def attributed(docket: Docket) -> str:
    """The claim under its speaker's name, so that no forecast or opinion reads as a fact."""
    quote = docket.quote
    who = quote.speaker or f"The document “{quote.title}”"
    said = f"passed on another's {docket.kind}" if quote.second_hand else SAID[docket.kind]
    when = f" in {quote.year}" if quote.year else ""
    return f"{who} {said}{when}: {docket.claim.statement.rstrip('.')}."


def _has_passed(quote: Quote, as_of: date) -> bool:
    """A forecast that names no year is taken to be for the three years after it was made."""
    ahead = [year for year in kinds.years(quote.text) if year >= (quote.year or 0)]
    return max(ahead) < as_of.year if ahead else quote.grade(as_of) == "C"


def _reason(standing: Standing) -> str | None:
    docket = standing.docket
    if standing.status == "anchor":
        return None
    if docket.upheld:
        return docket.upheld[0].reason
    if docket.answer("bearing") == "beside":
        return "the referee found it neither clearly for nor clearly against"
    if standing.status == "proposed":
        return "its examination was not finished"
    return "it was rebutted too often to anchor"


def _conditions(anchors: Sequence[Finding]) -> str:
    def given(side: Side) -> str:
        own = [(n, anchor) for n, anchor in enumerate(anchors, 1) if anchor.side == side]
        stated = [(n, p) for n, anchor in own for p in anchor.preconditions if p.essential]
        essential = [(n, p) for n, p in stated if not p.text.lower().startswith("unless")]
        if not essential:
            return f"that [{own[0][0]}] holds"
        n, condition = max(essential, key=lambda pair: pair[1].cited)
        text = LINKING.sub("", condition.text)
        return f"that {text} ({'cited' if condition.cited else 'assumed'} in [{n}])"

    return f"For, given {given('for')}; against, given {given('against')}."


def _evidence_base(debate: Debate, result: Outcome) -> str:
    corpus = debate.open.corpus
    line = _count(corpus.documents, "document")
    if corpus.publishers:
        name, most = Counter(corpus.publishers).most_common(1)[0]
        line += f" from {_count(len(corpus.publishers), 'publisher')}"
        line += f" ({most} from {name})" if most > 1 else ""
    if corpus.earliest and corpus.latest:
        line += ", dated " + " to ".join(dict.fromkeys((corpus.earliest[:4], corpus.latest[:4])))
    line += f", {corpus.undated} undated." if corpus.undated else "."
    if not result.anchors:
        return f"{line} No claim became an anchor."
    dockets = [anchor.docket for anchor in result.anchors]
    results = sum(docket.kind == "result" for docket in dockets)
    independent = _count(len({docket.quote.source for docket in dockets}), "independent source")
    return (
        f"{line} {_count(len(dockets), 'claim')} survived, from {independent}; "
        f"{results or 'none'} rest{'s' * (results < 2)} on a reported result."
    )


def _count(n: int, noun: str) -> str:
    return f"{n} {noun}{'s' * (n != 1)}"


def _unknown(debate: Debate, result: Outcome, top: Sequence[Finding]) -> Iterator[str]:
    if not debate.claims:
        coverage = debate.turns.get("coverage")
        found = coverage.move.hits if coverage and isinstance(coverage.move, Retrieval) else ()
        close = any(hit.score >= debate.open.rules.relevance_floor for hit in found)
        yield (
            "No sentence that was read argues for or against."
            if close
            else "No sentence in reach is about this question."
        ) + " Missing: a document that reports on it."
        return
    for side in ("for", "against"):
        if not any(a.docket.side == side and a.docket.kind == "result" for a in result.anchors):
            yield f"What has been measured on the “{side}” side: no reported result survived there."
    for n, anchor in enumerate(top, 1):
        source = anchor.evidence[0]
        if anchor.outcome_unknown:
            yield f"Whether the forecast in [{n}] came true."
        elif source.kind == "result" and grounding.only_sequence(source.quote):
            yield f"What caused the result in [{n}]: its source says when it happened, not why."
        elif (
            source.kind == "result" and len(sources(debate, result.top[n - 1], result.anchors)) < 2
        ):
            yield f"Whether an independent source confirms the result in [{n}]."
    dates = [anchor.evidence[0] for anchor in top]
    if dates and all(source.grade == "C" for source in dates):
        newest = max(source.date or "" for source in dates)[:4]
        yield f"How things stand today: the newest source among the anchors dates from {newest}."


def _warnings(debate: Debate) -> Iterator[str]:
    yield from debate.open.warnings
    traces = (turn.move for turn in debate.turns.values() if isinstance(turn.move, Trace))
    yield from dict.fromkeys(warning for trace in traces for warning in trace.warnings)
    for (role, cause), times in Counter(debate.failures).items():
        yield (
            f"The {role} failed to answer {_count(times, 'time')} ({cause}). "
            "Nothing counts as having passed what it missed."
        )
    halt = debate.last.move
    if isinstance(halt, Halt):
        who = f"The {debate.last.role} could not answer. " if halt.status == "incomplete" else ""
        yield f"{who}{halt.cause} Go on with `moot resume {debate.id}`."
