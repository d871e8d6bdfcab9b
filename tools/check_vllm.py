"""Puts moot's arguments, and every request of a debate and a check, to vLLM's own server code.

python tools/check_vllm.py [MODEL]

It needs the `vllm` extra but no GPU: `vllm launch render` validates a request and makes its
prompt, and loads no weights.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx2

import moot
from moot_orchestrator.llm.local import vllm_server, weights

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from dossier import DOSSIER, QUESTION, write_documents
from processes import free_port, until
from scripted import ScriptedServer


def requests(model: str) -> list[dict]:
    with tempfile.TemporaryDirectory() as home, ScriptedServer() as server:
        settings = moot.Settings(home=home, model_url=server.url, model=model)
        docs = write_documents(Path(home, "docs"), DOSSIER)
        try:
            moot.debate(QUESTION, docs=docs, settings=settings)
            moot.check("The bag levy cut litter.", docs=docs, settings=settings)
        finally:
            moot.down(settings)
    return [request.body for request in server.requests]


def main(model: str = weights.SMOLLM3.repository) -> None:
    port = free_port()
    command = [sys.executable, "-m", "vllm.entrypoints.cli.main", "launch", "render"]
    command += [*vllm_server.arguments(model, 4096, {}), "--host=127.0.0.1", f"--port={port}"]
    variables = os.environ | {"VLLM_NO_USAGE_STATS": "1", "VLLM_TARGET_DEVICE": "cpu"}
    variables["CUDA_VISIBLE_DEVICES"] = ""  # or it turns Triton off, and then misses it
    api = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)

    def ready() -> bool:
        assert server.poll() is None, "vLLM stopped"
        try:
            return api.get("/health").is_success
        except httpx2.TransportError:
            return False

    with subprocess.Popen(command, env=variables) as server:
        try:
            bodies = requests(model)
            until(ready)
            replies = [api.post("/v1/chat/completions/render", json=body) for body in bodies]
            tokens = {"tokens": replies[-1].json().get("token_ids", [])}
            print("The last prompt:", api.post("/detokenize", json=tokens).text)
        finally:
            server.terminate()
    refused = [reply.text for reply in replies if not reply.is_success]
    print(*refused, f"{len(refused)} of {len(replies)} requests were refused.", sep="\n")
    sys.exit(bool(refused))


if __name__ == "__main__":
    main(*sys.argv[1:])
