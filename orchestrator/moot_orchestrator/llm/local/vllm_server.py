"""vLLM's arguments, and the process that stands for it.

vLLM renames its processes and takes its key from a variable, so this one stays as their parent.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

SEQUENCES = 64
FLAGS = (
    f"--max-num-seqs={SEQUENCES}",
    "--block-size=16",
    "--enable-prefix-caching",
    "--enable-prompt-tokens-details",  # or it reports no cached tokens
    # Replies have few tokens to spare for indentation.
    '--structured-outputs-config={"backend": "xgrammar", "disable_any_whitespace": true}',
)


def arguments(model: str, context_tokens: int, adapters: Mapping[str, Path]) -> list[str]:
    modules = [f"{name}={folder}" for name, folder in adapters.items()]
    lora = ["--enable-lora", f"--max-loras={len(modules)}", "--lora-modules", *modules]
    return [model, *(lora if modules else ()), f"--max-model-len={context_tokens}", *FLAGS]


def main(hub: str, given: Sequence[str], folder: str) -> int:
    variables = os.environ | {
        "VLLM_API_KEY": (Path(folder) / "secret").read_text(),
        "VLLM_HOST_IP": "127.0.0.1",
        "VLLM_NO_USAGE_STATS": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "HF_HUB_CACHE": hub,
        # It compiles kernels with programs that pip put beside Python.
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
    }
    command = [sys.executable, "-m", "vllm.entrypoints.cli.main", "serve", *given]
    with subprocess.Popen([*command, "--host=127.0.0.1"], env=variables) as server:
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:-2], sys.argv[-1]))
