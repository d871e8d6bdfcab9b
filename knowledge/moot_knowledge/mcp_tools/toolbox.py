"""Calls the tools that the user has listed, and keeps each result. A failure is a named gap."""

import asyncio
import hashlib
import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import date
from typing import TYPE_CHECKING, TypeVar

from moot_graph.errors import BadInput, one_line
from moot_graph.moves import Corpus
from moot_graph.moves.deliberation import Tool, ToolCall, Toolkit, ToolResult
from moot_graph.storage.store import Store
from moot_knowledge.collections import catalogue
from moot_knowledge.ingestion import batches
from moot_knowledge.ingestion.changes import node_of
from moot_knowledge.ingestion.sentences import sentences
from moot_knowledge.mcp_tools import results
from moot_knowledge.mcp_tools.options import COLLECTION, Server
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.models.entailment import Reader
from moot_knowledge.readers.file_text import Unreadable

if TYPE_CHECKING:
    from mcp import Client

T = TypeVar("T")
HITS = 6
MAX_PAGES = 100
MAX_DESCRIPTION = 300


class Gap(Exception):
    pass


class Toolbox:
    def __init__(
        self,
        store: Store,
        embedder: Embedder,
        servers: Mapping[str, Server],
        allowed: Collection[str],
    ) -> None:
        """`allowed` and each server's `search` are all that is ever called."""
        self._store, self._embedder, self._servers = store, embedder, servers
        self._allowed = {
            *allowed,
            *(f"{name}.{s.search}" for name, s in servers.items() if s.search),
        }
        self._keeping = asyncio.Lock()

    async def describe(self, names: Sequence[str]) -> Toolkit:
        offered, gaps, silent = dict[str, Tool](), [], set()
        for server in dict.fromkeys(name.partition(".")[0] for name in names):
            try:
                for tool in await self._ask(server, _listed):
                    name = f"{server}.{tool.name}"
                    offered[name] = tool.model_copy(update={"name": name})
            except Gap as gap:
                gaps.append(f"The server {server} {gap}.")
                silent.add(server)
        lacking = (n for n in names if n not in offered and n.partition(".")[0] not in silent)
        gaps += [f"There is no tool {name}." for name in lacking]
        return Toolkit(tools=tuple(offered[n] for n in names if n in offered), gaps=tuple(gaps))

    async def search(self, server: str, text: str) -> ToolResult:
        options = self._servers.get(server)
        tool, argument = (options.search, options.search_argument) if options else (None, "query")
        return await self.call(ToolCall(tool=f"{server}.{tool}", arguments={argument: text}), text)

    async def call(self, call: ToolCall, about: str) -> ToolResult:
        """With the result's sentences that are nearest to `about`."""
        server, _, tool = call.tool.partition(".")

        async def run(client: "Client") -> str:
            result = await client.call_tool(tool, call.arguments)
            text = "\n\n".join(part.text for part in result.content if part.type == "text")
            if result.is_error:
                raise Gap(f"failed: {one_line(text)}")
            data = result.structured_content
            if isinstance(data, dict) and list(data) == ["result"]:
                data = data["result"]  # the SDK's wrapping of what is no object
            if data is None or isinstance(data, str):
                return data or text
            return json.dumps(data, ensure_ascii=False)

        try:
            if call.tool not in self._allowed:
                raise Gap("is no longer listed in the settings")
            raw = (await self._ask(server, run)).encode(errors="replace")
            if len(raw) > (most := self._servers[server].max_bytes):
                raise Gap(f"returned {len(raw):,} bytes, over its limit of {most:,}")
            return await self._keep(call, raw, about)
        except (Gap, Unreadable, BadInput) as gap:
            return ToolResult(call=call, gap=f"{results.written(call)} {str(gap).rstrip('.')}.")

    async def open_collection(self) -> None:
        target = {"collection": COLLECTION, "model": self._embedder.model}
        backend = self._embedder.backend
        [held] = await self._store.write("documents/open_collection", **target, backend=backend)
        catalogue.check_model(COLLECTION, held["model"], self._embedder)

    async def _keep(self, call: ToolCall, raw: bytes, about: str) -> ToolResult:
        from moot_knowledge.library import Library  # LlamaIndex takes seconds to import

        tier = self._servers[call.tool.partition(".")[0]].tier
        document = await asyncio.to_thread(results.document, call, raw.decode(), tier)
        if not (found := await asyncio.to_thread(list, sentences(document))):
            raise Gap("returned nothing that could be cited")
        key = hashlib.sha256(f"{document.path}@{document.version}".encode()).hexdigest()[:20]
        version = batches.Version(node_of(document, key, COLLECTION, key, None), found, 0, None)
        ready = await asyncio.to_thread(list, batches.embedded([version], self._embedder))
        async with self._keeping:
            await self.open_collection()
            for batch in ready:
                target = {"collection": COLLECTION, "model": self._embedder.model}
                await self._store.write("documents/add", **target, **batch)
        corpus, reader = Corpus(collection=COLLECTION, documents=1), Reader(self._embedder.cache)
        library = Library(self._store, self._embedder, reader, [key], corpus, date.today())
        hits = await library.nearest(about, HITS)
        return ToolResult(
            call=call, document=key, sha256=hashlib.sha256(raw).hexdigest(), hits=hits
        )

    async def _ask(self, name: str, work: Callable[["Client"], Awaitable[T]]) -> T:
        """A connection for each call, so that a server that hangs spoils no other."""
        if (server := self._servers.get(name)) is None:
            raise Gap("is not in the settings")
        try:
            async with asyncio.timeout(server.timeout_seconds), _connected(server) as client:
                return await work(client)
        except TimeoutError as error:
            raise Gap(f"did not answer within {server.timeout_seconds:g} seconds") from error
        except Exception as error:  # a transport may raise anything, and in groups
            cause = error
            while isinstance(cause, ExceptionGroup):
                cause = cause.exceptions[0]
            said = str(cause) if isinstance(cause, Gap) else f"failed: {one_line(cause)}"
            raise Gap(said.removesuffix(": ")) from error


async def _listed(client: "Client") -> list[Tool]:
    tools, cursor = [], None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return [
        Tool(
            name=tool.name,
            description=one_line(tool.description or "", MAX_DESCRIPTION),
            parameters=tool.input_schema,
        )
        for tool in tools
    ]


@asynccontextmanager
async def _connected(server: Server) -> AsyncIterator["Client"]:
    import httpx2
    from mcp import Client, StdioServerParameters
    from mcp.client.stdio import stdio_client
    from mcp.client.streamable_http import streamable_http_client

    async with AsyncExitStack() as stack:
        if server.url:
            token = server.token and server.token.get_secret_value()
            http = httpx2.AsyncClient(
                headers={"Authorization": f"Bearer {token}"} if token else {},
                timeout=None,  # the library's own is five minutes, and ours covers the whole call
                trust_env=server.url.host not in ("localhost", "127.0.0.1", "[::1]"),
            )
            await stack.enter_async_context(http)
            transport = streamable_http_client(str(server.url), http_client=http)
        else:
            command, *arguments = server.command
            command = sys.executable if command == "python" else command
            env = {name: value.get_secret_value() for name, value in server.env.items()}
            launch = StdioServerParameters(command=command, args=arguments, env=env, cwd=server.cwd)
            transport = stdio_client(launch, sys.__stderr__ or sys.stderr)
        yield await stack.enter_async_context(Client(transport))
