"""Finds a folder's documents and reads each with its metadata."""

import hashlib
import json
import os
import re
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path

import frontmatter
import yaml

from moot_graph.errors import BadInput, one_line
from moot_knowledge import metadata
from moot_knowledge.text import Unreadable, read_text

SUFFIXES = (".txt", ".text", ".md", ".markdown")
MAX_FILES = 100_000


class _PlainYaml(frontmatter.YAMLHandler):  # type: ignore[misc]
    """Gives plain strings, so that YAML does not decide what a date or "No" means."""

    def load(self, fm: str) -> object:
        return yaml.load(fm, yaml.BaseLoader)


PLAIN_YAML = _PlainYaml()


@dataclass(frozen=True)
class Document:
    path: str  # under the ingested folder
    text: str
    title: str
    publisher: str | None = None
    date: str | None = None
    url: str | None = None
    scope: tuple[str, ...] = ()

    @cached_property
    def version(self) -> str:
        """Covers the metadata too: a corrected date changes what a quote means."""
        return hashlib.sha256(json.dumps(astuple(self)[1:]).encode()).hexdigest()[:16]


def find(path: Path) -> list[Path]:
    """The files at or under `path`, less hidden ones and `sources.csv`."""
    if not path.exists():
        raise BadInput(f"{path} does not exist. Name a folder of documents, or one file.")
    if not path.is_dir():
        return [path]
    found: list[Path] = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        found += [
            Path(folder, name)
            for name in names
            if not name.startswith(".") and name.casefold() != metadata.SOURCES
        ]
        if len(found) > MAX_FILES:
            raise BadInput(f"{path} holds over {MAX_FILES:,} files. Name a smaller folder.")
    if not any(map(_readable, found)):
        raise BadInput(f"{path} holds no text or Markdown files. Add .txt or .md files to it.")
    return sorted(found)


def name_of(path: Path, root: Path) -> str:
    # Under a C locale a name's bytes arrive as surrogates, which cannot be stored.
    return os.fsencode(path.relative_to(root).as_posix()).decode(errors="replace")


def read(path: Path, root: Path, row: metadata.Fields, encoding: str | None = None) -> Document:
    """Read `path`. Its `row` in `sources.csv` wins over its front matter."""
    if not _readable(path):
        raise Unreadable("only text and Markdown files are read")
    text = read_text(path, encoding)
    try:
        head, _ = frontmatter.parse(text, handler=PLAIN_YAML if PLAIN_YAML.detect(text) else None)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise Unreadable(f"its front matter is not valid: {one_line(error)}") from error
    given = metadata.fields(head) | row
    name = name_of(path, root)
    heading = re.search(r"^# +(.+)", text[:2000], re.MULTILINE)
    return Document(
        path=name,
        text=text,
        title=given.get("title") or (heading[1].strip() if heading else Path(name).stem),
        publisher=given.get("publisher"),
        date=metadata.iso_date(given["date"]) if "date" in given else None,
        url=given.get("url"),
        scope=tuple(t.strip().casefold() for t in re.findall(r"[^,;]+", given.get("scope", ""))),
    )


def _readable(path: Path) -> bool:
    return path.suffix.casefold() in SUFFIXES and path.is_file()
