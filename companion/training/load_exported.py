"""Turns an exported model back into a trainable one, since checkpoints are never committed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from companion.vision.image.boxes import Floats

# Batch norm hides a filter's scale from the result, but not from the optimiser's step.
FILTER_SCALE = 0.08
Layer = tuple[Tensor, Tensor]


def _layers(file: Path) -> Iterator[Layer]:
    """Each convolution's or linear layer's weights and bias, in floats."""
    graph = onnx.load(file).graph
    values: dict[str, Floats] = {
        it.name: onnx.numpy_helper.to_array(it) for it in graph.initializer
    }
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in values:
            whole, scale = values[node.input[0]], values[node.input[1]]
            values[node.output[0]] = (whole.T * scale).T.astype(np.float32)
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm") and len(node.input) == 3:
            yield torch.tensor(values[node.input[1]]), torch.tensor(values[node.input[2]])


def _unfold(layer: Layer, scale: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Sets a batch norm so that, on these inputs, it gives what the folded layer gave."""
    norm.running_var, norm.running_mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
    norm.weight.copy_((norm.running_var + norm.eps).sqrt() * scale)
    norm.bias.copy_(layer[1] + norm.running_mean * scale)


def revive(model: nn.Module, file: Path, sample: Tensor) -> None:
    """Loads `file` into `model`. `sample` is a batch of training pictures."""
    by_shape: dict[tuple[int, ...], list[Layer]] = defaultdict(list)
    for layer in _layers(file):
        by_shape[layer[0].shape].append(layer)
    modules, hooks = list(model.modules()), []
    with torch.no_grad():
        for module, after in zip(modules, [*modules[1:], None], strict=True):
            if isinstance(module, nn.Conv2d | nn.Linear) and by_shape[module.weight.shape]:
                weight, bias = layer = by_shape[module.weight.shape].pop(0)
                if isinstance(after, nn.BatchNorm2d):
                    scale = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(1e-6) / FILTER_SCALE
                    module.weight.copy_(weight / scale[:, None, None, None])
                    hooks.append(after.register_forward_pre_hook(partial(_unfold, layer, scale)))
                else:
                    module.load_state_dict({"weight": weight, "bias": bias})
        model.eval()(sample)
    for hook in hooks:
        hook.remove()


def revive_by_name(model: nn.Module, file: Path) -> None:
    """Loads `file` into a model with no batch norm. Export drops only the names of matrices."""
    graph = onnx.load(file).graph
    values = {it.name: torch.tensor(onnx.numpy_helper.to_array(it)) for it in graph.initializer}
    weights = {it.output[0]: values.get(it.input[1]) for it in graph.node if it.op_type == "MatMul"}
    for node in graph.node:
        if node.op_type == "Add" and node.input[0] in values:
            weight = weights.get(node.input[1])
            if weight is not None:
                values[node.input[0].removesuffix("bias") + "weight"] = weight.T
    with torch.no_grad():
        for name, weights in model.state_dict().items():  # inputs added since start with no say
            weights.zero_()[..., : values[name].shape[-1]] = values[name]
