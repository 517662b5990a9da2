"""Builds and combines ONNX graphs. Each one maps a float matrix `metrics` to a float matrix `scores`."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, compose, helper, numpy_helper

INPUT = "metrics"
OUTPUT = "scores"
# Fixed, so that a newer `onnx` package still writes graphs that the oldest supported onnxruntime loads.
OPSET = 17
_OPSETS = {"": OPSET, "ai.onnx.ml": 3}
_IR_VERSION = 8


def build_graph(
    nodes: Sequence[onnx.NodeProto],
    constants: Mapping[str, NDArray[Any]],
    inputs: int,
    outputs: int,
    parts: Sequence[onnx.GraphProto] = (),
) -> onnx.ModelProto:
    """A graph from `inputs` columns to `outputs` columns that runs the nodes of `parts`, then `nodes`."""
    graph = helper.make_graph(
        [*(node for part in parts for node in part.node), *nodes],
        "smellwise",
        [helper.make_tensor_value_info(INPUT, TensorProto.FLOAT, ["rows", inputs])],
        [helper.make_tensor_value_info(OUTPUT, TensorProto.FLOAT, ["rows", outputs])],
        [
            *(tensor for part in parts for tensor in part.initializer),
            *(numpy_helper.from_array(value, name) for name, value in constants.items()),
        ],
    )
    opsets = [helper.make_opsetid(domain, version) for domain, version in _OPSETS.items()]
    return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)


def chain(first: onnx.ModelProto, second: onnx.ModelProto) -> onnx.ModelProto:
    """Feeds the output of one graph to another."""
    head = _embed(first, "a/", INPUT)
    tail = _embed(second, "b/", head.output[0].name)
    result = helper.make_node("Identity", [tail.output[0].name], [OUTPUT])
    return build_graph([result], {}, _width(head.input[0]), _width(tail.output[0]), [head, tail])


def join_columns(models: Sequence[onnx.ModelProto]) -> onnx.ModelProto:
    """Runs the graphs on the same input and sets their outputs side by side."""
    parts = [_embed(model, f"{index}/", INPUT) for index, model in enumerate(models)]
    joined = helper.make_node("Concat", [part.output[0].name for part in parts], [OUTPUT], axis=1)
    return build_graph([joined], {}, _width(parts[0].input[0]), sum(_width(part.output[0]) for part in parts), parts)


def columns_graph(columns: Sequence[int], inputs: int) -> onnx.ModelProto:
    gather = helper.make_node("Gather", [INPUT, "columns"], [OUTPUT], axis=1)
    return build_graph([gather], {"columns": np.array(columns, np.int64)}, inputs, len(columns))


def log1p_graph(columns: int) -> onnx.ModelProto:
    nodes = [helper.make_node("Add", [INPUT, "one"], ["positive"]), helper.make_node("Log", ["positive"], [OUTPUT])]
    return build_graph(nodes, {"one": np.array(1, np.float32)}, columns, columns)


def calibration_graph(slopes: NDArray[Any], offsets: NDArray[Any], margin: float) -> onnx.ModelProto:
    """`sigmoid(slope * logit(score) + offset)` for each column, with scores kept `margin` away from 0 and 1."""
    constants = {"low": margin, "high": 1 - margin, "one": 1, "slopes": slopes, "offsets": offsets}
    nodes = [
        helper.make_node("Clip", [INPUT, "low", "high"], ["for"]),
        helper.make_node("Sub", ["one", "for"], ["against"]),
        helper.make_node("Div", ["for", "against"], ["odds"]),
        helper.make_node("Log", ["odds"], ["logits"]),
        helper.make_node("Mul", ["logits", "slopes"], ["scaled"]),
        helper.make_node("Add", ["scaled", "offsets"], ["shifted"]),
        helper.make_node("Sigmoid", ["shifted"], [OUTPUT]),
    ]
    floats = {name: np.array(value, np.float32) for name, value in constants.items()}
    return build_graph(nodes, floats, len(slopes), len(slopes))


def linear_graph(weights: NDArray[Any], bias: NDArray[Any]) -> onnx.ModelProto:
    """`metrics @ weights + bias`."""
    constants = {"weights": weights.astype(np.float32), "bias": bias.astype(np.float32)}
    inputs, outputs = weights.shape
    return build_graph([helper.make_node("Gemm", [INPUT, "weights", "bias"], [OUTPUT])], constants, inputs, outputs)


def sigmoid_graph(columns: int) -> onnx.ModelProto:
    return build_graph([helper.make_node("Sigmoid", [INPUT], [OUTPUT])], {}, columns, columns)


def classifier_graph(classifier: Any) -> onnx.ModelProto:
    """One column from a fitted binary classifier: the positive class's probability, or an SVM's margin."""
    part = _embed(_convert(classifier, {"zipmap": False}), "classifier/", INPUT)
    # Probabilities are exported as (negative, positive), but an SVM's margin as (margin, -margin).
    column = 1 if hasattr(classifier, "predict_proba") else 0
    positive = helper.make_node("Gather", [part.output[1].name, "positive"], [OUTPUT], axis=1)
    return build_graph([positive], {"positive": np.array([column])}, classifier.n_features_in_, 1, [part])


def regressor_graph(regressor: Any) -> onnx.ModelProto:
    """The predictions of a fitted regressor."""
    part = _embed(_convert(regressor, {}), "regressor/", INPUT)
    result = helper.make_node("Identity", [part.output[0].name], [OUTPUT])
    return build_graph([result], {}, regressor.n_features_in_, 1, [part])


def _convert(estimator: Any, options: dict[str, bool]) -> onnx.ModelProto:
    """Converts a scikit-learn or XGBoost estimator. The converters take seconds to import, so they load on use."""
    shape = [None, estimator.n_features_in_]
    model: onnx.ModelProto
    if hasattr(estimator, "get_booster"):
        from onnxmltools import convert_xgboost
        from onnxmltools.convert.common.data_types import FloatTensorType

        model = convert_xgboost(estimator, initial_types=[(INPUT, FloatTensorType(shape))])
    else:
        from skl2onnx import convert_sklearn
        from skl2onnx.common.data_types import FloatTensorType

        types = [(INPUT, FloatTensorType(shape))]
        with warnings.catch_warnings(action="ignore", category=FutureWarning):  # It reads deprecated SVM attributes.
            model = convert_sklearn(estimator, initial_types=types, options=options or None, target_opset=_OPSETS)
    return model


def _embed(model: onnx.ModelProto, prefix: str, source: str) -> onnx.GraphProto:
    """A copy of the graph that reads `source` and whose own names cannot clash with another part's."""
    graph = compose.add_prefix_graph(model.graph, prefix)
    graph.node.insert(0, helper.make_node("Identity", [source], [graph.input[0].name]))
    return graph


def _width(matrix: onnx.ValueInfoProto) -> int:
    return int(matrix.type.tensor_type.shape.dim[1].dim_value)
