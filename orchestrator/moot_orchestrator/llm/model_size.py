"""How many parameters a model has, as its name states them."""

import re

# 8B, 1.7b, 8x7B, E4B and 135M. A "1M" in a name is its context.
SIZE = re.compile(r"(?<![a-z\d.])e?(?:(\d+)x)?(\d+(?:\.\d+)?)(b|(?<=\d\d)m)(?![a-z\d])")


def parameters(name: str) -> float | None:
    """The largest size in a name, so all of a mixture's experts count."""
    sizes = [
        int(experts or 1) * float(size) * (1e9 if unit == "b" else 1e6)
        for experts, size, unit in SIZE.findall(name.casefold())
    ]
    return max(sizes, default=None)
