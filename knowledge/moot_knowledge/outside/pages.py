"""Web pages from the user's list of allowed domains, without their navigation."""

import warnings
from collections import defaultdict
from contextlib import suppress

import charset_normalizer
from httpx2 import URL, InvalidURL

from moot_knowledge.ingestion.documents import Document
from moot_knowledge.outside.options import Outside
from moot_knowledge.outside.service import Reply, Service, Unavailable

GAP = 1.0
HTML = ("text/html", "application/xhtml+xml")
TYPES = (*HTML, "text/plain", "text/markdown")
PORTS = {"http": 80, "https": 443}


class Pages:
    name = "pages"

    def __init__(self, options: Outside) -> None:
        self._domains = [URL(f"//{domain}") for domain in options.domains]
        listed = {domain.raw_host for domain in self._domains}
        self._hosts: dict[bytes, Service] = defaultdict(
            lambda: Service(options, types=TYPES, allows=self.allows, inside=listed)
        )

    def allows(self, link: URL | str) -> bool:
        """Judged on the URL as the client parses it, so that both see the same host."""
        try:
            url = URL(link)
        except (InvalidURL, UnicodeError):
            return False
        if url.scheme not in PORTS or url.userinfo:
            return False
        usual = PORTS[url.scheme]
        return any(
            (b"." + url.raw_host).endswith(b"." + domain.raw_host)
            and (url.port or usual) == (domain.port or usual)
            for domain in self._domains
        )

    async def fetch(self, link: str) -> Document:
        if not self.allows(link):
            raise Unavailable("is not on an allowed domain")
        url = URL(link).copy_with(fragment=None)
        page = await self._hosts[url.netloc].find(url, _read, GAP)
        if page is None:
            raise Unavailable("was not found")
        return page


def _read(reply: Reply) -> Document:
    url, host = str(reply.url), reply.url.raw_host.decode()
    declared = None
    with suppress(LookupError, ValueError):
        declared = reply.body.decode(reply.charset or "utf-8")
    title = date = None
    if reply.type in HTML:
        text, title, date = _article(declared or reply.body)  # bytes, to heed a <meta charset>
    else:
        text = declared or str(charset_normalizer.from_bytes(reply.body).best() or "")
    # An odd charset can decode to lone surrogates, which cannot be stored.
    text = "\n".join(text.encode(errors="replace").decode().replace("\0", "").splitlines())
    if not text.strip():
        raise Unavailable("has no readable text")
    # The host is the publisher: a page can call itself anything.
    return Document(path=url, text=text, title=title or url, publisher=host, date=date, url=url)


def _article(page: str | bytes) -> tuple[str, str | None, str | None]:
    with warnings.catch_warnings(action="ignore"):  # of SOCKS support that is not needed
        import trafilatura

    found = trafilatura.bare_extraction(
        page,
        include_comments=False,
        include_tables=False,
        with_metadata=True,
        # A date comes from the page's markup, not from a guess at its text.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if found is None or isinstance(found, dict):
        return "", None, None
    return (found.text or "").replace("\n", "\n\n"), found.title, found.date
