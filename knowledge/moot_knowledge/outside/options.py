"""Which outside sources are on, where they are, and how long moot waits for them."""

import re
from typing import Annotated

import httpx2
from pydantic import BaseModel, Field, HttpUrl, SecretStr, field_validator
from pydantic_settings import NoDecode

DOMAIN = re.compile(r"(?:[\w-]+\.)+[\w-]+(?::\d{1,5})?")


class Outside(BaseModel, frozen=True, extra="forbid"):
    openalex: bool = False
    crossref: bool = False
    arxiv: bool = False
    domains: Annotated[tuple[str, ...], NoDecode] = ()
    own_titles: bool = False  # whether the titles of the user's documents may go to catalogues

    openalex_key: SecretStr | None = None
    mailto: str | None = Field(None, pattern=r"^[^@\s]+@[^@\s]+$")
    openalex_url: HttpUrl = HttpUrl("https://api.openalex.org")
    crossref_url: HttpUrl = HttpUrl("https://api.crossref.org")
    arxiv_url: HttpUrl = HttpUrl("https://export.arxiv.org/api")

    max_works: int = Field(25, ge=1, le=1000)
    timeout_seconds: float = Field(20, gt=0, le=600)
    max_wait_seconds: float = Field(30, ge=3, le=600)
    max_bytes: int = Field(5_000_000, ge=1000)

    @property
    def sources(self) -> tuple[str, ...]:
        """The names of those that are on."""
        on = {"Crossref": self.crossref, "OpenAlex": self.openalex, "arXiv": self.arxiv}
        return tuple(name for name, chosen in (on | {"pages": self.domains}).items() if chosen)

    @field_validator("domains", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return re.findall(r"[^\s,\[\]\"']+", given) if isinstance(given, str) else given

    @field_validator("domains")
    @classmethod
    def _hosts(cls, domains: tuple[str, ...]) -> tuple[str, ...]:
        for domain in domains:
            try:
                valid = DOMAIN.fullmatch(domain) and httpx2.URL(f"//{domain}").host
            except (httpx2.InvalidURL, UnicodeError):
                valid = None
            if not valid:
                raise ValueError(f"{domain} is not a domain such as example.org")
        return domains

    @field_validator("openalex_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch(r"[!-~]+", key.get_secret_value()):
            raise ValueError("a key has only visible ASCII characters")
        return key
