"""Requests to one outside server: one at a time, paced, bounded in size and time, remembered."""

import asyncio
import re
from asyncio import sleep
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from time import monotonic
from typing import Any, TypeVar

import httpx2
from httpx2 import URL

from moot_knowledge.outside.options import Outside

T = TypeVar("T")

AGENT = "moot (source tracing)"
ATTEMPTS = 3
REDIRECTS = 5
# A server that is down is left alone this long, so that each claim does not wait for it anew.
REST_SECONDS = 120
# arXiv asks that a query be repeated no more than once a day.
KEEP_SECONDS = 24 * 3600
KEEP_REPLIES = 64
REMAINING = ("X-RateLimit-Remaining", "X-RateLimit-Remaining-USD")


class Unavailable(Exception):
    """There is no usable answer. The message follows the server's name."""


class _Passing(Unavailable):
    """A fault that another attempt may not meet."""


@dataclass(frozen=True)
class Reply:
    url: URL
    body: bytes
    type: str
    charset: str | None


@dataclass
class _PublicOnly:
    """Judges the connection that was made, since a name may resolve differently each time."""

    url: URL
    direct: bool = True  # a proxy resolves the name itself

    async def trace(self, event: str, info: Mapping[str, Any]) -> None:
        if event.endswith("connect_tcp.started"):
            self.direct = info["host"] == self.url.raw_host.decode()
        elif event.endswith("connect_tcp.complete") and self.direct:
            stream = info["return_value"]
            if not ip_address(stream.get_extra_info("server_addr")[0]).is_global:
                await stream.aclose()
                raise Unavailable("is on a private network, and `domains` does not name its host")


class Service:
    def __init__(
        self,
        options: Outside,
        *,
        types: tuple[str, ...],
        headers: Mapping[str, str] | None = None,
        allows: Callable[[URL], bool] | None = None,
        inside: Collection[bytes] | None = None,
        busy: tuple[int, ...] = (429,),
    ) -> None:
        """Without `allows`, a redirect must stay on the server that was asked.

        With `inside`, only those hosts may turn out to be on the user's own network.
        """
        self._inside = inside
        self._options, self._types, self._allows, self._busy = options, types, allows, busy
        self._headers = {"User-Agent": AGENT, "Accept": ", ".join(types), **(headers or {})}
        self._turn = asyncio.Lock()
        self._next = self._rests_until = 0.0
        self._fault = ""
        self._kept: dict[URL, tuple[float, Reply | None]] = {}

    async def find(self, url: URL, read: Callable[[Reply], T], gap: float) -> T | None:
        """What `read` makes of the reply, or None for a 404. The next request waits `gap` s."""
        async with self._turn:
            kept = self._kept.pop(url, None)
            if kept is None or monotonic() - kept[0] > KEEP_SECONDS:
                kept = monotonic(), await self._follow(url, gap)
            try:
                found = await asyncio.to_thread(read, kept[1]) if kept[1] else None
            except (ValueError, SyntaxError) as error:  # XML errors are syntax errors
                raise Unavailable("sent a reply that cannot be read") from error
            self._kept[url] = kept
            if len(self._kept) > KEEP_REPLIES:
                del self._kept[next(iter(self._kept))]
            return found

    async def get(self, url: URL, read: Callable[[Reply], T], gap: float) -> T:
        """For a search, where a 404 is a fault and not an empty result."""
        found = await self.find(url, read, gap)
        if found is None:
            raise Unavailable("answered with status 404")
        return found

    async def _follow(self, url: URL, gap: float) -> Reply | None:
        for _ in range(REDIRECTS + 1):
            found = await self._persist(url, gap)
            if not isinstance(found, URL):
                return found
            if not (self._allows(found) if self._allows else found.origin == url.origin):
                raise Unavailable("redirected to an address that is not allowed")
            url = found
        raise Unavailable("redirected too often")

    async def _persist(self, url: URL, gap: float) -> Reply | URL | None:
        for attempt in range(ATTEMPTS):
            wait = self._next - monotonic()
            if monotonic() < self._rests_until or wait > self._options.max_wait_seconds:
                raise Unavailable(self._fault or "allows no more requests for now")
            await sleep(max(0, wait))
            try:
                self._fault = ""
                return await self._send(url)
            except _Passing as fault:
                self._fault = str(fault)
                self._hold(2**attempt)
            finally:
                self._hold(gap)
        self._rests_until = monotonic() + REST_SECONDS
        raise Unavailable(self._fault)

    def _hold(self, seconds: float) -> None:
        self._next = max(self._next, monotonic() + seconds)

    async def _send(self, url: URL) -> Reply | URL | None:
        """A client of its own, so that no cookie outlives a request."""
        free = self._inside is None or url.raw_host in self._inside
        guard = {} if free else {"trace": _PublicOnly(url).trace}
        try:
            async with (
                # The client's own timeout is for each read, which a trickle never exceeds.
                asyncio.timeout(self._options.timeout_seconds),
                httpx2.AsyncClient(headers=self._headers, timeout=None) as client,
                client.stream("GET", url, extensions=guard) as response,
            ):
                self._hold(_asked_to_wait(response))
                if response.next_request:
                    return response.next_request.url
                return await self._take(response)
        except TimeoutError as error:
            raise _Passing(f"did not answer in {self._options.timeout_seconds:g} s") from error
        except httpx2.TransportError as error:
            raise _Passing("could not be reached") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise Unavailable("sent a reply that cannot be read") from error

    async def _take(self, response: httpx2.Response) -> Reply | None:
        status = response.status_code
        if status in (404, 410):
            return None
        if status in self._busy:
            raise _Passing(f"is over its rate limit or daily budget (status {status})")
        if status != 200:
            raise (_Passing if status >= 500 else Unavailable)(f"answered with status {status}")
        kind = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        if kind not in self._types:
            raise Unavailable(f"sent a type of content that is not read ({kind[:40] or 'none'})")
        body = bytearray()
        async for chunk in response.aiter_bytes():  # unpacked, so compression hides no size
            body += chunk
            if len(body) > self._options.max_bytes:
                raise Unavailable(f"sent more than {self._options.max_bytes:,} bytes")
        return Reply(response.url, bytes(body), kind, response.charset_encoding)


def endpoint(base: object, path: str, params: Mapping[str, str | int] | None = None) -> URL:
    return URL(f"{str(base).rstrip('/')}/{path}", params=params or None)


def _asked_to_wait(response: httpx2.Response) -> float:
    """Seconds until the next request, by the server's own headers."""

    def number(name: str) -> float:
        found = re.fullmatch(r"(\d{1,9}(?:\.\d+)?)s?", response.headers.get(name, ""))
        return float(found[1]) if found else 0

    # Crossref states its pace on every reply.
    waits = [number("X-Rate-Limit-Interval") / (number("X-Rate-Limit-Limit") or 1)]
    if not response.is_success:
        waits.append(number("Retry-After"))
        with suppress(ValueError, TypeError, OverflowError):
            until = parsedate_to_datetime(response.headers.get("Retry-After", ""))
            waits.append((until - datetime.now(UTC)).total_seconds())
    if response.status_code == 429 and any(response.headers.get(n) == "0" for n in REMAINING):
        waits.append(number("X-RateLimit-Reset"))  # OpenAlex's budget is spent until then
    return max(waits)
