"""What would make the local model faster or better on this machine. Each is a clause, or None."""

from collections.abc import Iterator
from pathlib import Path

import psutil

from moot_orchestrator.llm.local import kernel, weights
from moot_orchestrator.llm.local.gpu_builds import Choice, Wish

LARGER_NEEDS = 16e9  # bytes: 9 GB of weights, 5.4 GB for its context, and room to work
BESIDE_WEIGHTS = 1e9  # bytes, for the context and for the rest of a debate


def larger(choice: Choice, model: str | None) -> str | None:
    """`model` is None unless the user has chosen one."""
    if model or sum(gpu.memory for gpu in choice.gpus if not gpu.integrated) < LARGER_NEEDS:
        return None
    return (
        "the GPU has room for a larger model, which argues at the thorough depth "
        f"(set MOOT_MODEL={weights.LARGER.name}; it is a download of 9 GB)"
    )


def compiler(choice: Choice) -> str | None:
    if choice.gpus or not kernel.fits_machine() or kernel.compiler():
        return None
    return "with a C compiler installed (gcc or clang), the model reads faster"


def memory(choice: Choice, file: Path) -> str | None:
    free, needed = psutil.virtual_memory().available, file.stat().st_size + BESIDE_WEIGHTS
    if choice.gpus or free >= needed:
        return None
    return (
        f"only {free / 1e9:.1f} GB of memory is free and the model takes about "
        f"{needed / 1e9:.1f} GB, so close other programs or expect a slow machine"
    )


def at_start(choice: Choice, file: Path, wish: Wish) -> Iterator[str]:
    """Whole sentences."""
    if choice.gpus:
        yield f"The model runs on {' and '.join(map(str, choice.gpus))}."
    elif choice.unused and wish != "off":
        yield f"The model runs on the CPU: {'; '.join(choice.unused)}."
    chosen = None if file.name.startswith("SmolLM3") else file.name
    for tip in filter(None, (larger(choice, chosen), compiler(choice), memory(choice, file))):
        yield f"{tip[0].upper()}{tip[1:]}."
