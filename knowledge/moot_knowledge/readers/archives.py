"""What Office, OpenDocument and EPUB files share: each is a zip archive."""

import io
from zipfile import ZipFile

from moot_knowledge.readers.file_text import Unreadable

MAX_UNPACKED_BYTES = 250_000_000
COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # what Office wraps an encrypted file in
ENCRYPTED = "it is encrypted. Save a copy without the password"


def checked(data: bytes, more: int = 0) -> io.BytesIO:
    """`data`, once it is known to be safe to unpack. A reader that streams may allow `more`."""
    if data.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable(ENCRYPTED)
        raise Unreadable("it is in Office's old binary format. Save it as DOCX, XLSX or PPTX")
    with ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise Unreadable(ENCRYPTED)
    # The sizes can be trusted: zipfile never unpacks more than a member declares.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES + more:
        raise Unreadable(too_large(MAX_UNPACKED_BYTES + more))
    return io.BytesIO(data)


def too_large(limit: int) -> str:
    return f"it is too large: over {limit // 10**6:,} MB when unpacked. Split it"
