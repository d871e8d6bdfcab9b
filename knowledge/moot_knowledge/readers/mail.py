"""E-mail, one message or a mailbox. Each message and each attachment is a document."""

import codecs
import email.policy
import re
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from email.message import EmailMessage
from email.utils import parseaddr, parsedate_to_datetime
from pathlib import PurePosixPath

from moot_knowledge import readers
from moot_knowledge.ingestion.metadata import Fields
from moot_knowledge.readers import properties, replies
from moot_knowledge.readers.content import BadRecord, Builder, Content
from moot_knowledge.readers.file_text import Unreadable, clean, decode

# A mailbox's separator. A line of prose may start with "From" too, but no header follows it.
SEPARATOR = re.compile(rb"^From \S+ [^\n]*\d[^\n]*\n(?=[!-9;-~]+:)", re.MULTILINE)
SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature")
ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
MAX_DEPTH = 10
_depth = ContextVar("depth", default=0)  # of messages attached to messages


def read(data: bytes, encoding: str | None) -> Iterator[Content | BadRecord]:
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    seen: set[int] = set()
    if not SEPARATOR.match(data):
        yield from _documents(_parsed(data), None, encoding, seen)
        return
    starts = list(SEPARATOR.finditer(data))
    line = 1
    for number, start in enumerate(starts, 1):
        raw = data[start.end() : starts[number].start() if number < len(starts) else None]
        try:
            message = _parsed(re.sub(rb"(?m)^>(>*From )", rb"\1", raw))
            yield from _documents(message, str(number), encoding, seen)
        except Unreadable as error:
            yield BadRecord(line, str(error))
        line += raw.count(b"\n") + 1


def _parsed(data: bytes) -> EmailMessage:
    message = email.message_from_bytes(data, EmailMessage, policy=email.policy.default)
    if not any(name in message for name in ("from", "subject", "date")):
        raise Unreadable("it is not an e-mail: it has no sender, subject or date")
    return message


def _documents(
    message: EmailMessage, name: str | None, encoding: str | None, seen: set[int]
) -> list[Content]:
    if message.get_content_type() in ENCRYPTED:
        raise Unreadable("it is encrypted. Save it from your mail program as it is shown")
    builder = Builder()
    attached: dict[str, Content] = {}
    for part in _leaves(message):
        if _is_body(part):
            subtype = part.get_content_subtype()
            replies.write(builder, _text(part, encoding), subtype == "html", seen)
        elif part.get_content_type() not in SIGNATURES:
            for label, content in _attachment(part, builder, encoding, seen):
                while label in attached:
                    label += "+"
                attached[label] = content
    inner = (replace(c, part=f"{name}/{k}" if name else k) for k, c in attached.items())
    return [replace(builder.content(_fields(message)), part=name), *inner]


def _leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    """Of one text in several forms, the HTML: only there is struck-out text marked."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    inner = [each for each in part.iter_parts() if isinstance(each, EmailMessage)]
    if part.get_content_subtype() == "alternative":
        forms = [each for each in inner if each.get_content_subtype() in ("plain", "html")]
        rich = [e for e in inner if e.is_multipart() or e.get_content_subtype() == "html"]
        inner = rich[-1:] or forms[-1:] or inner
    for each in inner:
        yield from _leaves(each)


def _is_body(part: EmailMessage) -> bool:
    text = part.get_content_type() in ("text/plain", "text/html")
    return text and not part.is_attachment() and not part.get_filename()


def _text(part: EmailMessage, encoding: str | None) -> str:
    data = _payload(part)
    try:
        # Mail programs call Windows' code page Latin-1, and GBK by its older name.
        charset = part.get_content_charset("utf-8")
        text = clean(data.decode({"iso-8859-1": "cp1252", "gb2312": "gbk"}.get(charset, charset)))
    except (LookupError, UnicodeError):
        text = decode(data, encoding)
    if str(part.get_param("format")).casefold() == "flowed":
        joint = "" if str(part.get_param("delsp")).casefold() == "yes" else " "
        text = re.sub(r"(?<=[^>\s])(?<!^--) \n>* ?(?=[^>\s])", joint, text, flags=re.MULTILINE)
    return text


def _payload(part: EmailMessage) -> bytes:
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _attachment(
    part: EmailMessage, builder: Builder, encoding: str | None, seen: set[int]
) -> list[tuple[str, Content]]:
    """It keeps its own publisher and date: whoever sends a report need not have written it."""
    message = part.get_content_type() == "message/rfc822"
    name = PurePosixPath(clean(part.get_filename() or "").replace("\\", "/")).name[-200:]
    name = name or ("message.eml" if message else part.get_content_type())
    suffix = PurePosixPath(name).suffix.casefold()
    if part.get_content_maintype() == "image" and not part.is_attachment():
        builder.unread("picture")
        return []
    if not message and suffix not in readers.MODULES:
        builder.unread("attachment", name)
        return []
    token = _depth.set(_depth.get() + 1)
    try:
        if _depth.get() > MAX_DEPTH:
            raise Unreadable(f"it is attached over {MAX_DEPTH} messages deep")
        found: list[Content | BadRecord]
        if message and isinstance(inner := part.get_payload(0), EmailMessage):
            found = [*_documents(inner, None, encoding, seen)]
        else:
            found = list(readers.read(suffix, _payload(part), encoding))
    except Unreadable as error:
        builder.unread("attachment", f"{name}: {error}")
        return []
    finally:
        _depth.reset(token)
    for bad in found:
        if isinstance(bad, BadRecord):
            builder.unread("record", f"{name}, line {bad.line}")
    return [
        (
            "/".join(filter(None, (name, each.part, str(each.line or "")))),
            replace(each, line=None, record=None),
        )
        for each in found
        if isinstance(each, Content)
    ]


def _fields(message: EmailMessage) -> Fields:
    name, address = parseaddr(_header(message, "from"))
    day = None
    with suppress(ValueError):
        day = parsedate_to_datetime(_header(message, "date")).date().isoformat()
    return properties.fields(_header(message, "subject"), name or address, day)


def _header(message: EmailMessage, name: str) -> str:
    with suppress(ValueError, IndexError, AttributeError):  # as the parser fails on a broken one
        return str(message.get(name, "")).encode(errors="surrogateescape").decode(errors="replace")
    return ""
