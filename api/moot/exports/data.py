"""The brief as Markdown and JSON, and its claims and findings as CSV."""

from collections.abc import Iterator

from moot.exports import Case
from moot.exports.csv_cells import as_csv
from moot_graph.analysts.projection import node_parts
from moot_orchestrator.report.brief import Claim, Evidence, Finding

CLAIM = ("id", "status", "side", "entropy", "reason")
SOURCE = (
    *("quote", "kind", "speaker", "publisher", "date", "document", "page", "locator"),
    *("grade", "url", "fingerprint", "superseded", "ocr"),
)
FINDING = ("design", "study", "place", "period", "size")


def md(case: Case) -> str:
    return case.markdown


def json(case: Case) -> str:
    return case.brief.model_dump_json(indent=2) + "\n"


def csv(case: Case) -> str:
    header = ["debate", "question", "verdict", "rank", *CLAIM, "claim", "conditions", *SOURCE]
    # Newer columns come last, so that the others keep their places.
    header += ("outdated", "finding", "finding_status", "issue", *FINDING)
    # Without the mark, Excel reads UTF-8 as a legacy encoding.
    return "\ufeff" + as_csv([header, *_rows(case)])


def _rows(case: Case) -> Iterator[list[object]]:
    """One for each quote of each finding of a claim, then of those on which no claim rests."""
    brief = case.brief
    for claim in brief.claims:
        own = [one for one in brief.findings if one.id in claim.findings]
        for source in claim.evidence:
            place = source.fingerprint, source.start
            holders = [f for f in own if place in {(q.fingerprint, q.start) for q in f.evidence}]
            for holder in holders or (None,):
                yield _row(case, claim, holder, source)
    claimed = {key for claim in brief.claims for key in claim.findings}
    for finding in (one for one in brief.findings if one.id not in claimed):
        yield from (_row(case, None, finding, source) for source in finding.evidence)


def _row(case: Case, claim: Claim | None, found: Finding | None, source: Evidence) -> list[object]:
    brief = case.brief
    rank = brief.anchors.index(claim) + 1 if claim and claim in brief.anchors else None
    issue = next((one.text for one in brief.issues if found and one.id == found.issue), None)
    return [
        *(brief.id, brief.question, brief.verdict, rank),
        *(claim and getattr(claim, name) for name in CLAIM),
        claim and case.debate.claims[node_parts(claim.id)[1]].claim.statement,
        claim and "\n".join(condition.text for condition in claim.preconditions),
        *(getattr(source, name) for name in SOURCE),
        *(case.notice, found and found.id, found and found.status, issue),
        *(found and getattr(found, name) for name in FINDING),
    ]
