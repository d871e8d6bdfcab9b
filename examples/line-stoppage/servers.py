"""Four MCP servers over a fictional plant's database.

python servers.py oee|erp|factory|quality [PORT]

With a port it speaks streamable HTTP on loopback, and otherwise stdio.
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

# Each tool returns the rows of the table of its name.
TOOLS = {
    "oee": {
        "stops": "Each stop of a line, with the reason code that its operator chose.",
        "shifts": "Planned and actual output of each shift.",
    },
    "erp": {
        "orders": "Production orders, and the material in stock for them.",
        "deliveries": "Deliveries from suppliers.",
    },
    "factory": {
        "tools": "The wear of each cutting tool.",
        "work_orders": "The work that maintenance did on a machine.",
    },
    "quality": {
        "inspections": "Measurements of finished parts.",
        "scrap": "Parts that were scrapped.",
    },
}


def reader(table: str):
    def read(
        line: Literal["L1", "L2"], day: Annotated[str, Field(description="YYYY-MM-DD")]
    ) -> list[dict]:
        with closing(sqlite3.connect(":memory:")) as plant:
            plant.executescript(Path(__file__).with_name("plant.sql").read_text())
            plant.row_factory = sqlite3.Row
            rows = plant.execute(f"SELECT * FROM {table} WHERE line = ? AND day = ?", (line, day))
            return [dict(row) for row in rows]

    return read


if __name__ == "__main__":
    name, *port = sys.argv[1:]
    server = MCPServer(name, log_level="WARNING")
    reads = ToolAnnotations(read_only_hint=True)  # a review calls no tool without this mark
    for table, description in TOOLS[name].items():
        server.add_tool(reader(table), name=table, description=description, annotations=reads)
    if port:
        server.run("streamable-http", host="127.0.0.1", port=int(port[0]))
    else:
        server.run()
