"""What most commands import, imported once in the process that they are forked from."""

import gc
import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime  # noqa: F401
import openai.resources.chat  # noqa: F401

import moot.blocking
import moot.cli
import moot.cli.live_view  # noqa: F401
import moot_knowledge.library  # noqa: F401
import moot_orchestrator.llm.client  # noqa: F401
import readings  # noqa: F401

gc.freeze()  # or each fork's first collection would copy every page
