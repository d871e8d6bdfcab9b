"""Calls the tools that the user has listed, and keeps each result. A failure is a named gap."""

import asyncio
import hashlib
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
from moot_knowledge.mcp_tools import parts, results
from moot_knowledge.mcp_tools.options import COLLECTION, Server
from moot_knowledge.mcp_tools.parts import Part
from moot_knowledge.models.embeddings import Embedder
from moot_knowledge.models.entailment import Reader

if TYPE_CHECKING:
    from mcp import Client
    from mcp.types import CallToolResult
    from mcp.types import Tool as Offered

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
        self._allowed = allowed
        self._keeping = asyncio.Lock()

    async def describe(self, names: Sequence[str]) -> Toolkit:
        offered, gaps = dict[str, dict[str, "Offered"]](), list[str]()
        for server in dict.fromkeys(name.partition(".")[0] for name in names):
            try:
                offered[server] = await self._ask(server, _listed)
            except Gap as gap:
                gaps.append(f"The server {server} {gap}.")
        tools = []
        for name in names:
            server, _, short = name.partition(".")
            if server not in offered:
                continue
            if (tool := offered[server].get(short)) is None:
                gaps.append(f"There is no tool {name}.")
            elif refusal := self._refusal(server, tool, unmarked=False):
                gaps.append(f"{name} {refusal}.")
            else:
                description = one_line(tool.description or "", MAX_DESCRIPTION)
                tools.append(Tool(name=name, description=description, parameters=tool.input_schema))
        return Toolkit(tools=tuple(tools), gaps=tuple(gaps))

    async def search(self, server: str, text: str, debate: str) -> ToolResult:
        """The user has named this tool as a search, so it needs no mark."""
        options = self._servers.get(server)
        tool, argument = (options.search, options.search_argument) if options else (None, "query")
        call = ToolCall(tool=f"{server}.{tool}", arguments={argument: text})
        return await self._result(call, text, debate, listed=bool(tool), unmarked=True)

    async def call(self, call: ToolCall, about: str, debate: str) -> ToolResult:
        """With the result's sentences that are nearest to `about`."""
        return await self._result(call, about, debate, call.tool in self._allowed, unmarked=False)

    async def _result(
        self, call: ToolCall, about: str, debate: str, listed: bool, unmarked: bool
    ) -> ToolResult:
        server, _, name = call.tool.partition(".")

        async def run(client: "Client") -> "CallToolResult":
            # Asked at each call, since a debate may resume long after its tools were described.
            if (tool := (await _listed(client)).get(name)) is None:
                raise Gap("is not offered by its server")
            if refusal := self._refusal(server, tool, unmarked):
                raise Gap(refusal)
            return await client.call_tool(name, call.arguments)

        def named(cause: object) -> str:
            return f"{results.written(call)} {str(cause).rstrip('.')}."

        try:
            if not listed:
                raise Gap("is no longer listed in the settings")
            if (answer := await self._ask(server, run)).is_error:
                raise Gap(f"failed: {one_line(parts.own_text(answer))}")
            read, unread = await asyncio.to_thread(
                parts.of, answer, self._servers[server].max_bytes
            )
            if unread and not read:
                raise Gap(unread[0])
            result = await self._keep(call, read, about, debate)
            return result.model_copy(update={"gap": named(unread[0]) if unread else None})
        except (Gap, BadInput) as gap:
            return ToolResult(call=call, gap=named(gap))

    def _refusal(self, server: str, tool: "Offered", unmarked: bool) -> str | None:
        """Why it is not called. `unmarked`: whether a tool that says nothing of itself may be."""
        said = tool.annotations
        reads = said and said.read_only_hint
        if reads is None:
            reads = unmarked and not (said and said.destructive_hint)
        if reads or tool.name in self._servers[server].read_only:
            return None
        return (
            "was not called, as its server does not mark it read-only. "
            f'If it only reads, add read_only = ["{tool.name}"] under [mcp.{server}]'
        )

    async def open_collection(self) -> None:
        target = {"collection": COLLECTION, "model": self._embedder.model}
        backend = self._embedder.backend
        [held] = await self._store.write("documents/open_collection", **target, backend=backend)
        catalogue.check_model(COLLECTION, held["model"], self._embedder)

    async def _keep(
        self, call: ToolCall, read: Sequence[Part], about: str, debate: str
    ) -> ToolResult:
        from moot_knowledge.library import Library  # LlamaIndex takes seconds to import

        tier = self._servers[call.tool.partition(".")[0]].tier
        document = await asyncio.to_thread(results.document, call, read, tier)
        if not (found := await asyncio.to_thread(list, sentences(document))):
            raise Gap("returned nothing that could be cited")
        key = _digest(f"{debate} {document.path}@{document.version}")[:20]
        # Queries know a result by this: its id stands where other documents have their file.
        node = node_of(document, key, COLLECTION, key, None) | {"debate": debate}
        version = batches.Version(node, found, 0, None)
        ready = await asyncio.to_thread(list, batches.embedded([version], self._embedder))
        async with self._keeping:
            await self.open_collection()
            for batch in ready:
                target = {"collection": COLLECTION, "model": self._embedder.model}
                await self._store.write("documents/add", **target, **batch)
        corpus, reader = Corpus(collection=COLLECTION, documents=1), Reader(self._embedder.cache)
        library = Library(self._store, self._embedder, reader, [key], corpus, date.today())
        hits = await library.asked(about, document.text).nearest(about, HITS)
        digest = _digest(results.as_it_came(read))
        return ToolResult(call=call, document=key, sha256=digest, hits=hits)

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


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


async def _listed(client: "Client") -> dict[str, "Offered"]:
    tools, cursor = [], None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return {tool.name: tool for tool in tools}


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
