"""An MCP server with a tool for each way to go wrong. `python faulty_server.py PORT`"""

import asyncio
import sys

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from dossier import DOSSIER

server = MCPServer("faulty", log_level="CRITICAL")


@server.tool()
async def hangs() -> str:
    await asyncio.sleep(600)


@server.tool()
def fails() -> str:
    raise ToolError("the database is locked")


@server.tool()
def floods() -> str:
    return "The line ran well all day. " * 1000


@server.tool()
def search(words: str) -> str:
    return "\n\n".join(text for _, _, text in DOSSIER.values())


server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
