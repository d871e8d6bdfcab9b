"""Every query that moot runs, as a named file.

The database may be shared with another application. So each node of moot's has two labels, such
as `MootClaim` and `Claim`. Patterns, indexes and constraints name only the first. The second is
for analysts, and is set after the MERGE.
"""

import re
from functools import cache
from importlib.resources import files

# Neo4j 2025 and later may default to Cypher 25, which drops some of Cypher 5.
VERSION = "CYPHER 5"
NAMES_VERSION = re.compile(r"(?:\s|//[^\n]*+|/\*(?>.*?\*/))*+CYPHER\s+\d", re.I | re.S)


@cache
def load(name: str) -> str:
    """The text of `name`, a path under this package without its `.cypher` ending."""
    return files(__name__).joinpath(f"{name}.cypher").read_text(encoding="utf-8")


def versioned(query: str) -> str:
    """`query` as Cypher 5, unless it starts by naming its own version."""
    return query if NAMES_VERSION.match(query) else f"{VERSION} {query}"


def names(folder: str) -> list[str]:
    """The queries in `folder`, in order."""
    entries = files(__name__).joinpath(folder).iterdir()
    return sorted(e.name.removesuffix(".cypher") for e in entries if e.name.endswith(".cypher"))
