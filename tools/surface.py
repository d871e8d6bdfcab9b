"""Records the public surface, and writes the commands' reference.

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


def commands(command: Any = None, name: str = "moot") -> Iterator[tuple[str, Any]]:
    for word, inner in (command or typer.main.get_command(app)).commands.items():
        yield f"{name} {word}", inner
        if hasattr(inner, "commands"):
            yield from commands(inner, f"{name} {word}")


def surface() -> set[str]:
    return {*_commands(), *_http(), *_python(), *_graph()}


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


def _commands() -> Iterator[str]:
    for name, command in commands():
        options = (p for p in command.params if p.param_type_name == "option")
        yield name
        yield from (f"{name} {flag}" for p in options for flag in (*p.opts, *p.secondary_opts))


def _http() -> Iterator[str]:
    described = create_app(moot.Settings()).openapi()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            given = (p for p in operation.get("parameters", ()) if p["in"] != "path")
            yield from (f"{route} {p['name']}" for p in given)
    for schema in described["components"]["schemas"].values():
        yield from (f"json {schema['title']}.{field}" for field in schema.get("properties", ()))


def _python() -> Iterator[str]:
    named = {f"moot.{name}": getattr(moot, name) for name in moot.__all__}
    methods = inspect.getmembers(moot.Session, inspect.isfunction)
    named |= {f"moot.Session.{name}": method for name, method in methods if name[0] != "_"}
    for name, value in named.items():
        yield name
        if inspect.isfunction(value):
            yield from (f"{name}({p})" for p in inspect.signature(value).parameters if p != "self")
    yield from (f"setting {name}" for name in moot.Settings.model_fields)


def _graph() -> Iterator[str]:
    merge = (ROOT / "cypher" / "moot_cypher" / "analysts" / "merge.cypher").read_text("utf-8")
    yield from (f"graph {label}" for label in re.findall(r"[(\[]\w*:(\w+)", merge))


if __name__ == "__main__":
    earlier = RECORD.read_text("utf-8").splitlines() if RECORD.exists() else ()
    RECORD.write_text("\n".join(sorted({*earlier, *surface()})) + "\n", "utf-8")
    REFERENCE.write_text(reference(), "utf-8")
