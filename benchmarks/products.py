"""Each runtime's speed at SmolLM3-3B's matrix products, and the limit that an x86 machine sets.

pip install openvino ctranslate2 && pip uninstall openvino-telemetry
python benchmarks/products.py

One layer's seven matrices get random weights, and their time is multiplied by the 36 layers. So a
figure is the most tokens a second that the runtime could read, with all its other work free.
"""

import ctypes
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np

from moot_orchestrator.llm.local import hardware, kernel

sys.path.append(str(Path(__file__).parents[1] / "tests"))
os.environ |= {"ORT_DISABLE_TELEMETRY": "1", "OPENBLAS_NUM_THREADS": "1"}

LAYERS, WIDTH, INNER, KEYS, HEADS = 36, 2048, 11008, 512, 16
# Rows and columns: query, key, value, output, gate, up and down.
SHAPES = [(WIDTH, WIDTH), (KEYS, WIDTH), (KEYS, WIDTH), (WIDTH, WIDTH)]
SHAPES += [(INNER, WIDTH), (INNER, WIDTH), (WIDTH, INNER)]
FILE_BYTES = 1.915e9  # of Q4_K_M, all of which is read for each token written
BATCHES, ROUNDS, REPEATS = (32, 128), 2, 4
CORES = hardware.cores()
Work = Callable[[], object]
chance = np.random.default_rng(0)


def floats(*shape: int) -> np.ndarray:
    return chance.standard_normal(shape, np.float32)


def octets(*shape: int) -> np.ndarray:
    return chance.integers(0, 256, shape, np.uint8)


def llama(tokens: int, quantization: str, own: bool = False) -> Work:
    """Not repacked, which only a loaded model can be."""
    if own:
        with tempfile.TemporaryDirectory() as folder:
            assert kernel.install(Path(folder))
    from ggml_calls import Graph, Quant

    graph, kind = Graph(400), Quant[quantization]
    for rows, columns in SHAPES:
        packed = np.tile(graph.quantize(floats(16, columns), kind), (rows // 16, 1))
        graph.multiply(packed, kind, floats(tokens, columns))
    return partial(graph.run, CORES)


def onnx_runtime(tokens: int, group: int) -> Work:
    """MatMulNBits with 8-bit activations, which is what ONNX Runtime GenAI runs on a CPU."""
    import onnxruntime
    from onnx import TensorProto, helper, numpy_helper

    nodes, weights = [], []
    for n, (rows, columns) in enumerate(SHAPES):
        groups = columns // group
        weights.append(numpy_helper.from_array(octets(rows, groups, group // 2), f"w{n}"))
        weights.append(numpy_helper.from_array(floats(rows * groups), f"s{n}"))
        given = {"K": columns, "N": rows, "bits": 4, "block_size": group, "accuracy_level": 4}
        names = [f"x{columns}", f"w{n}", f"s{n}"], [f"y{n}"]
        nodes.append(helper.make_node("MatMulNBits", *names, domain="com.microsoft", **given))
    fed = {f"x{columns}": floats(tokens, columns) for columns in (WIDTH, INNER)}
    inputs = [helper.make_tensor_value_info(k, TensorProto.FLOAT, v.shape) for k, v in fed.items()]
    outputs = [helper.make_tensor_value_info(n.output[0], TensorProto.FLOAT, None) for n in nodes]
    sets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "layer", inputs, outputs, weights)
    model = helper.make_model(graph, opset_imports=sets, ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = CORES
    return partial(onnxruntime.InferenceSession(model.SerializeToString(), options).run, None, fed)


def open_vino(tokens: int, bits: int, group: int = 0) -> Work:
    """The graph of compressed weights that its exporter writes. With no `group`, a scale a row."""
    import openvino
    from openvino import Type
    from openvino import opset13 as op

    kind = Type.u4 if bits == 4 else Type.u8

    def whole(*shape: int) -> object:
        tensor = openvino.Tensor(kind, shape)
        tensor.data[:] = octets(*tensor.data.shape)
        return op.convert(op.constant(tensor), Type.f16)

    inputs = {columns: op.parameter([-1, columns], Type.f32) for columns in (WIDTH, INNER)}
    outputs = []
    for rows, columns in SHAPES:
        each = (rows, columns // group) if group else (rows,)
        centred = op.subtract(whole(*each, group or columns), whole(*each, 1))
        scaled = op.multiply(centred, op.constant(floats(*each, 1).astype(np.float16)))
        flat = op.reshape(scaled, [rows, columns], False) if group else scaled
        outputs.append(op.matmul(inputs[columns], op.convert(flat, Type.f32), False, True))
    model = openvino.Model(outputs, list(inputs.values()))
    compiled = openvino.compile_model(model, "CPU", {"INFERENCE_NUM_THREADS": CORES})
    return partial(compiled, [floats(tokens, columns) for columns in inputs])


def ctranslate(tokens: int) -> Work:
    """It offers no bare product, so this is a whole layer, with its attention."""
    import ctranslate2
    from ctranslate2.specs import Activation, TransformerDecoderModelSpec

    like = {"activation": Activation.SWISH, "ffn_glu": True, "rms_norm": True, "rotary_dim": 0}
    spec = TransformerDecoderModelSpec.from_config(1, HEADS, num_heads_kv=4, **like)
    words = ["<unk>", "<s>", "</s>", *map(str, range(13))]
    spec.register_vocabulary(words)
    decoder, [layer] = spec.decoder, spec.decoder.layer
    decoder.embeddings.weight = decoder.projection.weight = floats(len(words), WIDTH)
    for part in (decoder, layer.self_attention, layer.ffn):
        part.layer_norm.gamma = np.ones(WIDTH, np.float32)
    linears = (*layer.self_attention.linear, layer.ffn.linear_0, layer.ffn.linear_0_noact)
    shapes = [(WIDTH + 2 * KEYS, WIDTH), *SHAPES[3:]]
    for linear, shape in zip((*linears, layer.ffn.linear_1), shapes, strict=True):
        linear.weight = np.tile(floats(16, shape[1]) / 50, (shape[0] // 16, 1))
    spec.validate()
    spec.optimize("int8")
    with tempfile.TemporaryDirectory() as folder:
        spec.save(folder)
        model = ctranslate2.Generator(folder, compute_type="int8", intra_threads=CORES)
    return partial(model.forward_batch, [[5] * tokens])


RUNTIMES: dict[str, Callable[[int], Work]] = {
    "llama.cpp with moot's kernel, Q4_K": partial(llama, quantization="Q4_K", own=True),
    "llama.cpp with moot's kernel, Q6_K": partial(llama, quantization="Q6_K", own=True),
    **{f"llama.cpp, {q}": partial(llama, quantization=q) for q in ("Q4_K", "Q6_K", "Q4_0", "Q8_0")},
    "ONNX Runtime, 4 bits in groups of 32": partial(onnx_runtime, group=32),
    "ONNX Runtime, 4 bits in groups of 128": partial(onnx_runtime, group=128),
    "OpenVINO, 4 bits in groups of 128": partial(open_vino, bits=4, group=128),
    "OpenVINO, 8 bits": partial(open_vino, bits=8),
    "CTranslate2, 8 bits": ctranslate,
}


def least(work: Work) -> float:
    """Seconds. Other programs can only add to them."""
    times = []
    for _ in range(REPEATS):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def speed(name: str, tokens: int) -> float:
    return tokens / LAYERS / least(RUNTIMES[name](tokens))


def limits() -> tuple[float, float]:
    """Multiply-adds and bytes a second, of all the cores together."""
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("limits.c"), f"{folder}/limits.so"
        subprocess.run(["cc", "-O2", "-mavx2", "-shared", "-fPIC", "-o", built, source], check=True)
        library = ctypes.CDLL(built)
    turns, size = 10**8, 2**29
    memory = [np.ones(size, np.uint8).ctypes for _ in range(CORES)]
    with ThreadPoolExecutor(CORES) as pool:
        adding = least(lambda: list(pool.map(library.multiply, [ctypes.c_int64(turns)] * CORES)))
        reading = least(
            lambda: list(pool.map(library.scan, memory, [ctypes.c_int64(size)] * CORES))
        )
    return CORES * turns * 8 * 32 / adding, CORES * size / reading


def main() -> None:
    adds, read = limits()
    a_token = LAYERS * sum(rows * columns for rows, columns in SHAPES)
    print(f"{adds / 1e9:.0f} billion multiply-adds a second: reading {adds / a_token:.0f} tokens.")
    print(f"{read / 1e9:.1f} GB a second from memory: writing {read / FILE_BYTES:.1f} tokens.")
    best = {(name, tokens): 0.0 for name in RUNTIMES for tokens in BATCHES}
    # A process each, or one runtime's waiting threads and symbols would be in the next one's way.
    spawn = multiprocessing.get_context("spawn")
    for _ in range(ROUNDS):
        print(f"The best so far, for batches of {BATCHES} tokens:")
        for name in RUNTIMES:
            with ProcessPoolExecutor(1, spawn) as pool:
                for n in BATCHES:
                    best[name, n] = max(best[name, n], pool.submit(speed, name, n).result())
            print(f"| {name} | {' | '.join(f'{best[name, n]:.0f}' for n in BATCHES)} |", flush=True)


if __name__ == "__main__":
    main()
