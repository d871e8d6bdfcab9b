"""Crossref: works by DOI or title, with the notices that have updated them."""

from datetime import date
from typing import Generic, TypeVar
from urllib.parse import quote

from httpx2 import URL
from pydantic import BaseModel, Field

from moot_knowledge.outside.options import Outside
from moot_knowledge.outside.service import Reply, Service, endpoint
from moot_knowledge.outside.work import Flag, Work, prose

T = TypeVar("T")

# The public pool's pace. A slower one in a reply's headers is obeyed too.
DOI_GAP, QUERY_GAP = 0.2, 1.0
CANDIDATES = 10
DOUBTS: dict[str, Flag] = {
    "withdrawal": "withdrawn",
    "removal": "withdrawn",
    "partial_retraction": "partly retracted",
    "expression_of_concern": "under an expression of concern",
}


class _Date(BaseModel):
    parts: list[list[int | None]] = Field(default=[], alias="date-parts")

    def iso(self) -> str | None:
        parts = [part for part in (self.parts[0] if self.parts else ()) if part]
        try:
            return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
        except (TypeError, ValueError, OverflowError):
            return None


class _Update(BaseModel):
    type: str
    updated: _Date = _Date()


class _Record(BaseModel):
    doi: str = Field(alias="DOI")
    title: list[str] = []
    subtitle: list[str] = []
    abstract: str | None = None
    publisher: str | None = None
    container: list[str] = Field(default=[], alias="container-title")
    issued: _Date = _Date()
    # Not `update-to`, which marks the notice and not the work that it retracts.
    updates: list[_Update] = Field(default=[], alias="updated-by")

    def work(self) -> Work:
        doi = self.doi.lower()
        return Work(
            service=Crossref.name,
            id=doi,
            url=f"https://doi.org/{quote(doi, safe='/()')}",
            doi=doi,
            title=prose(": ".join(self.title[:1] + self.subtitle[:1])),
            abstract=prose(self.abstract),
            venue=prose(self.container[0] if self.container else self.publisher) or None,
            date=self.issued.iso(),
            flag=self._flag(),
        )

    def _flag(self) -> Flag | None:
        dated = sorted((u.updated.iso() or "", u.type.replace("-", "_")) for u in self.updates)
        for _, kind in reversed(dated):
            if kind in ("retraction", "reinstatement"):
                return "retracted" if kind == "retraction" else "reinstated"
        return next((DOUBTS[kind] for _, kind in reversed(dated) if kind in DOUBTS), None)


class _Items(BaseModel):
    items: list[_Record]


class _Agency(BaseModel):
    label: str


class _Registration(BaseModel):
    agency: _Agency


class _Envelope(BaseModel, Generic[T]):
    message: T


class Crossref:
    name = "Crossref"

    def __init__(self, options: Outside) -> None:
        self._options = options
        self._service = Service(options, types=("application/json",))

    async def by_doi(self, doi: str) -> Work | None:
        def read(reply: Reply) -> Work:
            return _Envelope[_Record].model_validate_json(reply.body).message.work()

        return await self._service.find(self._url(f"works/{quote(doi, safe='')}"), read, DOI_GAP)

    async def agency(self, doi: str) -> str | None:
        """Who registered `doi`. Crossref holds no record of DataCite's, yet they exist."""

        def read(reply: Reply) -> str:
            return _Envelope[_Registration].model_validate_json(reply.body).message.agency.label

        url = self._url(f"works/{quote(doi, safe='')}/agency")
        return await self._service.find(url, read, DOI_GAP)

    async def by_title(self, title: str) -> list[Work]:
        def read(reply: Reply) -> list[Work]:
            items = _Envelope[_Items].model_validate_json(reply.body).message.items
            return [record.work() for record in items]

        url = self._url("works", {"query.bibliographic": title, "rows": CANDIDATES})
        return await self._service.get(url, read, QUERY_GAP)

    def _url(self, path: str, params: dict[str, str | int] | None = None) -> URL:
        polite = {"mailto": self._options.mailto} if self._options.mailto else {}
        return endpoint(self._options.crossref_url, path, {**(params or {}), **polite})
