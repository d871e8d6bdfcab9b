"""HTML: a page's main text."""

import logging
import warnings
from collections.abc import Iterator

from moot_knowledge.readers import markup, properties
from moot_knowledge.readers.content import Builder, Content

# It warns of a proxy library, for downloads that we never make.
with warnings.catch_warnings(action="ignore"):
    import trafilatura
    from trafilatura.metadata import extract_metadata

logging.getLogger("trafilatura").addHandler(logging.NullHandler())
# Only a date that the page declares: the extensive search takes any that its text mentions.
DATES = {"extensive_search": False, "original_date": True}


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    tree = markup.parse(data, encoding)
    about = extract_metadata(tree, date_config=dict(DATES), extensive=False)
    author = tree.xpath("string(//meta[@name='author']/@content)")
    builder = Builder()
    main = trafilatura.bare_extraction(tree, include_comments=False)
    if isinstance(main, trafilatura.settings.Document):
        markup.Walker(builder).walk(main.body)
    publisher = about.sitename or author
    yield builder.content(properties.fields(about.title, publisher, about.date, about.url))
