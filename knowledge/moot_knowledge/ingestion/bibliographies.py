"""A reference manager's export, and which of its entries describes a document."""

import hashlib
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from moot_knowledge.ingestion import reference_formats
from moot_knowledge.ingestion.files import File
from moot_knowledge.ingestion.metadata import DOI, Fields, Said, name_key
from moot_knowledge.ingestion.reference_formats import Entry
from moot_knowledge.ingestion.row_files import Names
from moot_knowledge.readers.file_text import Unreadable, decode

# A shorter title, such as "Annual report", is shared by too many works.
MIN_TITLE_WORDS = 3
WORD = re.compile(r"[\u3400-\u9fff]{1,2}|[^\W_]+")
BY_SUFFIX = {".bib": "bibtex", ".bibtex": "bibtex", ".ris": "ris"}
# EndNote saves every format as .txt, and any program's data may be .json.
BY_START = {
    "bibtex": re.compile(rb"(?:%[^\n]*\n\s*)*@\w+\s*\{[^\s,]*,\s*\w+\s*="),
    "ris": re.compile(rb"TY  - \w+\s"),
    "csl": re.compile(
        rb'(?=.*"(?:issued|container-title|citation-key|DOI)")(?=.*"type")'
        rb'(?:\{\s*"items"\s*:\s*)?[\[{]|\[\s*\{\s*"id"[^{]*"type"\s*:[^{]*"abstract"',
        re.DOTALL,
    ),
}


@dataclass(frozen=True)
class Bibliography:
    name: str
    digest: str
    entries: Sequence[Entry]
    by_doi: dict[str, list[Entry]]
    by_title: dict[str, list[Entry]]
    note: str | None
    beside: bool = False  # it lies above the folder, so a bare name may mean another file

    def attachments(self, names: Names) -> dict[str, Said]:
        """By file. A path may be from another machine, so the longest end that fits counts."""
        claims: dict[str, list[tuple[int, Entry]]] = defaultdict(list)
        for entry in self.entries:
            for path in entry.files:
                parts = name_key(path).split("/")
                for length in range(len(parts), 0, -1):
                    if found := names.ending("/".join(parts[-length:])):
                        if len(found) == 1 and (length > 1 or self._by_name(entry, parts)):
                            claims[found[0]].append((length, entry))
                        break
        best = {name: max(length for length, _ in made) for name, made in claims.items()}
        agreed = {
            name: self._agreed(entry for length, entry in made if length == best[name])
            for name, made in claims.items()
        }
        return {name: said for name, said in agreed.items() if said}

    def describing(self, own: Fields, titles: Sequence[str]) -> Said | None:
        """The entry with the document's own DOI, or else with its title and no other DOI."""
        doi = _doi(own)
        if doi in self.by_doi:
            return self._agreed(self.by_doi[doi])
        for title in (own.get("title", ""), *titles):
            found = self.by_title.get(_title(title), ())
            if fitting := [entry for entry in found if not (doi and _doi(entry.fields))]:
                return self._agreed(fitting)
        return None

    def _by_name(self, entry: Entry, parts: Sequence[str]) -> bool:
        """Whether the file's bare name is enough. From above, only one that tells its work is."""
        stem = set(WORD.findall(posixpath.splitext(parts[-1])[0]))
        return not self.beside or len(stem & set(_words(entry.fields.get("title", "")))) > 1

    def _agreed(self, entries: Iterable[Entry]) -> Said | None:
        first, *others = (entry.fields for entry in entries)
        return Said(self.name, first) if all(other == first for other in others) else None


def is_one(file: File) -> bool:
    return _format(file) is not None


def read(file: File, encoding: str | None) -> Bibliography:
    data = file.read()
    entries, broken = reference_formats.READERS[_format(file) or "csl"](decode(data, encoding))
    if not entries:
        raise Unreadable("no reference in it can be read. Export it again")
    by_doi, by_title = defaultdict(list), defaultdict(list)
    for entry in entries:
        if doi := _doi(entry.fields):
            by_doi[doi].append(entry)
        if len(_words(title := entry.fields.get("title", ""))) >= MIN_TITLE_WORDS:
            by_title[_title(title)].append(entry)
    note = f"{broken:,} of {broken + len(entries):,} references cannot be read" if broken else None
    name, digest = posixpath.basename(file.name), hashlib.sha256(data).hexdigest()
    return Bibliography(name, digest, entries, dict(by_doi), dict(by_title), note)


def _format(file: File) -> str | None:
    if file.suffix not in (".txt", ".json"):
        return BY_SUFFIX.get(file.suffix)
    # Less the zeros of UTF-16 and a byte-order mark.
    start = file.head().replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    kinds = ["csl"] if file.suffix == ".json" else ["bibtex", "ris"]
    return next((kind for kind in kinds if BY_START[kind].match(start)), None)


def _doi(fields: Fields) -> str:
    found = DOI.search(fields.get("doi", ""))
    return found[0].casefold() if found else ""


def _words(title: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", title).casefold())


def _title(title: str) -> str:
    return "".join(_words(title))
