"""The memo's sentences, under their headings."""

from collections import defaultdict
from collections.abc import Iterator

from moot_graph.analysts.projection import node_id
from moot_graph.moves.memo import Section
from moot_graph.state import Debate
from moot_orchestrator.report.brief import Paragraph, Sentence
from moot_orchestrator.report.translations import Wording

# A gap cites nothing, so the brief has it under `unknown`.
HEADINGS: dict[Section, str] = {
    "answer": "Answer",
    "action": "What to do",
    "issue": "Why",
    "against": "The best case against this answer",
    "change": "What would change it",
}


def paragraphs(debate: Debate, say: Wording) -> Iterator[Paragraph]:
    issues = {issue.id: issue.text for issue in debate.frame.issues} if debate.frame else {}
    placed: dict[tuple[Section, str | None], list[Sentence]] = defaultdict(list)
    for one in debate.memo.sentences if debate.memo else ():
        issue = one.issue if one.section == "issue" and one.issue in issues else None
        placed[one.section, issue].append(
            Sentence(
                id=node_id(debate, one.id),
                cites=[node_id(debate, key) for key in one.cites],
                **one.model_dump(include={"text", "inference", "lead"}),
            )
        )
    for section, heading in HEADINGS.items():
        for issue in (*issues, None):
            if sentences := placed.get((section, issue)):
                yield Paragraph(
                    heading=issues[issue] if issue else say(heading),
                    sentences=sentences,
                    section=section,
                    issue=issue and node_id(debate, issue),
                )
