"""The HTTP API and the pages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from moot.queue.background import background
from moot.settings import Settings
from moot.web import analysts, briefs, collections, debates, feedback, operations, problems
from moot.web.gate import PAGES, Gate
from moot.web.metrics import Metrics


def create_app(settings: Settings, owner: str | None = None) -> FastAPI:
    """It asks for a token: a stored one, or `owner`, which is an admin's."""
    metrics = Metrics()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        async with background(settings) as runner:
            yield {"runner": runner, "metrics": metrics}

    app = FastAPI(
        title="moot",
        version=version("moot"),
        lifespan=lifespan,
        docs_url=None,  # both load their scripts from another host
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.closing = lambda: False
    for module in (debates, briefs, collections, analysts, feedback, operations):
        app.include_router(module.router, prefix="/v1", responses=problems.RESPONSES)

    @app.get("/", include_in_schema=False)
    def index() -> FileResponse:
        return FileResponse(PAGES / "index.html")

    app.mount("/pages", StaticFiles(directory=PAGES))
    app.add_middleware(Gate, limits=settings.serve, owner=owner, metrics=metrics)
    problems.install(app)
    return app
