"""Documents behind URLs. Only `intake` leads to a fetch, so it is given only what a user named."""

import codecs
import ipaddress
import mimetypes
import re
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from moot_graph.errors import BadInput, one_line
from moot_knowledge.ingestion import folders
from moot_knowledge.ingestion.files import (
    HEAD_BYTES,
    SUFFIXES,
    File,
    Intake,
    Loaded,
    OnDisk,
    Unreachable,
    storable,
)
from moot_knowledge.readers.file_text import MAX_FILE_BYTES, Unreadable, decode

if TYPE_CHECKING:
    from httpx2 import Response

MAX_URLS = 1000
MAX_URL_CHARACTERS = 2000
MAX_REDIRECTS = 10
SILENT_SECONDS, WHOLE_SECONDS = 30, 300
AGENT = "moot (document ingestion)"
URL = re.compile(r"https?://", re.IGNORECASE)
# A URL, perhaps as a list's item, in quotes or before a comment.
LINE = re.compile(r"""(?:[-*•]\s+|\d+[.)]\s+)?[<"]?(https?://[^\s<>"]+)[>"]?(?:\s+#.*)?""", re.I)
LIST_SUFFIXES = ("", ".txt", ".text", ".md", ".csv", ".urls", ".list")
# Servers give these for any file, so its name tells more.
VAGUE = ("", "text/plain", "application/octet-stream", "application/zip", "binary/octet-stream")
TYPES = {"text/markdown": ".md", "application/x-zip-compressed": ".zip", "text/rtf": ".rtf"} | {
    f"application/{kind}": suffix
    for kind, suffix in {
        "vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
        "vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
        "vnd.openxmlformats-officedocument.presentationml.presentation": ".pptx",
        "vnd.oasis.opendocument.text": ".odt",
        "epub+zip": ".epub",
        "xhtml+xml": ".xhtml",
        "rtf": ".rtf",
    }.items()
}


def is_url(given: str | Path) -> bool:
    return isinstance(given, str) and bool(URL.match(given))


def intake(given: str | Path) -> Intake | None:
    """What `given` names on the web: it is a URL, or a file of them. None for anything else."""
    if is_url(given):
        url = _checked(str(given))
        return Intake(f"url:{url}#", [Download(url, f"url:{url}#")])
    if re.match(r"[a-zA-Z][\w+.-]+://", str(given)):
        raise BadInput(f"{one_line(given, 100)} cannot be fetched. Give an http or https URL.")
    if not (urls := listed(path := Path(given).resolve())):
        return None
    if len(urls) > MAX_URLS:
        raise BadInput(f"{given} lists over {MAX_URLS:,} URLs. Split it.")
    # Apart from the folder's own files, so that ingesting the folder leaves these alone.
    root = f"urls:{storable(path)}"
    downloads = [Download(url, f"{root}/{url}") for url in dict.fromkeys(map(_checked, urls))]
    return Intake(root, downloads, folders.lists_in(path.parent, path.parent))


def listed(path: Path) -> list[str]:
    """The URLs of a file that holds nothing else, but for comments and a column's name."""
    file = OnDisk(path.name, "", path)
    if file.suffix not in LIST_SUFFIXES or b"http" not in file.head().replace(b"\0", b"").lower():
        return []
    try:
        return _in_text(decode(file.read()))
    except Unreadable:
        return []


def are_all_of(loaded: Loaded) -> bool:
    """Whether a file that was not named, and so is not fetched, is a list of URLs."""
    start = loaded.data[:HEAD_BYTES]
    if loaded.suffix not in (".txt", ".text", ".md") or b"://" not in start:
        return False
    return bool(_in_text(loaded.data.decode("utf-8-sig", "replace")))


def _in_text(text: str) -> list[str]:
    found = []
    for line in (match[0].strip() for match in re.finditer(r"[^\n]+", text)):
        if url := LINE.fullmatch(line):
            found.append(url[1])
        elif not re.fullmatch(r"|#.*|(urls?|links?):?", line, re.IGNORECASE):
            return []
    return found


def _checked(url: str) -> str:
    import httpx2

    url = url.strip().partition("#")[0]
    try:
        parsed = httpx2.URL(url)
    except (httpx2.InvalidURL, UnicodeError) as error:
        raise BadInput(f"{one_line(url, 100)} is not a valid URL: {one_line(error)}") from error
    if parsed.userinfo:
        raise BadInput(
            f"A URL at {parsed.host} holds a user name or password, which every brief would show. "
            "Download the file, and name that."
        )
    if not parsed.host or len(url) > MAX_URL_CHARACTERS:
        limit = f"{MAX_URL_CHARACTERS:,} characters"
        raise BadInput(f"{one_line(url, 100)} is not a URL with a host and at most {limit}.")
    return url


@dataclass(frozen=True)
class Download(File):
    @property
    def url(self) -> str:
        return self.name

    def load(self) -> Loaded:
        import httpx2

        try:
            return self._fetch()
        except httpx2.TimeoutException as error:
            raise Unreachable(f"its server was silent for {SILENT_SECONDS} s") from error
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
            raise Unreachable(f"it could not be fetched ({one_line(error, 100)})") from error

    def _fetch(self) -> Loaded:
        import httpx2

        deadline = time.monotonic() + WHOLE_SECONDS
        url = first = httpx2.URL(self.name)
        with httpx2.Client(headers={"User-Agent": AGENT}, timeout=SILENT_SECONDS) as client:
            for _ in range(MAX_REDIRECTS + 1):
                with client.stream("GET", url) as response:
                    if not response.next_request:
                        return self._taken(response, deadline)
                    url = response.next_request.url
                if leads_inward(first.host, url.host):
                    raise Unreachable(f"it redirects to the private address {url.host}")
        raise Unreachable(f"it redirects more than {MAX_REDIRECTS} times")

    def _taken(self, response: "Response", deadline: float) -> Loaded:
        if response.status_code != 200:
            status = f"{response.status_code} {one_line(response.reason_phrase, 60)}".strip()
            raise Unreachable(f"its server answered {status}")
        suffix = _suffix(response)
        body = bytearray()
        for chunk in response.iter_bytes():  # unpacked, so compression hides no size
            body += chunk
            if len(body) > MAX_FILE_BYTES:
                raise Unreachable(f"it is too large: over {MAX_FILE_BYTES // 10**6} MB")
            if time.monotonic() > deadline:
                raise Unreachable(f"it did not arrive within {WHOLE_SECONDS} s")
        suffix = ".pdf" if body.startswith(b"%PDF-") else suffix
        if suffix not in SUFFIXES:
            kind = one_line(response.headers.get("Content-Type", "not given"), 60)
            raise Unreachable(f"its type ({kind}) is not one that moot reads")
        return Loaded(bytes(body), suffix, _charset(response.charset_encoding))


def leads_inward(named: str, target: str) -> bool:
    """Whether a public site sends moot to this machine or its network, which no user asked for."""
    return named != target and _private(target) and not _private(named)


def _private(host: str) -> bool:
    try:
        found = socket.getaddrinfo(host, None)
    except OSError:  # behind a proxy, only the proxy knows the name
        return False
    return any(not ipaddress.ip_address(address[0]).is_global for *_, address in found)


def _suffix(response: "Response") -> str:
    kind = response.headers.get("Content-Type", "").partition(";")[0].strip().casefold()
    typed = TYPES.get(kind) or mimetypes.guess_extension(kind) or ""
    header = Message()
    header["Content-Disposition"] = response.headers.get("Content-Disposition", "")
    named = PurePosixPath(header.get_filename() or response.url.path).suffix.casefold()
    return named if named in SUFFIXES and (kind in VAGUE or typed not in SUFFIXES) else typed


def _charset(declared: str | None) -> str | None:
    with suppress(LookupError):
        # Servers claim these two by default, whatever the file is in.
        if (name := codecs.lookup(declared or "utf-8").name) not in ("utf-8", "iso8859-1"):
            return name
    return None
