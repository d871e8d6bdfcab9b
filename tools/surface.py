"""Records the names that the user docs show, and writes the commands' reference.

python tools/surface.py

It only ever adds to the record, so that a name which goes missing keeps failing its test.
"""

import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer.main

import moot
from moot.cli import app
from moot.web import create_app

ROOT = Path(__file__).parents[1]
RECORD, REFERENCE = ROOT / "tests" / "surface.txt", ROOT / "docs" / "commands.md"
INNER = ("architecture", "measurements", "sizing")  # pages for those who work on moot
WORD = re.compile(r"-*\w[\w-]*")
LIKE_ANCHORS = ("other_anchors", "unproven", "rejected", "objections")


def commands(command: Any = None, name: str = "moot") -> Iterator[tuple[str, Any]]:
    for word, inner in (command or typer.main.get_command(app)).commands.items():
        yield f"{name} {word}", inner
        if hasattr(inner, "commands"):
            yield from commands(inner, f"{name} {word}")


def reference() -> str:
    lines = ["# Commands", "", "Written by `tools/surface.py`. `--help` explains each option.", ""]
    lines += ["| Command | Does | Options |", "|---|---|---|"]
    for name, command in commands():
        words = [
            (p.metavar or p.name).upper() for p in command.params if p.param_type_name == "argument"
        ]
        flags = " ".join(p.opts[0] for p in command.params if p.param_type_name == "option")
        does = " ".join(command.help.split())
        lines.append(f"| `{' '.join([name, *words])}` | {does} | {flags and f'`{flags}`'} |")
    return "\n".join(lines) + "\n"


def offered() -> set[str]:
    """Every name that a program could use."""
    return {*_commands(), *_http(), *_python(), *_graph()}


def documented() -> set[str]:
    """Those whose last word stands in the code of a user's page. The rest may change freely."""
    pages = [ROOT / "README.md", *(p for p in ROOT.glob("docs/*.md") if p.stem not in INNER)]
    code = " ".join(re.findall(r"```.*?```|`.*?`", " ".join(map(_text, pages)), re.DOTALL))
    shown = {word.casefold().removeprefix("moot_") for word in WORD.findall(code)}
    # The roles' settings are shown as one pattern.
    return {n for n in offered() if WORD.findall(n)[-1].casefold() in shown or "setting " in n}


def _text(file: Path) -> str:
    return file.read_text("utf-8")


def _commands() -> Iterator[str]:
    for name, command in [("moot", typer.main.get_command(app)), *commands()]:
        options = (p for p in command.params if p.param_type_name == "option")
        yield name
        yield from (f"{name} {flag}" for p in options for flag in (*p.opts, *p.secondary_opts))


def _http() -> Iterator[str]:
    for path, methods in create_app(moot.Settings()).openapi()["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            given = (p for p in operation.get("parameters", ()) if p["in"] != "path")
            yield from (f"{route} {p['name']}" for p in given)


def _python() -> Iterator[str]:
    yield from (f"moot.{name}" for name in moot.__all__)
    methods = inspect.getmembers(moot.Session, inspect.isfunction)
    yield from (f"moot.Session.{name}" for name, _ in methods if name[0] != "_")
    for name in (name for name in moot.__all__ if inspect.isfunction(getattr(moot, name))):
        yield from (f"moot.{name}({p})" for p in inspect.signature(getattr(moot, name)).parameters)
    yield from (f"setting {name}" for name in moot.Settings.model_fields)
    for kind in (moot.Brief, moot.Found, moot.Summary):
        yield from _fields(kind.__name__, (schema := kind.model_json_schema()), schema.get("$defs"))


def _fields(path: str, schema: dict[str, Any], named: dict[str, Any]) -> Iterator[str]:
    """By their path in the JSON, since no program sees a class's name."""
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from _fields(path, inner, named)
    if "$ref" in schema:
        yield from _fields(path, named[schema["$ref"].rpartition("/")[2]], named)
    for field, inner in schema.get("properties", {}).items():
        yield f"json {path}.{field}"
        if field not in LIKE_ANCHORS:
            yield from _fields(f"{path}.{field}", inner, named)


def _graph() -> Iterator[str]:
    merge = _text(ROOT / "cypher" / "moot_cypher" / "analysts" / "merge.cypher")
    yield from (f"graph {label}" for label in re.findall(r":([A-Z]\w+)", merge))


if __name__ == "__main__":
    REFERENCE.write_text(reference(), "utf-8")
    earlier = RECORD.read_text("utf-8").splitlines() if RECORD.exists() else ()
    RECORD.write_text("\n".join(sorted({*earlier, *documented()})) + "\n", "utf-8")
