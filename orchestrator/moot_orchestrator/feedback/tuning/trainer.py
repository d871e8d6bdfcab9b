"""Trains a LoRA adapter on a role's chats. It needs the extra `tune`."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from sys import stderr

from moot_graph.errors import BadInput, MootError, one_line
from moot_orchestrator.feedback.tuning.dataset import Chat
from moot_orchestrator.llm.client import flags
from moot_orchestrator.llm.local import convert

RANK = 16  # vLLM's default limit
BATCH, MAX_TOKENS = 8, 2048
PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]


@dataclass(frozen=True)
class Adapter:
    folder: str
    examples: int
    too_long: int  # examples that were left out
    steps: int
    loss: float
    gguf: bool  # whether moot's own llama.cpp can serve it


def train(
    chats: Sequence[Chat],
    base: str,
    output: Path,
    cache: Path,
    epochs: float,
    rate: float,
    max_tokens: int = MAX_TOKENS,
) -> Adapter:
    """Only the replies are learnt. `base` is a model on huggingface.co, or its folder."""
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise BadInput(f"{output} is not an empty folder. Name a new one.")
    if not all(map(find_spec, ("peft", "trl"))):
        raise MootError('Training needs peft and trl. Run `pip install ".[tune]"`.')
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # trl reports each training otherwise
    import torch
    from datasets import Dataset
    from peft import LoraConfig
    from transformers import AutoModelForCausalLM, AutoTokenizer
    from trl import SFTConfig, SFTTrainer

    gpu = torch.cuda.is_available()
    half = gpu and torch.cuda.is_bf16_supported()
    try:
        tokenizer = AutoTokenizer.from_pretrained(base, cache_dir=cache / "hub")
        dtype = torch.bfloat16 if half else torch.float32
        model = AutoModelForCausalLM.from_pretrained(base, cache_dir=cache / "hub", dtype=dtype)
    except (OSError, ValueError) as error:
        raise BadInput(f"The model {base} cannot be loaded: {one_line(error, 120)}.") from error
    rows = []
    for chat in chats:
        system, user, reply = (message.model_dump() for message in chat.messages)
        system["content"] += flags(base)
        whole = tokenizer.apply_chat_template([system, user, reply], tokenize=False)
        # Cut to fit, an example would lose its reply.
        if len(tokenizer(whole, add_special_tokens=False)["input_ids"]) <= max_tokens:
            rows.append({"prompt": [system, user], "completion": [reply]})
    if not rows:
        raise BadInput(f"Every example is over {max_tokens:,} tokens. Raise --max-tokens.")
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(stderr):
        config = SFTConfig(
            scratch,
            num_train_epochs=epochs,
            learning_rate=rate,
            per_device_train_batch_size=BATCH if gpu else 1,
            gradient_accumulation_steps=1 if gpu else BATCH,
            activation_checkpointing=gpu,
            max_length=max_tokens,
            bf16=half,
            use_cpu=not gpu,
            save_strategy="no",
            report_to="none",
            seed=0,
        )
        lora = LoraConfig(
            r=RANK, lora_alpha=2 * RANK, target_modules=PROJECTIONS, task_type="CAUSAL_LM"
        )
        trainer = SFTTrainer(
            model,
            config,
            train_dataset=Dataset.from_list(rows),
            processing_class=tokenizer,
            peft_config=lora,
        )
        result = trainer.train()
    trainer.model.save_pretrained(output, save_embedding_layers=False)
    if local := model.config.model_type in convert.FAMILIES:
        convert.adapter(output, model.config.to_dict())
    loss = round(result.training_loss, 4)
    return Adapter(str(output), len(rows), len(chats) - len(rows), result.global_step, loss, local)
