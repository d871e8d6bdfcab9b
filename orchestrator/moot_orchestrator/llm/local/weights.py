"""Gets a GGUF file for the local model: the published one, or one made from the weights."""

import logging
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from moot_knowledge.models import hub
from moot_orchestrator.llm.endpoint import LOCAL_CONTEXT

log = logging.getLogger("moot")
DESCRIPTION = ("config.json", "tokenizer.json")


@dataclass(frozen=True)
class Release:
    repository: str
    shards: tuple[str, ...]  # none: it cannot be converted
    template: str  # the file that holds the chat template
    quantization: str
    gguf: tuple[str, str] | None = None  # repository and file
    context_tokens: int = LOCAL_CONTEXT

    @property
    def name(self) -> str:
        return self.repository.split("/")[1]


SMOLLM3 = Release(
    "HuggingFaceTB/SmolLM3-3B",
    ("model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"),
    "chat_template.jinja",
    "Q4_K_M",
    ("ggml-org/SmolLM3-3B-GGUF", "SmolLM3-Q4_K_M.gguf"),
)
# Large enough, and with enough context, for the thorough depth to be its default.
LARGER = Release(
    "Qwen/Qwen3-14B", (), "", "Q4_K_M", ("Qwen/Qwen3-14B-GGUF", "Qwen3-14B-Q4_K_M.gguf"), 32_768
)


def named(name: str | None) -> Release | None:
    """With no name, the default."""
    known = {release.name.casefold(): release for release in (SMOLLM3, LARGER)}
    return known.get(name.casefold()) if name else SMOLLM3


def is_held(release: Release, cache: Path) -> bool:
    """Whether `obtain` has nothing to download or convert."""
    published = release.gguf and hub.held(*release.gguf, cache)
    return bool(published) or _converted(release, cache).exists()


def _converted(release: Release, cache: Path) -> Path:
    return cache / "models" / f"{release.name}-{release.quantization}.gguf"


def obtain(release: Release, cache: Path) -> Path:
    converted = _converted(release, cache)
    converted.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(converted.with_suffix(".lock")):
        if converted.exists():
            return converted
        if release.gguf:
            try:
                return hub.fetch(release.gguf[0], [release.gguf[1]], cache)[0]
            except hub.NotServed:
                if not release.shards:
                    raise
                log.warning("%s is not served here; using the original weights.", release.gguf[0])
        from moot_orchestrator.llm.local.convert import convert

        names = [*release.shards, *DESCRIPTION, release.template]
        shards = hub.fetch(release.repository, names, cache)[: len(release.shards)]
        log.warning("Converting %s, once, into %s.", release.name, converted)
        convert(shards, converted, release.quantization)
        return converted
