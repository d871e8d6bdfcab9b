"""What the commands share."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Option

if TYPE_CHECKING:
    from moot.session import Session

T = TypeVar("T")
Json = Annotated[bool, Option("--json", help="Print only JSON on stdout.")]


def run(work: Callable[["Session"], Awaitable[T]]) -> T:
    from moot import blocking

    return blocking.run(work)
