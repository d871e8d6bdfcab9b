"""The metadata at the top of a Markdown or text file."""

import re
import tomllib
from typing import Any

import yaml

from moot_knowledge.ingestion import metadata
from moot_knowledge.readers.blocks import FRONT_MATTER

# A key at the margin, with the lines that are set in under it.
ENTRY = re.compile(r"^([^\s#:=-][^:=\n]*?) *[:=][ \t]*(.*(?:\n(?:[ \t-].*)?)*)", re.MULTILINE)


def fields(text: str) -> metadata.Fields:
    """People type front matter without quotes, so what is not valid is taken as it stands."""
    if not (front := FRONT_MATTER.match(text)):
        return {}
    top, *_ = front["entries"].split("\n[")  # in TOML, a section starts so
    entries = ENTRY.finditer(top)
    return metadata.fields({e[1].strip("\"'"): _value(e[2].rstrip(), front[1]) for e in entries})


def _value(given: str, fence: str) -> Any:
    bare = " ".join(given.split())
    try:
        if fence == "+++":
            value = tomllib.loads(f"value = {given}")["value"]
            return value if isinstance(value, list | dict) else str(value)
        # Only strings, so that YAML does not decide what a date or "No" means, nor that "#3" is
        # a comment.
        if re.match(r"[^\"'\[{\n].* #\S", given):
            return bare
        return yaml.load(f"value: {given}", yaml.BaseLoader)["value"]
    except (yaml.YAMLError, ValueError, RecursionError):
        return bare[1:-1] if re.fullmatch(r"\".*\"|'.*'", bare) else bare
