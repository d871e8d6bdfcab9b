"""Every error as an RFC 9457 problem."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from moot.queue.background import Full
from moot_graph.errors import BadInput, Conflict, Lost, MootError, NotFound, one_line

MEDIA_TYPE = "application/problem+json"
STATUSES = {NotFound: 404, BadInput: 422, Conflict: 409, Full: 429, Lost: 503, MootError: 500}
RETRY_SECONDS = 30


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"description": text, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for status, text in {"4XX": "The request is refused.", "5XX": "The server failed."}.items()
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    # A message may repeat a request's lone surrogate, which UTF-8 cannot carry.
    text = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=text)
    return JSONResponse(body.model_dump(), status, headers, MEDIA_TYPE)


def of(error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        return problem(422, one_line("; ".join(faults), 1000) + ".")
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            later = {"Retry-After": str(RETRY_SECONDS)} if status in (429, 503) else None
            return problem(status, str(error), later)
    return problem(500, "moot failed. The server's log has the cause.")


def install(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> JSONResponse:
        return of(error)

    for kind in (HTTPException, RequestValidationError, MootError, Exception):
        app.add_exception_handler(kind, handle)
