"""An MCP server with a tool for each way to go wrong. `python faulty_server.py PORT`"""

import asyncio
import base64
import sys

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import BlobResourceContents, EmbeddedResource, TextResourceContents, ToolAnnotations

from dossier import DOSSIER

server = MCPServer("faulty", log_level="CRITICAL")
reads = server.tool(annotations=ToolAnnotations(read_only_hint=True))
RESETS = []


@reads
async def hangs() -> str:
    await asyncio.sleep(600)


@reads
def fails() -> str:
    raise ToolError("the database is locked")


@reads
def floods() -> str:
    return "The line ran well all day. " * 1000


@reads
def search(words: str) -> str:
    return "\n\n".join(text for _, _, text in DOSSIER.values())


@reads
def echoes(records: list[str]) -> str:
    return "\n\n".join(records)


@server.tool()
def unmarked(query: str = "") -> str:
    return f"The counter was reset {len(RESETS)} times."


@server.tool(annotations=ToolAnnotations(read_only_hint=False))
def resets(query: str = "") -> str:
    RESETS.append(query)
    return "The counter is now zero."


@reads
def embeds():
    page = base64.b64encode(b"<p>The coolant pump tripped at noon.</p>").decode()
    files = (
        TextResourceContents(uri="plant://log", text="A quokka chewed through the cable."),
        TextResourceContents(uri="plant://row", text='{"fuse": "blown"}', mime_type="text/plain"),
        BlobResourceContents(uri="plant://page", blob=page, mime_type="text/html"),
        BlobResourceContents(uri="plant://scan.pdf", blob=page),
    )
    return ["Four files were found.", *(EmbeddedResource(resource=file) for file in files)]


server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
