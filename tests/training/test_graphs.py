import numpy as np
from sklearn.ensemble import ExtraTreesRegressor

from smellwise.training.learners.graphs import chain, join_columns, linear_graph, regressor_graph

METRICS = np.random.default_rng(0).random((20, 3), dtype=np.float32)


def scores(graph):
    import onnxruntime  # After smellwise, which turns its telemetry off.

    return onnxruntime.InferenceSession(graph.SerializeToString()).run(["scores"], {"metrics": METRICS})[0]


def test_a_graph_can_be_used_twice_in_another():
    double = linear_graph(2 * np.eye(3), np.zeros(3))
    graph = join_columns([double, chain(double, double)])
    np.testing.assert_array_equal(scores(graph), np.hstack([2 * METRICS, 4 * METRICS]))


def test_a_regressor_keeps_its_columns():
    trees = ExtraTreesRegressor(3, random_state=0).fit(METRICS, METRICS[:, :2])
    np.testing.assert_allclose(scores(regressor_graph(trees, outputs=2)), trees.predict(METRICS), atol=1e-6)
