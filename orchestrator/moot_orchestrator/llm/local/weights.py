"""Gets a GGUF file for the local model: the published one, or one made from the weights."""

import logging
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from moot_knowledge.models import hub

log = logging.getLogger("moot")
DESCRIPTION = ("config.json", "tokenizer.json")


@dataclass(frozen=True)
class Release:
    repository: str
    shards: tuple[str, ...]
    template: str  # the file that holds the chat template
    quantization: str
    gguf: tuple[str, str] | None = None  # repository and file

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


def obtain(release: Release, cache: Path) -> Path:
    converted = cache / "models" / f"{release.name}-{release.quantization}.gguf"
    converted.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(converted.with_suffix(".lock")):
        if converted.exists():
            return converted
        if release.gguf:
            try:
                return hub.fetch(release.gguf[0], [release.gguf[1]], cache)[0]
            except hub.NotServed:
                log.warning("%s is not served here; using the original weights.", release.gguf[0])
        from moot_orchestrator.llm.local.convert import convert

        names = [*release.shards, *DESCRIPTION, release.template]
        shards = hub.fetch(release.repository, names, cache)[: len(release.shards)]
        log.warning("Converting %s, once, into %s.", release.name, converted)
        convert(shards, converted, release.quantization)
        return converted
