"""A debate as a folder, with one inside it for each persona or other role. It travels as a ZIP."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator

from moot.exports import Case
from moot.exports.csv_cells import as_csv
from moot_graph import moves as m
from moot_graph.moves import deliberation as d
from moot_graph.state import seat
from moot_orchestrator.protocols.panel.scores import WEIGHTS
from moot_orchestrator.report.plain_text import escaped, plain
from moot_orchestrator.report.transcript import describe

PARTS = {
    "research": (m.Retrieval, m.Screening, d.ToolCall, d.ToolResult),
    "colleague-consults": (d.Advice,),
    "arguments": (m.Claim, m.Pass, m.Challenge, d.FollowUp),
    "concessions": (d.Rebuttal, m.Response),
    "confidence": (d.Appraisal, d.Reflection, d.Rating),
}


def folder(case: Case) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in _files(case):
            archive.writestr(f"debates/{case.debate.id}/{name}", text)
    return data.getvalue()


def _files(case: Case) -> Iterator[tuple[str, str]]:
    debate, details = case.debate, case.brief.details
    turns = list(debate.turns.values())
    if case.notice:
        yield "OUTDATED.md", escaped(case.notice) + "\n"
    yield "config.json", debate.open.model_dump_json(indent=2, exclude={"priors", "calls"})
    yield "transcript.md", _page(debate.open.question, turns)
    yield "synthesis.md", case.markdown
    speakers = (t.role for t in turns if _has(t, (m.Claim, d.Reflection, d.Rating)))
    for role in dict.fromkeys(speakers):
        name = seat(role)[1]
        own = [turn for turn in turns if role == turn.role or role in turn.audience]
        place = f"{name}-persona" if name == "scoring" else name
        for part, kinds in PARTS.items():
            chosen = [turn for turn in own if _has(turn, kinds)]
            yield f"{place}/{part}.md", _page(f"{name}: {part.replace('-', ' ')}", chosen, True)
    if scores := details.get("scores"):
        columns = (*WEIGHTS, "total")
        rows = [
            (name, n, details["confidence"][name][n - 1], *map(each.get, columns))
            for name, rounds in scores.items()
            for n, each in enumerate(rounds, 1)
        ]
        yield "scoring/rounds.csv", as_csv([("persona", "round", "confidence", *columns), *rows])
        yield "scoring/weights.json", json.dumps(WEIGHTS, indent=2)


def _has(turn: m.Turn, kinds: tuple[type, ...]) -> bool:
    return any(isinstance(move, kinds) for move in turn.moves)


def _page(title: str, turns: Iterable[m.Turn], hits: bool = False) -> str:
    lines = []
    for turn in turns:
        lines.append(f"- Turn {turn.seq}: {escaped(describe(turn))}")
        if hits and isinstance(turn.move, m.Retrieval | d.ToolResult):
            quotes = (hit.quote for hit in turn.move.hits)
            lines += [f"  - {escaped(plain(f'“{q.text}” ({q.cited_as}, {q.id})'))}" for q in quotes]
    return "\n".join([f"# {escaped(plain(title))}\n", *(lines or ["None."])]) + "\n"
