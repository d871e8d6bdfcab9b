"""Personas as files: an outlook, under front matter with its weights."""

from collections.abc import Mapping
from pathlib import Path

import frontmatter
from pydantic import ValidationError
from yaml import YAMLError

from moot_graph.errors import BadInput, one_line
from moot_graph.moves.setup import Persona
from moot_knowledge.readers.file_text import Unreadable, read_text

BUILT_IN = Path(__file__).with_name("cast")


def files(own: Path) -> dict[str, Path]:
    """By name. The user's own replace the built-in ones."""
    found = (file for folder in (BUILT_IN, own) for file in sorted(folder.glob("[!.]*.[mM][dD]")))
    return {file.stem.casefold(): file for file in found}


def named(name: str, known: Mapping[str, Path]) -> Persona:
    if (file := known.get(name.strip().casefold())) is None:
        raise BadInput(f"There is no persona {name}. Use a file, or one of: {', '.join(known)}.")
    return read(file)


def read(file: Path) -> Persona:
    try:
        head, outlook = frontmatter.parse(read_text(file))
        given = {str(key).casefold(): value for key, value in head.items()}
        name = "-".join(str(given.pop("name", file.stem)).casefold().split())
        return Persona.model_validate({"name": name, "outlook": " ".join(outlook.split()), **given})
    except ValidationError as error:
        problem = error.errors()[0]
        raise BadInput(f"{file}: {problem['loc'][0]}: {problem['msg']}.") from error
    except (Unreadable, YAMLError) as error:
        raise BadInput(f"{file}: {one_line(error)}.") from error
