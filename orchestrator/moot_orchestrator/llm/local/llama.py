"""The model server's own process. xllamacpp serves from a thread of whoever calls it."""

import argparse
import os
import threading
from pathlib import Path

# Keeps each role's prompt prefix while another role has the one slot.
PROMPT_CACHE_MIB = 256


def main(model: str, context: str, port: str, folder: str, adapter: list[str]) -> None:
    import psutil
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = model
    params.hostnames = ["127.0.0.1"]
    params.port = int(port)
    params.api_keys = [(Path(folder) / "secret").read_text()]
    params.cors_origins = "localhost"
    params.ui = False
    params.endpoint_slots = False
    params.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(path, 0) for path in adapter]
    params.use_jinja = True
    params.n_ctx = int(context)
    params.cache_ram_mib = PROMPT_CACHE_MIB
    # The weights are repacked for the CPU, so mapping the file as well would hold them twice.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = cores
    _server = xllamacpp.Server(params)  # serves for as long as it is referenced
    threading.Event().wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for option in ("--model", "--context", "--port", "--folder"):
        parser.add_argument(option, required=True)
    parser.add_argument("--adapter", action="append", default=[])
    main(**vars(parser.parse_args()))
