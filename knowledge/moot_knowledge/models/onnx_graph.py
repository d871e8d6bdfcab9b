"""Writes a BERT or DeBERTa checkpoint as an ONNX graph that reads one text.

Their makers publish weights for PyTorch, whose exporter would pull gigabytes of CUDA packages.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from moot_knowledge.models.checkpoint import Checkpoint

ORT = "com.microsoft"
MIXED = 128  # features that are rotated together before rounding; fewer lose accuracy


def write(checkpoint: Checkpoint, target: Path, quantized: bool) -> None:
    graph = _Graph(checkpoint, quantized)
    inputs = [helper.make_tensor_value_info("words", TensorProto.FLOAT, [None, None])]
    if checkpoint.is_deberta:
        for name, rank in (("buckets", 3), ("buckets_back", 3), ("start", 1), ("end", 1)):
            inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, [None] * rank))
    output = helper.make_tensor_value_info(graph.whole("words"), TensorProto.FLOAT, [None, None])
    body = helper.make_graph(graph.nodes, target.stem, inputs, [output], graph.constants)
    versions = [helper.make_opsetid("", 20), helper.make_opsetid(ORT, 1)]
    onnx.save(helper.make_model(body, opset_imports=versions, ir_version=9), target, "protobuf")


class _Graph:
    """Each method adds operators, and returns the name of their result."""

    def __init__(self, checkpoint: Checkpoint, quantized: bool) -> None:
        self.weights, self.config, self.quantized = checkpoint, checkpoint.config, quantized
        self.heads = self.config["num_attention_heads"]
        self.width = self.config["hidden_size"] // self.heads
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """An input that is no name becomes a constant."""
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        result = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def whole(self, words: str) -> str:
        """A classifier's logits, or else each token's state."""
        classifies, layers = "classifier.weight" in self.weights, self.config["num_hidden_layers"]
        x = self.norm(words, "embeddings")
        for n in range(layers):
            x = self.layer(x, f"encoder.layer.{n}", classifies and n == layers - 1)
        if not classifies:
            return x
        pooled = self.dense(x, "pooler.dense", exact=True)
        pooled = self.op("Gelu" if self.weights.is_deberta else "Tanh", pooled)
        return self.dense(pooled, "classifier", exact=True)

    def layer(self, x: str, name: str, first_only: bool) -> str:
        attended = self.attention(x, f"{name}.attention.self")
        if first_only:  # a classifier looks at no other token
            x, attended = (self.op("Gather", each, [0]) for each in (x, attended))
        x = self.output(x, attended, f"{name}.attention.output")
        inner = self.op("Gelu", self.dense(x, f"{name}.intermediate.dense"))
        return self.output(x, inner, f"{name}.output")

    def output(self, x: str, change: str, name: str) -> str:
        return self.norm(self.op("Add", x, self.dense(change, f"{name}.dense")), name)

    def attention(self, x: str, name: str) -> str:
        suffix = "_proj" if self.weights.is_deberta else ""
        parts = [f"{name}.{part}{suffix}" for part in ("query", "key", "value")]
        together = self.op("Reshape", self.dense(x, *parts), [0, 3, self.heads, self.width])
        together = self.op("Transpose", together, perm=[1, 2, 0, 3])
        query, key, value = (self.op("Gather", together, n) for n in range(3))
        terms = [self.op("MatMul", query, self.turned(key))]
        if self.weights.is_deberta:
            to_keys = self.by_distance(query, parts[1], "buckets")
            to_queries = self.by_distance(key, parts[0], "buckets_back")
            terms += [to_keys, self.turned(to_queries)]
        scale = np.float32((len(terms) * self.width) ** -0.5)
        shares = self.op("Softmax", self.op("Mul", self.op("Sum", *terms), scale))
        mixed = self.op("Transpose", self.op("MatMul", shares, value), perm=[1, 0, 2])
        return self.op("Reshape", mixed, [0, -1])

    def by_distance(self, content: str, projection: str, buckets: str) -> str:
        """DeBERTa's score of each token's content against its distance to each other token."""
        weights, table = self.weights, self.weights["encoder.rel_embeddings.weight"]
        table = table - table.mean(1, keepdims=True)
        table /= np.sqrt(table.var(1, keepdims=True) + self.config["layer_norm_eps"])
        table = table * weights["encoder.LayerNorm.weight"] + weights["encoder.LayerNorm.bias"]
        table = table @ weights[f"{projection}.weight"].T + weights[f"{projection}.bias"]
        table = table.reshape(-1, self.heads, self.width).swapaxes(0, 1)
        reached = self.op("Slice", table, "start", "end", [1])
        scores = self.op("MatMul", content, self.turned(reached))
        return self.op("GatherElements", scores, buckets, axis=2)

    def turned(self, x: str) -> str:
        return self.op("Transpose", x, perm=[0, 2, 1])

    def norm(self, x: str, name: str) -> str:
        scale, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, scale, bias, epsilon=self.config["layer_norm_eps"])

    def dense(self, x: str, *names: str, exact: bool = False) -> str:
        weight, bias = (
            np.concatenate([self.weights[f"{name}.{part}"] for name in names]).T
            for part in ("weight", "bias")
        )
        if exact or not self.quantized:
            return self.op("Add", self.op("MatMul", x, weight), bias)
        return self.in_bytes(x, weight, bias)

    def in_bytes(self, x: str, weight: Any, bias: Any) -> str:
        """The product in 8-bit integers.

        A few of DeBERTa's features dwarf the rest, which rounding would then erase. So both sides
        are first turned by the same rotation, which spreads those out and keeps the product.
        """
        features, outputs = weight.shape
        rotation = _hadamard(MIXED)
        weight = (rotation @ weight.reshape(-1, MIXED, outputs)).reshape(weight.shape)
        x = self.op("MatMul", self.op("Reshape", x, [-1, MIXED]), rotation)
        x = self.op("Reshape", x, [-1, features])
        # AVX2 adds the products of two neighbours in 16 bits, so together they stay within 128.
        steps = np.abs(weight).reshape(-1, 2, outputs).sum(1).max(0) / 127
        rounded = np.rint(weight / steps).astype(np.int8)
        if features <= outputs:
            return self.op("DynamicQuantizeMatMul", x, rounded, steps, "", bias, domain=ORT)
        size = self.op("ReduceL2", x, [1])  # in the wide layer, some tokens dwarf the rest too
        x = self.op("DynamicQuantizeMatMul", self.op("Div", x, size), rounded, steps, domain=ORT)
        return self.op("Add", self.op("Mul", x, size), bias)


def _hadamard(size: int) -> Any:
    matrix = np.ones((1, 1), np.float32)
    while len(matrix) < size:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return matrix / np.float32(size**0.5)
