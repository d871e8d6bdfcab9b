"""llama.cpp's matrix product, called without a model. Install moot's kernel first, if at all."""

import ctypes
from ctypes import c_int64, c_void_p

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Quant

MAKERS = ("ggml_init", "ggml_new_tensor_2d", "ggml_mul_mat", "ggml_new_graph", "ggml_get_data")


class Start(ctypes.Structure):
    _fields_ = (("size", ctypes.c_size_t), ("buffer", c_void_p), ("no_alloc", ctypes.c_bool))


class Handle(c_void_p):
    """ctypes would turn a plain pointer into an int, and pass only 32 bits of that on."""


class Graph:
    def __init__(self, megabytes):
        from xllamacpp import xllamacpp

        self.ggml = ctypes.CDLL(xllamacpp.__file__)
        for name in MAKERS:
            getattr(self.ggml, name).restype = Handle
        self.ggml.ggml_cpu_init()
        self.context = self.ggml.ggml_init(Start(megabytes << 20, None, False))
        self.graph = self.ggml.ggml_new_graph(self.context)

    def quantize(self, rows, kind):
        packed = np.empty(gguf.quant_shape_to_byte_shape(rows.shape, kind), np.uint8)
        sizes = map(c_int64, (0, *rows.shape))
        self.ggml.ggml_quantize_chunk(int(kind), rows.ctypes, packed.ctypes, *sizes, None)
        return packed

    def multiply(self, packed, kind, tokens):
        """An array that `run` fills, with a row for each token."""
        width = tokens.shape[1]
        both = (self._tensor(packed, kind, width), self._tensor(tokens, Quant.F32, width))
        product = self.ggml.ggml_mul_mat(self.context, *both)
        self.ggml.ggml_build_forward_expand(self.graph, product)
        data = ctypes.cast(self.ggml.ggml_get_data(product), ctypes.POINTER(ctypes.c_float))
        return np.ctypeslib.as_array(data, (len(tokens), len(packed)))

    def run(self, threads):
        assert self.ggml.ggml_graph_compute_with_ctx(self.context, self.graph, threads) == 0

    def _tensor(self, rows, kind, width):
        sizes = c_int64(width), c_int64(len(rows))
        tensor = self.ggml.ggml_new_tensor_2d(self.context, int(kind), *sizes)
        ctypes.memmove(self.ggml.ggml_get_data(tensor), rows.ctypes.data, rows.nbytes)
        return tensor
