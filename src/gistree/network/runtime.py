"""The network's ONNX graphs, each loaded when it is first needed and run from any number of threads."""

import json
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime

from gistree.network.embeddings import SHIPPED, Embeddings, load_embeddings
from gistree.network.pieces import Array, Window, Words, windows
from gistree.network.threads import thread_count

_LONG_INPUT_GRAPHS = ("edus", "mentions", "salience")

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Network:
    """An encoder and its heads: a folder of graphs, as `training.export` writes it."""

    def __init__(self, folder: Path) -> None:
        self.embeddings: Embeddings = load_embeddings(folder)
        manifest = json.loads((folder / "network.json").read_text(encoding="utf-8"))
        self.calibration: dict[str, list[float]] = manifest["calibration"]
        self._window: int = manifest["window"]
        self._folder = folder
        self._graphs: dict[str, tuple[onnxruntime.InferenceSession, list[str]]] = {}

    def run(self, graph: str, *arrays: Array) -> list[Array]:
        """The outputs of one graph."""
        session, names = self._loaded(graph)
        outputs: list[Array] = session.run(None, dict(zip(names, arrays, strict=True)))
        return outputs

    def run_windows(self, graph: str, inputs: Iterable[Window]) -> Iterable[list[Array]]:
        """The outputs for each window.

        int8 scales are set by a whole input, so windows run one at a time and never affect each other.
        """
        self._loaded(graph)
        return _side_by_side(lambda w: self.run(graph, self.embeddings.lookup(w.pieces), *w[1:]), inputs)

    def encode(self, words: Words) -> list[Array]:
        """For each word: its state, its (sentence, EDU, mention) logits, its part of speech and its tag."""
        columns: list[Array] = []
        done = 0
        for outputs in self.run_windows("encoder", windows(words, self.embeddings.encode, self._window)):
            columns = columns or [np.empty((len(words), *part.shape[1:]), part.dtype) for part in outputs]
            for column, part in zip(columns, outputs, strict=True):
                column[done : done + len(part)] = part
            done += len(outputs[0])
        return columns

    def _loaded(self, graph: str) -> tuple[onnxruntime.InferenceSession, list[str]]:
        if graph not in self._graphs:
            session = _session(self._folder / f"{graph}.onnx")
            self._graphs[graph] = session, [argument.name for argument in session.get_inputs()]
        return self._graphs[graph]


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Each graph runs on one thread, so its result cannot depend on how many there are.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # An arena saves time on small inputs, but would keep for good what a book needed once.
    options.enable_cpu_mem_arena = path.stem not in _LONG_INPUT_GRAPHS
    options.enable_mem_pattern = options.enable_mem_reuse = False
    # The default order looks up every feature before adding any, and holds them all at once.
    options.execution_order = onnxruntime.ExecutionOrder.PRIORITY_BASED
    # The graphs are stored already optimized.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _side_by_side(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterable[_Result]:
    """`map` over the network's threads. A graph releases the interpreter's lock while it runs."""
    threads = thread_count()
    return map(work, items) if threads == 1 else _pool(threads, os.getpid()).map(work, items)


def meanwhile(work: Callable[[], _Result]) -> Callable[[], _Result]:
    """Start `work` on another of the network's threads, and return a call that waits for its result.

    `work` must not use those threads itself, or it could wait for its own.
    """
    threads = thread_count()
    return work if threads == 1 else _pool(threads, os.getpid()).submit(work).result


@cache
def _pool(threads: int, process: int) -> ThreadPoolExecutor:
    # Threads do not survive a fork, so each process has its own pool.
    return ThreadPoolExecutor(threads, thread_name_prefix=f"gistree-{process}")


@cache
def shipped_network() -> Network:
    return Network(SHIPPED)
