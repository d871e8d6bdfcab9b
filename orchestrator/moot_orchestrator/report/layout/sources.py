"""How a brief names a quote's source."""

from collections.abc import Iterable, Iterator, Sequence

from moot_orchestrator.report.brief import Evidence, Finding
from moot_orchestrator.report.plain_text import plain
from moot_orchestrator.report.translations import Wording


def name(finding: Finding) -> str:
    return plain(finding.study or finding.evidence[0].document)


def named(quotes: Sequence[Evidence], say: Wording, titled: bool = False) -> str:
    """Of quotes from one document."""
    first = quotes[0]
    parts = (
        *(quote.speaker for quote in quotes),
        titled and say("“{text}”", text=first.title),
        first.publisher,
        first.date or say("undated"),
        first.document,
        *_places(quotes, say),
    )
    return _listed(parts, say)


def located(quote: Evidence, say: Wording) -> str:
    return _listed([quote.document, *_places([quote], say)], say)


def quoted(quote: Evidence, say: Wording) -> str:
    return say("{words} ({aside})", words=f"“{plain(quote.quote)}”", aside=named([quote], say))


def fingerprint(quote: Evidence, say: Wording) -> str:
    template = "Characters {start} to {end}, fingerprint {fingerprint}"
    return say(template, **quote.model_dump(include={"start", "end", "fingerprint"}))


def _places(quotes: Sequence[Evidence], say: Wording) -> Iterator[object]:
    yield from (quote.page and say("p. {page}", page=quote.page) for quote in quotes)
    yield from (quote.locator for quote in quotes)
    yield any(quote.ocr for quote in quotes) and say("read by OCR")
    yield any(quote.superseded for quote in quotes) and say("since superseded")


def _listed(parts: Iterable[object], say: Wording) -> str:
    return plain(say(", ").join(dict.fromkeys(str(part) for part in parts if part)))
