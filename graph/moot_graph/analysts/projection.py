"""The analysts' graph of one debate, as rows. It is derived, so it can be rebuilt at any time."""

from collections.abc import Container, Iterator
from functools import partial

from moot_graph.analysts import hearing
from moot_graph.overturning import overturned
from moot_graph.quote import Quote
from moot_graph.standing import Standing, in_full, standings
from moot_graph.state import Debate, Dispute, seat
from moot_graph.storage.store import Row
from moot_graph.verdict import verdict

# The types of relationship that `analysts/merge` writes.
LINKS = [
    "ABOUT",
    "ASSERTED",
    "ASSUMES",
    "BEARS_ON",
    "CARRIED_FROM",
    "CHALLENGED",
    "CITES",
    "CONCLUDED",
    "DEPENDS_ON",
    "FROM",
    "HAS_CLAIM",
    "HAS_FINDING",
    "HAS_ISSUE",
    "HAS_OPTION",
    "LIMITED_BY",
    "RAISED",
    "RATED_ON",
    "REFRESHES",
    "RESTS_ON",
    "REVISES",
    "STATES",
    "SUPPORTED_BY",
    "TAKES_PART_IN",
    "TARGETS",
]
OF_THE_BRIEF = ("outcome", "genre", "depth", "answer", "lean", "certainty", "choice")


def node_id(debate: Debate, key: str) -> str:
    """Ids such as C1 are the debate's own; in the graph they are unique."""
    return f"{debate.id}-{key}"


def node_parts(node: str) -> tuple[str, str]:
    """The debate, and its own id for the node."""
    debate, _, key = node.partition("-")
    return debate, key


def violations(debate: Debate) -> list[str]:
    """What the rules of debate should have made impossible."""
    claims = standings(debate)
    found = [
        f"Claim {key} stands on rejected evidence."
        for key, claim in claims.items()
        if claim.rejected_evidence and claim.status not in ("rejected", "superseded")
    ]
    found += [
        f"Challenge {dispute.challenge.id} stresses a precondition that {key} does not have."
        for key, docket in debate.claims.items()
        for dispute in docket.disputes
        for n in dispute.challenge.preconditions
        if docket.detail is None or n >= len(docket.detail.preconditions)
    ]
    found += [
        f"The conclusion rests on {key}, which is not an anchor."
        for action in (debate.conclusion.actions if debate.conclusion else ())
        for key in action.anchors
        # A ruling may fell a claim and spare some of its findings.
        if key not in claims
        or not (claims[key].status == "anchor" or any(r.spares for r in claims[key].docket.upheld))
    ]
    return found


def rows(debate: Debate) -> Row:
    """The `$rows` of `analysts/merge`."""
    claims = standings(debate).values()
    fallen = overturned(debate)
    roles = {turn.role for turn in debate.turns.values()}
    return {
        "debate": {
            "id": debate.id,
            "question": debate.open.question,
            "proposition": debate.frame.motion if debate.frame else debate.proposition,
            "protocol": debate.open.protocol,
            "stance": debate.open.stance,
            "as_of": debate.open.as_of,
            "collection": debate.open.corpus.collection,
            "status": debate.status,
            "verdict": debate.close.brief.get("verdict", verdict(debate)) if debate.close else None,
            **{name: debate.close and debate.close.brief.get(name) for name in OF_THE_BRIEF},
            "parent": debate.open.parent,
            "closed": _closed(debate),
            "violations": violations(debate),
            "watermark": debate.last.seq,
        },
        # In one order, so that merges which share evidence cannot deadlock.
        "evidence": [_evidence(quote) for quote in sorted(set(cited(debate)), key=str)],
        "roles": [
            {"id": node_id(debate, r), "name": r, "label": seat(r)[0].title()}
            for r in sorted(roles)
        ],
        **hearing.rows(debate, partial(node_id, debate), fallen, _closed(debate)),
        "claims": [_claim(debate, claim, fallen) for claim in claims],
        "depends": [[node_id(debate, key) for key in pair] for pair in debate.depends],
        "preconditions": [row for claim in claims for row in _preconditions(debate, claim)],
        "challenges": [_challenge(debate, d) for c in claims for d in c.docket.disputes],
        "conclusions": [
            {
                "node": {
                    "id": node_id(debate, f"A{n}"),
                    "priority": n,
                    "verb": a.verb,
                    "text": a.text,
                },
                "anchors": [node_id(debate, key) for key in a.anchors],
            }
            for n, a in enumerate(debate.conclusion.actions if debate.conclusion else (), 1)
        ],
    }


def _closed(debate: Debate) -> int | None:
    return int(debate.last.time.timestamp() * 1000) if debate.close else None


def cited(debate: Debate) -> Iterator[Quote]:
    for finding in debate.findings.values():
        yield from finding.evidence
    for docket in debate.claims.values():
        yield from docket.claim.evidence
        yield from filter(None, (dispute.challenge.quote for dispute in docket.disputes))
        if detail := docket.detail:
            yield from filter(None, (detail.limitation, *(p.quote for p in detail.preconditions)))


def _evidence(quote: Quote) -> Row:
    node = quote.model_dump(exclude={"document", "caption"})
    node |= {"source": quote.document, "fingerprint": quote.fingerprint}
    return {"node": node, "document": quote.document_id}


def _claim(debate: Debate, standing: Standing, fallen: Container[str]) -> Row:
    docket, detail = standing.docket, standing.docket.detail
    rating = docket.claim.rating
    is_overturned = all(key in fallen for key in docket.claim.findings or [docket.id])
    # Where it has findings, later debates go by each of them.
    settles = not docket.claim.findings and (is_overturned or standing.status == "anchor")
    return {
        "node": {
            "id": node_id(debate, docket.id),
            "debate": debate.id,
            "round": docket.claim.round,
            "text": docket.claim.statement,
            "rationale": detail and detail.rationale,
            "place": detail and detail.place,
            "year": detail and detail.year,
            "side": docket.side,
            "kind": docket.kind,
            "status": standing.status,
            "response": docket.response,
            "entropy": standing.entropy,
            "confidence": standing.confidence,
            "rejections": standing.rebuttals,
            "pass_rate": standing.pass_rate,
            "quote": docket.quote.id,
            "prior": docket.claim.prior and docket.claim.prior.origin,
            "in_full": in_full(debate),
            "reusable": debate.open.reusable or None,
            "tag": docket.claim.tag,
            **(rating.model_dump(include={"plan", "safety", "financial"}) if rating else {}),
            "overturned": is_overturned,
            "ruled": _closed(debate) if settles else None,
        },
        "author": node_id(debate, docket.author),
        "revises": docket.claim.revises and node_id(debate, docket.claim.revises),
        "issue": docket.claim.issue and node_id(debate, docket.claim.issue),
        "findings": [node_id(debate, key) for key in dict.fromkeys(docket.claim.findings)],
        "limitation": detail and detail.limitation and detail.limitation.id,
        "evidence": [
            {
                "id": quote.id,
                "kind": docket.kind,
                "grade": quote.grade(debate.open.as_of),
                "rejected": quote.id in standing.rejected_evidence,
            }
            for quote in docket.claim.evidence
        ],
    }


def _preconditions(debate: Debate, standing: Standing) -> Iterator[Row]:
    docket = standing.docket
    for n, precondition in enumerate(docket.preconditions, 1):
        yield {
            "node": {
                "id": node_id(debate, f"{docket.id}-P{n}"),
                "text": precondition.text,
                "essential": precondition.essential,
                "cited": precondition.quote is not None,
            },
            "claim": node_id(debate, docket.id),
            "evidence": precondition.quote and precondition.quote.id,
        }


def _challenge(debate: Debate, dispute: Dispute) -> Row:
    challenge, ruling = dispute.challenge, dispute.ruling
    return {
        "node": {
            "id": node_id(debate, challenge.id),
            "check": challenge.check,
            "ground": challenge.ground,
            "text": challenge.text,
            "status": dispute.status,
            "reason": ruling and ruling.reason,
            "caveat": bool(ruling and ruling.caveat),
        },
        "role": node_id(debate, dispute.role),
        "target": node_id(debate, challenge.target),
        "evidence": challenge.quote and challenge.quote.id,
        "timestamp": int(dispute.time.timestamp() * 1000),
    }
