"""moot's own matrix product, against llama.cpp's."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import gguf
import numpy as np
import pytest

from ggml_calls import Graph, Quant
from moot_orchestrator.llm.local import kernel

pytestmark = pytest.mark.skipif(not kernel.compiler(), reason="needs x86 Linux and a C compiler")

# Rows, blocks of 256 columns, and tokens: whole and partial jobs, panels and groups of tokens.
SHAPES = [(16, 1, 3), (128, 4, 4), (144, 5, 7), (400, 9, 33), (32, 43, 130)]
HANDED_ON = [(24, 2, 8), (32, 2, 1), (32, 2, 2)]
CASES = [(kind, *shape) for kind in (Quant.Q4_K, Quant.Q6_K) for shape in SHAPES + HANDED_ON]
CASES += [(Quant.Q4_0, 32, 2, 8), (Quant.Q8_0, 32, 2, 8)]


def products(folder, threads):
    """With a `folder`, by the kernel. Each is paired with the product in floating point."""
    assert not folder or kernel.install(folder)
    graph, chance, made = Graph(64), np.random.default_rng(0), []
    for kind, rows, blocks, count in CASES:
        weights = chance.standard_normal((rows, 256 * blocks), np.float32)
        tokens = chance.standard_normal((count, 256 * blocks), np.float32)
        # The largest values side by side, where a sum in 16 bits would overflow.
        weights[0], weights[1], tokens[0] = 1, -1, 1
        weights[:2, ::32] *= -1
        packed = graph.quantize(weights, kind)
        made.append(
            (graph.multiply(packed, kind, tokens), tokens @ gguf.dequantize(packed, kind).T)
        )
    graph.run(threads)
    return made


def apart(work, *arguments):
    """A process binds llama.cpp's calls once."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def test_products_are_llama_cpps_but_for_rounding(tmp_path):
    both = zip(CASES, apart(products, tmp_path, 3), apart(products, None, 1), strict=True)
    rounded_otherwise = set()
    for case, (ours, exact), (theirs, _) in both:
        largest = np.abs(exact).max(axis=1, keepdims=True)
        assert (np.abs(ours - theirs) < 1e-4 * largest).all(), case
        assert (np.abs(ours - exact) < 0.03 * largest).all(), case
        if (ours != theirs).any():
            rounded_otherwise.add(case)
    # Or llama.cpp has stopped calling the kernel.
    assert {(kind, *SHAPES[-1]) for kind in (Quant.Q4_K, Quant.Q6_K)} <= rounded_otherwise


def test_a_compiler_that_fails_leaves_llama_cpps_product(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(kernel, "compiler", lambda: "false")
    assert not kernel.install(tmp_path)
    assert "llama.cpp's own matrix product is used" in capsys.readouterr().out
