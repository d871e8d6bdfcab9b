"""Turns a SmolLM checkpoint into a GGUF file, one tensor at a time and without torch."""

import ctypes
import json
import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy the checkpoints' bfloat16)
import numpy as np
from gguf import GGMLQuantizationType as Quant
from numpy.typing import NDArray
from safetensors import safe_open
from xllamacpp import xllamacpp

from moot_graph.progress import Bar
from moot_orchestrator.llm.local import priority
from moot_orchestrator.llm.local.server import ADAPTER

# Each model type's llama.cpp architecture and pre-tokenizer.
FAMILIES = {
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe"),
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
}
ROWS_AT_ONCE = 128


def convert(shards: Sequence[Path], target: Path, quantization: str) -> None:
    """Write `target` from the `shards` and the configuration and tokenizer files beside them."""
    folder = shards[0].parent
    config = _json(folder / "config.json")
    architecture, pre_tokenizer = FAMILIES[config["model_type"]]
    draft = target.with_suffix(".part")
    writer = gguf.GGUFWriter(draft, gguf.MODEL_ARCH_NAMES[architecture])
    _describe_model(writer, config)
    _describe_tokenizer(writer, folder, config, pre_tokenizer)

    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    plan = []
    for shard, key, shape in _tensors(shards):
        kind = Quant.F32 if len(shape) == 1 else _kind(key, quantization, config)
        stored = gguf.quant_shape_to_byte_shape(shape, kind)
        name = names.get_name(key, try_suffixes=(".weight",))
        writer.add_tensor_info(str(name), stored, np.dtype(np.uint8), int(np.prod(stored)), kind)
        plan.append((shard, key, kind))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for shard, key, kind in Bar(plan, "Converting the model"):
        # Reopened for each tensor, so that the pages already read leave memory.
        with safe_open(shard, framework="numpy") as file:
            tensor = _interleave(key, file.get_tensor(key), config)
        writer.write_tensor_data(_quantize(tensor, kind))
    writer.close()
    draft.replace(target)


def adapter(folder: Path, config: dict[str, Any]) -> None:
    """Write a PEFT LoRA adapter again as GGUF, beside itself. `config` is its base model's."""
    architecture, _ = FAMILIES[config["model_type"]]
    writer = gguf.GGUFWriter(folder / ADAPTER, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(
        gguf.Keys.Adapter.LORA_ALPHA, _json(folder / "adapter_config.json")["lora_alpha"]
    )
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    with safe_open(folder / "adapter_model.safetensors", framework="numpy") as file:
        for key in file.keys():  # noqa: SIM118  (not a dict)
            module, _, half = key.removeprefix("base_model.model.").partition(".lora_")
            tensor = file.get_tensor(key).astype(np.float32)
            if half.startswith("B"):  # it has the rows of the weight that it adds to
                tensor = _interleave(f"{module}.weight", tensor, config)
            writer.add_tensor(f"{names.get_name(module)}.weight.lora_{half[0].lower()}", tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _tensors(shards: Sequence[Path]) -> Iterator[tuple[Path, str, list[int]]]:
    for shard in shards:
        with safe_open(shard, framework="numpy") as file:
            for key in file.keys():  # noqa: SIM118  (not a dict)
                yield shard, key, file.get_slice(key).get_shape()


def _interleave(key: str, tensor: NDArray[Any], config: dict[str, Any]) -> NDArray[Any]:
    """Reorder query and key rows: llama.cpp rotates adjacent pairs, transformers two halves."""
    if not key.endswith(("q_proj.weight", "k_proj.weight")):
        return tensor
    heads = config["num_attention_heads" if "q_proj" in key else "num_key_value_heads"]
    return tensor.reshape(heads, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)


def _kind(key: str, quantization: str, config: dict[str, Any]) -> Quant:
    """Q4_K_M is llama.cpp's mixture: six bits for the matrices that suffer most from four."""
    if quantization != "Q4_K_M":
        return Quant.Q8_0 if "embed" in key else Quant[quantization]
    if found := re.search(r"layers\.(\d+)\..*(v_proj|down_proj)", key):
        layer, layers = int(found[1]), config["num_hidden_layers"]
        if not layers // 8 <= layer < 7 * layers // 8 or (layer - layers // 8) % 3 == 2:
            return Quant.Q6_K
    return Quant.Q6_K if "embed" in key else Quant.Q4_K


def _quantize(tensor: NDArray[Any], kind: Quant) -> NDArray[Any]:
    if kind == Quant.F32:
        return tensor.astype(np.float32)
    pieces = (tensor[row : row + ROWS_AT_ONCE] for row in range(0, len(tensor), ROWS_AT_ONCE))
    with ThreadPoolExecutor(os.cpu_count(), initializer=priority.lower_thread) as pool:
        return np.concatenate(list(pool.map(lambda rows: quantize(rows, kind), pieces)))


def quantize(rows: NDArray[Any], kind: Quant) -> NDArray[Any]:
    rows = np.ascontiguousarray(rows, np.float32)
    if kind not in (Quant.Q4_K, Quant.Q6_K):
        return gguf.quantize(rows, kind)
    # The gguf package reads these two but cannot write them.
    packed = np.empty(gguf.quant_shape_to_byte_shape(rows.shape, kind), np.uint8)
    sizes = map(ctypes.c_int64, (0, *rows.shape))
    ggml = ctypes.CDLL(xllamacpp.__file__)
    ggml.ggml_quantize_chunk(int(kind), rows.ctypes, packed.ctypes, *sizes, None)
    return packed


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(
    writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any], pre_tokenizer: str
) -> None:
    tokenizer = _json(folder / "tokenizer.json")
    tokens = {n: (text, gguf.TokenType.NORMAL) for text, n in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = (added["content"], kind)
    texts, kinds = zip(*(tokens[n] for n in range(config["vocab_size"])), strict=True)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    template = folder / "chat_template.jinja"
    writer.add_chat_template(
        template.read_text(encoding="utf-8")
        if template.exists()
        else _json(folder / "tokenizer_config.json")["chat_template"]
    )
