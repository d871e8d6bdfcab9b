"""BibTeX, RIS and CSL-JSON, as Zotero, Mendeley, EndNote and JabRef write them."""

import html
import json
import logging
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from moot_graph.errors import one_line
from moot_knowledge.ingestion import metadata
from moot_knowledge.ingestion.metadata import Fields
from moot_knowledge.readers.file_text import Unreadable

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())
YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
NUMERIC_DATE = re.compile(r"([12]\d{3})(?:[-/](\d\d?)(?!\d)(?:[-/](\d\d?)(?!\d))?)?")
MARKUP = re.compile(r"</?(?:i|b|em|sub|sup|sc|scp|span)\b[^>]*>")
# The kinds of work that are each a study of their own, whoever prints them.
PAPERS = {
    *("article", "inproceedings", "conference", "incollection", "preprint"),
    *("JOUR", "EJOUR", "JFULL", "INPR", "CONF", "CPAPER", "CHAP"),
    *("article-journal", "journal-article", "paper-conference", "chapter"),
    *("phdthesis", "mastersthesis", "thesis", "THES"),
}
# Their container is their publisher. Another kind's container is a series.
PERIODICALS = {
    *("online", "misc", "NEWS", "MGZN", "ELEC", "BLOG", "WEB"),
    *("article-newspaper", "article-magazine", "webpage", "post-weblog"),
}
RIS_TAGS = {
    "title": ("TI", "T1", "CT"),
    "container": ("JF", "T2", "JO", "BT", "JA", "J2"),
    "publisher": ("PB",),
    "authors": ("AU", "A1"),
    "dates": ("DA", "PY", "Y1"),
    "doi": ("DO",),
    "url": ("UR",),
    "files": ("L1", "L2", "L4"),
}


class Entry(NamedTuple):
    fields: Fields
    files: tuple[str, ...]


Read = tuple[list[Entry], int]  # with the number of entries that are broken


def bibtex(text: str) -> Read:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import Entry as Written

    # EndNote leaves the key out, Mendeley repeats keys, and a repeated key would drop an entry.
    keys = iter(range(len(text)))
    keyed = re.sub(
        r"(?mi)^([ \t]*@(?!string|comment|preamble)\w+)[\w ]*\{(?:[^=,\n]*,)?",
        lambda start: f"{start[1]}{{{next(keys)},",
        text,
    )
    library = parse_string(keyed)
    # One that only repeats a field is whole.
    spared = (failed.ignore_error_block for failed in library.failed_blocks)
    mended = [block for block in spared if isinstance(block, Written)]
    entries = [
        _of_bibtex(one.entry_type, {f.key.casefold(): str(f.value) for f in one.fields})
        for one in (*library.entries, *mended)
    ]
    return entries, len(library.failed_blocks) - len(mended)


def _of_bibtex(kind: str, given: Mapping[str, str]) -> Entry:
    def first(*names: str) -> str:
        return next((_unlatexed(given[name]) for name in names if given.get(name)), "")

    year, month, day = first("year"), first("month"), first("day")
    dates = [first("date"), f"{year}-{month}-{day}" if month.isdigit() else f"{month} {day}", year]
    # A body's name stands in braces of its own, so that it is not taken for a person's.
    body = re.fullmatch(r"\{((?:(?! and \{).)+)\}", given.get("author", "").strip())
    press = first("entrysubtype") in ("newspaper", "magazine")
    return _entry(
        "online" if press else kind.casefold(),
        title=": ".join(filter(None, (first("title"), first("subtitle")))),
        container=first("journaltitle", "journal", "booktitle"),
        publisher=first("institution", "organization", "school", "publisher"),
        body=_unlatexed(body[1]) if body else "",
        dates=dates,
        doi=given.get("doi", "").replace("\\", "").replace("{", "").replace("}", ""),
        url=re.sub(r"[\\{}]", "", given.get("url", "")),
        files=_attached(given.get("file", "")),
    )


def _attached(field: str) -> Iterable[str]:
    """Each is a path, or `label:path:type`. Mendeley writes it in LaTeX."""
    field = field.replace("$\\backslash$:", "\\:")
    for item in re.split(r"(?<!\\);", field):
        parts = re.split(r"(?<!\\):", item)
        path = ":".join(parts[1:-1] if len(parts) > 2 else parts)
        path = re.sub(r"\{\\[^{}]*(?:\{[^{}]*\})?\}", lambda found: _unlatexed(found[0]), path)
        yield re.sub(r"\\([\\:;{}$])", r"\1", path)


def _unlatexed(text: str) -> str:
    if "\\" in text or "$" in text:
        # EndNote does not escape these, and LaTeX would drop what follows them.
        return str(_latex().latex_to_text(re.sub(r"(?<!\\)[%&]", r"\\\g<0>", text))).strip()
    return re.sub("[{}]", "", text).replace("---", "—").replace("--", "–").replace("~", " ").strip()


@cache
def _latex() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


def ris(text: str) -> Read:
    import rispy

    tags = ["TY", "ER", *(tag for names in RIS_TAGS.values() for tag in names)]
    lists = [*RIS_TAGS["authors"], *RIS_TAGS["files"], *RIS_TAGS["url"]]
    mapping = {tag: tag for tag in tags}
    records = rispy.loads(
        f"{text}\nER  - \n", mapping=mapping, list_tags=lists, skip_unknown_tags=True
    )
    return list(map(_of_ris, records)), len(re.findall(r"(?m)^TY  -", text)) - len(records)


def _of_ris(record: Mapping[str, Any]) -> Entry:
    def every(field: str) -> list[str]:
        values = (record[tag] for tag in RIS_TAGS[field] if record.get(tag))
        return [one for value in values for one in ([value] if isinstance(value, str) else value)]

    first = {field: next(iter(every(field)), "") for field in RIS_TAGS}
    # A person is "Doe, Jane". EndNote ends a body's name with a comma.
    body = first["authors"].removesuffix(",") if len(every("authors")) == 1 else ""
    return _entry(
        record["TY"],
        **{field: first[field] for field in ("title", "container", "publisher", "doi", "url")},
        body="" if "," in body else body,
        dates=every("dates"),
        files=every("files"),
    )


def csl(text: str) -> Read:
    try:
        data = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"it is not valid JSON ({one_line(error, 100)})") from error
    items = data.get("items", [data]) if isinstance(data, dict) else data
    entries = []
    for item in items if isinstance(items, list) else ():
        with suppress(AttributeError, TypeError, LookupError):
            entries.append(_of_csl(item))
    return entries, len(items) - len(entries) if entries else 0


def _of_csl(item: Mapping[str, Any]) -> Entry:
    def text(name: str) -> str:
        value = item.get(name) or ""
        return str(value[0] if isinstance(value, list) else value)

    issued, authors = item.get("issued") or {}, item.get("author") or []
    if isinstance(issued, str):
        issued = {"raw": issued}
    parts = "-".join(map(str, (issued.get("date-parts") or [[]])[0]))
    return _entry(
        text("type"),
        title=text("title"),
        container=text("container-title"),
        publisher=text("publisher") or text("authority"),
        body=str(authors[0].get("literal", "")) if len(authors) == 1 else "",
        dates=[parts, str(issued.get("raw", "")), str(issued.get("literal", ""))],
        doi=text("DOI"),
        url=text("URL"),
        files=_attached(text("file")),
    )


def _entry(
    kind: str,
    *,
    container: str,
    publisher: str,
    body: str,
    dates: Iterable[str],
    files: Iterable[str],
    **given: str,
) -> Entry:
    """A person who wrote it is not its publisher, but a `body` that did is."""
    if kind in PAPERS:
        given["journal"] = container or publisher
    else:
        given["publisher"] = (container if kind in PERIODICALS else "") or publisher or body
    given["doi"] = given["doi"] or given["url"] * ("doi.org/" in given["url"])
    given["date"] = _date([date.strip() for date in dates])
    plain = {name: html.unescape(MARKUP.sub("", value)) for name, value in given.items()}
    paths = (re.sub(r"^[\w-]+://", "", unquote(p)) if "://" in p else p for p in files)
    local = tuple(path for path in paths if path.strip())
    return Entry(metadata.fields(plain | {"url": given["url"].partition(" ")[0]}), local)


def _date(dates: list[str]) -> str:
    """The most exact. EndNote gives the year in one field, and "Mar 15" in another."""
    year = next((found[0] for date in dates if (found := YEAR.search(date))), None)
    if not year:
        return ""
    readings = [year]
    for date in dates:
        if numeric := NUMERIC_DATE.match(date):
            date = "-".join(part for part in numeric.groups() if part and int(part))
        elif not re.fullmatch(r"(?:\d\d?\.? )?[^\W\d]+\.?(?: \d\d?)?(?:,? \d{4})?", date):
            continue
        with suppress(Unreadable):
            readings.append(metadata.iso_date(date if YEAR.search(date) else f"{date} {year}"))
    # EndNote may put the day of an earlier online edition beside the year.
    years = {found[0] for date in dates if (found := YEAR.search(date))}
    return max(readings, key=len) if len(years) == 1 else max(years)


READERS: dict[str, Callable[[str], Read]] = {"bibtex": bibtex, "ris": ris, "csl": csl}
