"""Finds the work behind a citation in the catalogues that are on, and says how it stands."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from moot_knowledge.outside.arxiv import DOI_PREFIX, Arxiv
from moot_knowledge.outside.citations import Citation
from moot_knowledge.outside.crossref import Crossref
from moot_knowledge.outside.openalex import OpenAlex
from moot_knowledge.outside.service import Unavailable
from moot_knowledge.outside.work import Work

T = TypeVar("T")
Catalogue = Crossref | OpenAlex | Arxiv
Status = Literal["found", "retracted", "doubted", "registered", "ambiguous", "absent", "unchecked"]


@dataclass
class Gaps:
    """What could not be asked. A None from `of` is no answer, and never a "no"."""

    causes: list[str] = field(default_factory=list)

    async def of(self, name: str, request: Awaitable[T]) -> T | None:
        try:
            return await request
        except Unavailable as fault:
            self.causes.append(f"{name} {fault}")
            return None


@dataclass(frozen=True)
class Identified:
    status: Status
    note: str  # follows the citation in a sentence
    records: Sequence[Work] = ()


async def identify(citation: Citation, catalogues: Sequence[Catalogue], gaps: Gaps) -> Identified:
    before = len(gaps.causes)
    doi = citation.text if citation.is_doi else None
    records = [] if doi else await _by_title(citation, catalogues, gaps)
    if not doi:
        # OpenAlex may hold a copy without the DOI.
        named = {work.doi for work in records if work.doi}
        if len(named or {work.id for work in records}) > 1:
            flagged = any(work.flag == "retracted" for work in records)
            note = "is the title of several works" + ", one of them retracted" * flagged
            return Identified("doubted" if flagged else "ambiguous", note)
        doi = next(iter(named), None)
    asked = [c for c in catalogues if not isinstance(c, Arxiv) or DOI_PREFIX in (doi or "")]
    for catalogue in asked:
        known = any(work.service == catalogue.name for work in records)
        if doi and not known and (work := await gaps.of(catalogue.name, catalogue.by_doi(doi))):
            records.append(work)

    agency = None
    for catalogue in catalogues:
        if doi and not records and isinstance(catalogue, Crossref) and len(gaps.causes) == before:
            agency = await gaps.of(catalogue.name, catalogue.agency(doi))

    if verdict := _flagged(records):
        return verdict
    if len(gaps.causes) > before or not asked:
        return Identified("unchecked", "could not be checked", records)
    if records:
        return Identified("found", f"has no retraction in {_services(records)}", records)
    if agency:
        note = f"is registered with {agency}, but no record says whether it is retracted"
        return Identified("registered", note)
    return Identified("absent", f"was not found in {' or '.join(c.name for c in asked)}")


async def _by_title(citation: Citation, catalogues: Sequence[Catalogue], gaps: Gaps) -> list[Work]:
    """A search gives its best guesses whatever it is asked, so each is compared."""
    return [
        work
        for catalogue in catalogues
        if not isinstance(catalogue, Arxiv)
        for work in await gaps.of(catalogue.name, catalogue.by_title(citation.text)) or ()
        if work.is_titled(citation.text, citation.year)
    ]


def _flagged(records: Sequence[Work]) -> Identified | None:
    """One catalogue's retraction is enough, unless the other knows that it was taken back."""
    flags = [work.flag for work in records if work.flag]
    if not flags:
        return None
    flag = min(flags, key=lambda flag: (flag != "reinstated", flag != "retracted"))
    said = "was retracted and then reinstated" if flag == "reinstated" else f"is {flag}"
    note = f"{said}, according to {_services([work for work in records if work.flag == flag])}"
    return Identified("retracted" if flag == "retracted" else "doubted", note, records)


def _services(records: Sequence[Work]) -> str:
    return " and ".join(dict.fromkeys(work.service for work in records))
