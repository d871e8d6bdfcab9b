"""What every request passes before its body is read: origin, token, rate and size."""

import math
import re
import time
from functools import partial
from pathlib import Path

from anyio import BrokenResourceError
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from moot.settings import Serving
from moot.web import problems
from moot.web.access import Caller
from moot.web.callers import Callers
from moot.web.metrics import Metrics
from moot_graph.errors import MootError

PAGES = Path(__file__).parents[1] / "pages"
MAX_BODY_BYTES = 1_000_000
PUBLIC = re.compile(r"/|/pages/.*|/openapi\.json|/v1/(health|ready)")
UPLOAD = re.compile(r"/v1/(?:collections/[^/]+/documents|debates/[^/]+/objections|review/sheet)")
NO_TOKEN = "Send `Authorization: Bearer TOKEN`. `moot tokens create` makes one."
HEADERS = {
    # Cytoscape adds one fixed style element, which this hash names.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'sha256-pgvDUBa4IjFA2yuSJ2cqcyxmNYJMborsd0ORcRv9vw8='; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Gate:
    def __init__(self, app: ASGIApp, limits: Serving, owner: str | None, metrics: Metrics) -> None:
        self._app, self._limits, self._metrics = app, limits, metrics
        self._callers = Callers(owner)
        self._rate = RateLimitItemPerMinute(limits.requests_per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, start = Request(scope), time.monotonic()

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
                self._metrics.answered(scope, message["status"], time.monotonic() - start)
            await send(message)

        try:
            self._check_origin(request)
            request.state.caller = (
                None if PUBLIC.fullmatch(scope["path"]) else await self._who(request)
            )
            limited = self._limited(request, receive)
        except (HTTPException, MootError) as refusal:
            return await problems.of(refusal)(scope, receive, sending)
        try:
            await self._app(scope, limited, sending)
        except* BrokenResourceError:
            # FastAPI raises this when a client leaves an event stream with events still unsent.
            if not scope["path"].endswith("/events"):
                raise

    def _check_origin(self, request: Request) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        foreign = origin is not None and origin.partition("://")[2].lower() != host.lower()
        # An image or a link sends no Origin. A link to the pages is harmless.
        linked = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (linked and request.scope["path"] != "/"):
            raise HTTPException(403, "Other web pages may not call this server.")

    async def _who(self, request: Request) -> Caller:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        store, secret = request.state.runner.session.engine.store, secret.strip()
        caller = await self._callers.find(store, secret) if scheme.lower() == "bearer" else None
        if caller is None:
            self._count("refused", request.client.host if request.client else "")
            detail = "The token is unknown or revoked." if scheme else NO_TOKEN
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
        self._count("token", caller.name or "")
        request.state.revoked = partial(self._callers.revoked, store, secret)
        return caller

    def _count(self, *who: str) -> None:
        if not self._limiter.hit(self._rate, *who):
            left = self._limiter.get_window_stats(self._rate, *who).reset_time - time.time()
            detail = f"Over {self._rate.amount:,} requests in a minute. Wait, then go on."
            raise HTTPException(429, detail, {"Retry-After": str(max(1, math.ceil(left)))})

    def _limited(self, request: Request, receive: Receive) -> Receive:
        uploads = UPLOAD.fullmatch(request.scope["path"]) and request.method == "POST"
        if uploads:
            request.state.caller.require("analyst")
        # Any other body is read into memory, where an upload goes to disk.
        uploads = uploads and request.headers.get("content-type", "").startswith("multipart/")
        limit = self._limits.max_upload_mb * 10**6 if uploads else MAX_BODY_BYTES
        refusal = HTTPException(413, f"The request is over {limit // 10**6} MB. Send less at once.")
        if int(request.headers.get("content-length", 0)) > limit:
            raise refusal
        read = 0

        async def limited() -> Message:
            nonlocal read
            message = await receive()
            if (read := read + len(message.get("body", b""))) > limit:
                raise refusal
            return message

        return limited
