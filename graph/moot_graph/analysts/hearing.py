"""The rows of a debate's issues, options, findings and memo, for `projection`."""

from collections.abc import Callable, Container

from moot_graph.standing import in_full
from moot_graph.state import Debate
from moot_graph.storage.store import Row
from moot_graph.weighing import weigh
from moot_graph.weighing.evidence import Weighed

Named = Callable[[str], str]  # gives a node's id in the graph
AS_READ = {"text", "bearing", "kind", "no_effect", "study", "design", "place", "period", "size"}
AS_READ |= {"imprecise", "interested", "second_hand"}


def rows(debate: Debate, named: Named, overturned: Container[str], closed: int | None) -> Row:
    """An issue has its answer, and an option its rank, as the closing brief states them."""
    frame, brief = debate.frame, debate.close.brief if debate.close else {}
    stated = {one.get("id"): one for part in ("issues", "options") for one in brief.get(part, ())}

    def node(key: str, *from_brief: str, **properties: object) -> Row:
        given = {name: stated.get(named(key), {}).get(name) for name in from_brief}
        return {"id": named(key), "debate": debate.id, **given, **properties}

    issues = [
        node(
            one.id,
            *("answer", "direction", "certainty", "reasons"),
            text=one.text,
            decisive=one.decisive,
        )
        for one in (frame.issues if frame else ())
    ]
    options = [
        {
            "node": node(one.id, "rank", text=one.text),
            "ratings": stated.get(named(one.id), {}).get("answers", []),
        }
        for one in (frame.options if frame else ())
    ]
    weighed = weigh(debate).findings if debate.findings else {}
    sentences = [
        {
            "node": node(
                one.id, position=n, **one.model_dump(include={"section", "text", "inference"})
            ),
            "issue": one.issue and named(one.issue),
            "cites": [named(key) for key in dict.fromkeys(one.cites)],
        }
        for n, one in enumerate(debate.memo.sentences if debate.memo else (), 1)
    ]
    return {
        "issues": issues,
        "options": options,
        "findings": [
            _finding(debate, weighed[one.id], named, one.id in overturned, closed)
            for one in debate.found
        ],
        "sentences": sentences,
    }


def _finding(
    debate: Debate, weighed: Weighed, named: Named, overturned: bool, closed: int | None
) -> Row:
    finding = weighed.finding
    return {
        "node": {
            "id": named(finding.id),
            "debate": debate.id,
            "side": weighed.side,
            "status": weighed.status,
            "reason": weighed.reason,
            "claim": weighed.claim and named(weighed.claim),
            "quote": finding.evidence[0].id,
            "in_full": in_full(debate),
            "reusable": debate.open.reusable or None,
            "overturned": overturned,
            "ruled": closed if overturned or weighed.status == "stands" else None,
            **finding.model_dump(include=AS_READ),
        },
        "issue": named(finding.issue),
        "option": finding.option and named(finding.option),
        "evidence": [*dict.fromkeys(quote.id for quote in finding.evidence)],
    }
