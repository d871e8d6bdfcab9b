"""The metadata that a program wrote into a file. What is plainly not meant is left out."""

import re
from contextlib import suppress

from moot_knowledge.ingestion import metadata
from moot_knowledge.readers.file_text import Unreadable

NOBODY = re.compile(
    r"admin(istrator)?|anonymous|author|unknown|unspecified|owner"
    r"|((microsoft office|windows) )?user|openpyxl|python-docx|un-named",
    re.IGNORECASE,
)
NO_TITLE = re.compile(
    r"untitled( document)?|\(?anonymous\)?|word document"
    r"|microsoft word - .*|.*\.(docx?|pdf|dvi|indd)",
    re.IGNORECASE,
)


def fields(title: object, publisher: object, date: object, url: object = None) -> metadata.Fields:
    found = metadata.fields({"title": title, "publisher": publisher, "url": url})
    if NOBODY.fullmatch(found.get("publisher", "").strip("()")):
        del found["publisher"]
    if NO_TITLE.fullmatch(found.get("title", "")):
        del found["title"]
    # python-docx stamps every file with the day that its template was made.
    if date and publisher != "python-docx":
        with suppress(Unreadable):  # the user did not type it, so it must not cost the document
            found["date"] = metadata.iso_date(str(date))
    return found
