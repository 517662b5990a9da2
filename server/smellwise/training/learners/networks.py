"""Trains the torch networks and exports them."""

import copy
import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from smellwise.training.learners.architectures import ARCHITECTURES, Network, cross_entropy, initialise
from smellwise.training.learners.graphs import INPUT, OPSET, OUTPUT
from smellwise.training.learners.learner import Matrix

BATCH_SIZE = 64
# One training row in this many is set aside to decide when to stop.
VALIDATION_STRIDE = 6


@dataclass(frozen=True)
class Schedule:
    """How long to train. The limits in batches give a small training set as many updates as a large one."""

    epochs: int
    max_batches: float = math.inf
    # Batches without a better validation loss before stopping. None trains on every row to the last epoch.
    patience: int | None = None


EARLY_STOPPING = Schedule(epochs=200, max_batches=750, patience=120)
PAPER_SCHEDULE = Schedule(epochs=200)


class NetworkLearner:
    """One network for all smells, fitted to the shares as soft labels. It expects scaled metrics."""

    def __init__(self, architecture: str, seed: int, schedule: Schedule = EARLY_STOPPING) -> None:
        self._architecture = ARCHITECTURES[architecture]
        self._seed = seed
        self._schedule = schedule

    def fit(self, metrics: Matrix, shares: Matrix) -> Self:
        self._inputs = metrics.shape[1]
        with _reproducible(self._seed):
            self.network = self._new_network(metrics.shape[1], shares.shape[1])
            self._train(_tensor(metrics), _tensor(shares))
        return self

    def score(self, metrics: Matrix) -> Matrix:
        with torch.no_grad():
            logits = torch.cat([self.network(batch) for batch in _tensor(metrics).split(BATCH_SIZE)])
        return torch.sigmoid(logits).numpy()

    def to_onnx(self) -> onnx.ModelProto:
        file = io.BytesIO()
        # The tracing exporter writes ONNX's own LSTM operator and needs no further package. It warns that it is
        # deprecated, and about batch sizes, which matter only for LSTMs that are given an initial state.
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                nn.Sequential(self.network, nn.Sigmoid()).eval(),
                (torch.zeros(1, self._inputs),),
                file,  # type: ignore[arg-type]
                input_names=[INPUT],
                output_names=[OUTPUT],
                dynamic_axes={INPUT: {0: "rows"}, OUTPUT: {0: "rows"}},
                opset_version=OPSET,
                dynamo=False,
            )
        return onnx.load_from_string(file.getvalue())

    def _new_network(self, metrics: int, smells: int) -> Network:
        network = self._architecture(metrics, smells)
        initialise(network)
        return network

    def _train(self, metrics: Tensor, shares: Tensor) -> None:
        patience = self._schedule.patience
        training, validation = _split(shares, validate=patience is not None)
        optimiser = torch.optim.Adam(self.network.parameters(), fused=True)
        batches_per_epoch = math.ceil(len(training) / BATCH_SIZE)
        best_loss, best_batches, best_weights = math.inf, 0, None
        for epoch in range(1, self._schedule.epochs + 1):
            self._run_epoch(optimiser, metrics[training], shares[training])
            batches = epoch * batches_per_epoch
            if patience is not None and len(validation):
                loss = self._validation_loss(metrics[validation], shares[validation])
                if loss < best_loss:
                    best_loss, best_batches, best_weights = loss, batches, copy.deepcopy(self.network.state_dict())
                elif batches - best_batches >= patience:
                    break
            if batches >= self._schedule.max_batches:
                break
        if best_weights is not None:
            self.network.load_state_dict(best_weights)

    def _run_epoch(self, optimiser: torch.optim.Optimizer, metrics: Tensor, shares: Tensor) -> None:
        self.network.train()
        for batch in torch.randperm(len(metrics)).split(BATCH_SIZE):
            optimiser.zero_grad()
            self.network.loss(metrics[batch], shares[batch]).backward()
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            optimiser.step()
        self.network.eval()

    def _validation_loss(self, metrics: Tensor, shares: Tensor) -> float:
        with torch.no_grad():
            return cross_entropy(self.network(metrics), shares).item()


def _split(shares: Tensor, validate: bool) -> tuple[Tensor, Tensor]:
    """Training and validation rows. Striding through them in order of smelliness gives both their due of each."""
    shuffled = torch.randperm(len(shares))
    rows = shuffled[shares[shuffled].nansum(dim=1).argsort(stable=True)]
    set_aside = (torch.arange(1, len(rows) + 1) % VALIDATION_STRIDE == 0) & validate
    return rows[~set_aside], rows[set_aside]


def _tensor(matrix: Matrix) -> Tensor:
    return torch.from_numpy(matrix.astype(np.float32))


@contextmanager
def _reproducible(seed: int) -> Iterator[None]:
    """Seeds torch and keeps it on one thread, since the order of sums depends on the number of threads."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    # Gradients that fade along an LSTM become denormal numbers, which are slow on many processors.
    torch.set_flush_denormal(True)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)
