"""A debate as a file. Each format's libraries are imported when it is first written."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from moot_graph.state import Debate
    from moot_orchestrator.report.brief import Brief

Name = Literal["md", "html", "docx", "pdf", "json", "csv", "graphml", "aif", "argdown", "folder"]


@dataclass(frozen=True)
class Case:
    debate: "Debate"
    brief: "Brief"
    markdown: str

    @property
    def notice(self) -> str | None:
        return self.brief.outdated.text if self.brief.outdated else None


class Format(NamedTuple):
    module: str  # whose function of the format's name writes it
    media_type: str
    suffix: str
    binary: bool = False


WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
FORMATS: dict[str, Format] = {
    "md": Format("data", "text/markdown", ".md"),
    "html": Format("html_page", "text/html", ".html"),
    "docx": Format("word_file", WORD, ".docx", binary=True),
    "pdf": Format("pdf_file", "application/pdf", ".pdf", binary=True),
    "json": Format("data", "application/json", ".json"),
    "csv": Format("data", "text/csv", ".csv"),
    "graphml": Format("graphs", "application/graphml+xml", ".graphml"),
    "aif": Format("graphs", "application/json", ".aif.json"),
    "argdown": Format("argdown_text", "text/plain", ".argdown"),
    "folder": Format("folder_tree", "application/zip", ".zip", binary=True),
}


def write(case: Case, name: str) -> bytes:
    written = getattr(import_module(f"{__name__}.{FORMATS[name].module}"), name)(case)
    return written.encode() if isinstance(written, str) else bytes(written)
