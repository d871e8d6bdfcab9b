"""OpenAlex: works by DOI or title, and the works that cite one."""

from datetime import date
from functools import partial
from itertools import count
from urllib.parse import quote

from httpx2 import URL
from pydantic import BaseModel, Field

from moot_knowledge.outside.options import Outside
from moot_knowledge.outside.service import Reply, Service, endpoint
from moot_knowledge.outside.work import Work, prose

GAP = 0.01  # 100 requests a second
PER_PAGE = 100
CANDIDATES = 10


class _Source(BaseModel):
    display_name: str | None = None


class _Location(BaseModel):
    source: _Source | None = None


class _Record(BaseModel):
    id: str = Field(pattern=r"/W\d+$")
    is_retracted: bool
    doi: str | None = None
    title: str | None = None
    type: str | None = None
    publication_date: date | None = None
    primary_location: _Location | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None

    def work(self) -> Work:
        index = self.abstract_inverted_index or {}
        placed = sorted((place, word) for word, places in index.items() for place in places)
        source = self.primary_location and self.primary_location.source
        return Work(
            service=OpenAlex.name,
            id=self.id.rpartition("/")[2],
            url=self.doi or self.id,
            doi=self.doi and self.doi.lower().removeprefix("https://doi.org/"),
            title=prose(self.title),
            abstract=prose(" ".join(word for _, word in placed)),
            venue=source.display_name if source else None,
            date=self.publication_date.isoformat() if self.publication_date else None,
            # A notice of retraction is not itself a retracted work.
            flag="retracted" if self.is_retracted and self.type != "retraction" else None,
        )


class _Meta(BaseModel):
    count: int


class _Page(BaseModel):
    meta: _Meta
    results: list[_Record]


class OpenAlex:
    name = "OpenAlex"

    def __init__(self, options: Outside) -> None:
        self._options, key = options, options.openalex_key
        headers = {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {}
        # Its documentation gives both statuses for a rate limit.
        service = partial(
            Service, options, types=("application/json",), headers=headers, busy=(403, 429)
        )
        # A look-up by DOI is free, so it goes on when searches have spent the day's budget.
        self._lookups, self._searches = service(), service()

    async def by_doi(self, doi: str) -> Work | None:
        def read(reply: Reply) -> Work:
            return _Record.model_validate_json(reply.body).work()

        return await self._lookups.find(self._url(f"works/doi:{quote(doi, safe='')}"), read, GAP)

    async def by_title(self, title: str) -> list[Work]:
        # Lower-case words alone, since quotes, brackets, wildcards and AND are query syntax.
        words = "".join(c if c.isalnum() else " " for c in title.lower()).split()
        page = await self._page(search=" ".join(words), per_page=CANDIDATES)
        return [record.work() for record in page.results]

    async def citing(self, work: Work, until: date) -> list[Work]:
        """The most cited of the works that cite `work` and have an abstract."""
        most, found = self._options.max_works, list[Work]()
        for number in count(1):
            page = await self._page(
                filter=f"cites:{work.id},has_abstract:true,to_publication_date:{until}",
                sort="cited_by_count:desc",
                per_page=min(most, PER_PAGE),
                page=number,
            )
            found += [record.work() for record in page.results]
            if not page.results or len(found) >= min(most, page.meta.count):
                break
        return found[:most]

    async def _page(self, **params: str | int) -> _Page:
        url = self._url("works", **params)
        return await self._searches.get(url, lambda r: _Page.model_validate_json(r.body), GAP)

    def _url(self, path: str, **params: str | int) -> URL:
        fields = ",".join(_Record.model_fields)
        return endpoint(self._options.openalex_url, path, params | {"select": fields})
