"""Text and Markdown, with front matter."""

from collections.abc import Iterator

import frontmatter
import yaml

from moot_graph.errors import one_line
from moot_knowledge import metadata
from moot_knowledge.blocks import blocks
from moot_knowledge.readers.content import MAX_CHARACTERS, TOO_LONG, Content
from moot_knowledge.text import Unreadable, decode


class _PlainYaml(frontmatter.YAMLHandler):  # type: ignore[misc]
    """Gives plain strings, so that YAML does not decide what a date or "No" means."""

    def load(self, fm: str) -> object:
        return yaml.load(fm, yaml.BaseLoader)


PLAIN_YAML = _PlainYaml()


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    text = decode(data, encoding)
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    try:
        head, _ = frontmatter.parse(text, handler=PLAIN_YAML if PLAIN_YAML.detect(text) else None)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise Unreadable(f"its front matter is not valid: {one_line(error)}") from error
    yield Content(text, tuple(blocks(text)), fields=metadata.fields(head))
