"""Failures that a user can act on. Each message is one line: the cause, then the remedy."""


class MootError(Exception):
    """The work could not be done."""


class BadInput(MootError):
    """The request or the user's files are at fault."""


class NotFound(BadInput):
    """Nothing has that name or id."""


class Lost(MootError):
    """Neo4j does not answer. The work can be tried again once it does."""


class Conflict(MootError):
    """Another process is driving this debate."""


def one_line(error: object, limit: int = 200) -> str:
    """A library's or server's message, made fit for one of ours."""
    text = " ".join(str(error).split()).rstrip(".")
    return text if len(text) <= limit else text[:limit] + "…"
