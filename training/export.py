"""Write a model as the folder of int8 ONNX graphs that `gistree.network` runs."""

import json
import logging
import shutil
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from gistree.analysis.antecedents import antecedent_inputs
from gistree.analysis.discourse import Outline, edu_inputs, node_inputs
from gistree.analysis.features import bounds, flags
from gistree.analysis.salience import salience_inputs
from gistree.analysis.segments import span_inputs
from gistree.analysis.syntax import Syntax, arc_inputs, label_inputs
from gistree.network.pieces import Words, windows
from training.heads import pick
from training.model import Model, tensors

_PACKED_ATTRIBUTES = ("K", "N", "bits", "block_size", "accuracy_level")


class _WindowGraph(nn.Module):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self.encoder, self.tagger = model.encoder, model.tagger

    def forward(self, vectors: Tensor, shapes: Tensor, layouts: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        states = pick(self.encoder(vectors, shapes, layouts), firsts)
        logits, pos, tags = self.tagger(states)
        return states, logits, pos.argmax(-1), tags.argmax(-1)


class _Probabilities(nn.Module):
    def __init__(self, head: nn.Module) -> None:
        super().__init__()
        self.head = head

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(logits.sigmoid() for logits in self.head(*inputs))


@torch.no_grad()
def export(model: Model, folder: Path) -> None:
    """Write every graph, the word-piece table and the tokenizer. Probabilities are left uncalibrated."""
    folder.mkdir(parents=True, exist_ok=True)
    model.eval()
    table = model.encoder.table.numpy()
    scales = np.maximum(np.abs(table).max(1), 1e-8) / 127
    np.save(folder / "embeddings.npy", np.round(table / scales[:, None]).astype(np.int8))
    np.save(folder / "scales.npy", scales)
    # Copied, since tokenizers 1.x saves a format that 0.x cannot read.
    shutil.copyfile(model.encoder.tokenizer_file, folder / "tokenizer.json")
    write_manifest(folder, {"version": 1, "encoder": model.name, "window": model.window, "calibration": {}})

    def write(name: str, module: nn.Module, *inputs: Tensor) -> tuple[Tensor, ...]:
        outputs = module.eval()(*inputs)
        outputs = outputs if isinstance(outputs, tuple) else (outputs,)
        write_graph(module, inputs, len(outputs), folder / f"{name}.onnx")
        return outputs

    # The graphs are traced on a dummy text. Every length in them is left open.
    size = 23
    tokens = np.arange(size)
    words = Words(
        [f"w{n % 7}" for n in range(size)], np.ones(size, bool), flags(size, [0]), np.zeros(size, np.int64)
    )
    opens_sentence, opens_edu = flags(size, [0, 9, 16]), flags(size, [0, 4, 9, 12, 16])
    window = tensors(*windows(words, model.encoder.encode, model.window)[0])
    states = write("encoder", _WindowGraph(model), model.encoder.table[window[0]], *window[1:])[0]
    write("spans", model.spans, states, *tensors(*span_inputs(np.flatnonzero(opens_edu), opens_sentence)))
    write("arcs", model.arcs, states, *tensors(*arc_inputs(*bounds(opens_sentence))))
    write("labels", model.labels, states, *tensors(*label_inputs(tokens, tokens)))
    outline = Outline.of(words, opens_sentence, opens_edu)
    edus = edu_inputs(words, outline, opens_edu, Syntax(tokens, tokens, tokens))
    vectors = write("edus", model.edus, states, *tensors(*edus))
    nodes = tensors(*node_inputs(outline, *np.array([[0, 2], [2, 3], [5, 5]])))
    write("splits", model.splits, *vectors, *nodes)
    write("relations", model.relations, *vectors, *nodes)
    lasts, candidates, features_of = antecedent_inputs(words, opens_sentence, tokens[::3])
    vectors = write("mentions", model.mentions, states, *tensors(tokens[::3], lasts))
    rows = np.arange(len(lasts))
    write("antecedents", model.antecedents, *vectors, *tensors(rows, candidates, features_of(rows)))
    (inputs,) = salience_inputs(words, opens_sentence)
    write("salience", _Probabilities(model.salience), states, *tensors(*inputs))


def write_manifest(folder: Path, manifest: dict[str, object]) -> None:
    (folder / "network.json").write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def write_graph(module: nn.Module, inputs: tuple[Tensor, ...], outputs: int, path: Path) -> None:
    names = [f"input{index}" for index in range(len(inputs))]
    # A float input ends in its width. Every other axis is a length.
    axes = {
        name: {axis: f"{name}_{axis}" for axis in range(value.dim() - value.is_floating_point())}
        for name, value in zip(names, inputs, strict=True)
    }
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        exact, quantized = Path(scratch, "exact.onnx"), Path(scratch, "int8.onnx")
        torch.onnx.export(
            module,
            inputs,
            exact,
            input_names=names,
            output_names=[f"output{index}" for index in range(outputs)],
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        logging.disable(logging.WARNING)
        # Seven-bit weights cannot saturate on x86 processors without VNNI.
        quantize_dynamic(
            exact,
            quantized,
            op_types_to_quantize=["MatMul", "LSTM"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
        # Fusions that hold on every processor are stored, so that loading need not search for them.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(path)
        # The fused skip and layer norm is several times slower than its two parts.
        onnxruntime.InferenceSession(
            str(quantized),
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],
        )
    _drop_new_attributes(path)


def _drop_new_attributes(path: Path) -> None:
    """onnxruntime saves defaults for attributes that its older releases would refuse."""
    model = onnx.load(path)
    for node in model.graph.node:
        if node.op_type == "MatMulNBits":
            for attribute in [a for a in node.attribute if a.name not in _PACKED_ATTRIBUTES]:
                node.attribute.remove(attribute)
    onnx.save(model, path)
