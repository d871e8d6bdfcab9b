"""`moot query`."""

import json
import re
from contextlib import suppress
from typing import Annotated, Any, Literal

from typer import Argument, Option

from moot.cli.common import Json, import_lean_driver
from moot.cli.output import print_csv, print_rows
from moot_cypher import load, names
from moot_graph.errors import BadInput

# Not "007" or "1e5", which are more often names than numbers.
TYPED = re.compile(r'-?(?:0|[1-9]\d{0,17})(?:\.\d+)?|true|false|null|["\[{].*', re.DOTALL)
Form = Literal["table", "json", "csv"]


def query(
    cypher: Annotated[str | None, Argument(metavar="[CYPHER]")] = None,
    saved: Annotated[str | None, Option(help=f"One of: {', '.join(names('saved'))}.")] = None,
    param: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A parameter.")] = None,
    form: Annotated[Form, Option("--format", help="How to print the rows.")] = "table",
    as_csv: Annotated[bool, Option("--csv", help="The same as --format csv.")] = False,
    listing: Annotated[bool, Option("--list", help="Describe the saved queries.")] = False,
    as_json: Json = False,
) -> None:
    """Run read-only Cypher on the argument graph."""
    rows = _described() if listing else _run(cypher, saved, param)
    if (as_csv or form == "csv") and not as_json:
        print_csv(rows)
    else:
        print_rows(rows, as_json or form == "json")


def _run(cypher: str | None, saved: str | None, pairs: list[str] | None) -> list[dict[str, Any]]:
    import_lean_driver()
    from moot import lookups

    saved = saved and saved.casefold().replace("-", "_")
    if bool(cypher) == bool(saved) or (saved and saved not in names("saved")):
        raise BadInput(f"Give a query, or --saved with one of: {', '.join(names('saved'))}.")
    if not all("=" in pair for pair in pairs or ()):
        raise BadInput("A parameter has no value. Write it as --param NAME=VALUE.")
    given = dict(pair.split("=", 1) for pair in pairs or ())
    # Saved queries take only text, and a Lucene phrase needs its quotation marks.
    parameters = {name: text if saved else _value(text) for name, text in given.items()}
    text = cypher or load(f"saved/{saved}")
    return lookups.run(lambda graph: lookups.query(graph, text, parameters))


def _value(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        if TYPED.fullmatch(text):
            return json.loads(text)
    return text


def _described() -> list[dict[str, Any]]:
    from moot_graph.analysts.readonly import saved

    return [
        {"name": one.name, "parameters": ", ".join(one.parameters), "returns": one.returns}
        for one in saved().values()
    ]
