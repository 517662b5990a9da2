import numpy as np

from smellwise.training.learners.graphs import chain, join_columns, linear_graph

METRICS = np.random.default_rng(0).random((20, 3), dtype=np.float32)


def scores(graph):
    import onnxruntime  # After smellwise, which turns its telemetry off.

    return onnxruntime.InferenceSession(graph.SerializeToString()).run(["scores"], {"metrics": METRICS})[0]


def test_a_graph_can_be_used_twice_in_another():
    double = linear_graph(2 * np.eye(3), np.zeros(3))
    graph = join_columns([double, chain(double, double)])
    np.testing.assert_array_equal(scores(graph), np.hstack([2 * METRICS, 4 * METRICS]))
