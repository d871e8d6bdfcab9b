"""The brief as Markdown and JSON, and its claims as CSV."""

from collections.abc import Iterator

from moot.exports import Case
from moot.exports.csv_cells import as_csv
from moot_graph.analysts.projection import node_parts

CLAIM = ("id", "status", "side", "entropy", "reason")
SOURCE = (
    *("quote", "kind", "speaker", "publisher", "date", "document", "page", "locator"),
    *("grade", "url", "fingerprint", "superseded", "ocr"),
)


def md(case: Case) -> str:
    return case.markdown


def json(case: Case) -> str:
    return case.brief.model_dump_json(indent=2) + "\n"


def csv(case: Case) -> str:
    header = ("debate", "question", "verdict", "rank", *CLAIM, "claim", "conditions", *SOURCE)
    # The notice comes last, so that the other columns keep their places.
    # Without the mark, Excel reads UTF-8 as a legacy encoding.
    return "\ufeff" + as_csv([(*header, "outdated"), *_rows(case)])


def _rows(case: Case) -> Iterator[list[object]]:
    brief = case.brief
    for n, claim in enumerate(brief.claims, 1):
        for source in claim.evidence:
            yield [
                *(brief.id, brief.question, brief.verdict, n if claim in brief.anchors else None),
                *(getattr(claim, name) for name in CLAIM),
                case.debate.claims[node_parts(claim.id)[1]].claim.statement,
                "\n".join(condition.text for condition in claim.preconditions),
                *(getattr(source, name) for name in SOURCE),
                case.notice,
            ]
