"""The autoencoder paper's four networks. docs/studies/autoencoders.md says how its layer lists were read."""

import torch
from torch import Tensor, nn
from torch.nn import functional

UNITS = 128
DROPOUT = 0.2


def cross_entropy(logits: Tensor, shares: Tensor) -> Tensor:
    """Over the shares that are known."""
    rated = shares.isfinite()
    return functional.binary_cross_entropy_with_logits(logits[rated], shares[rated])


class Network(nn.Module):
    """Maps scaled metrics (rows, metrics) to logits (rows, smells). Subclasses take those two widths."""

    def loss(self, metrics: Tensor, shares: Tensor) -> Tensor:
        return cross_entropy(self(metrics), shares)


class Sae3(Network):
    """Two CNN-BiLSTM-LSTM branches: one reads the metrics one by one, the permuted one reads them all at once."""

    def __init__(self, metrics: int, smells: int) -> None:
        super().__init__()
        self.direct = _branch(channels=1)
        self.permuted = _branch(channels=metrics)
        self.head = _head(2 * UNITS, smells)

    def forward(self, metrics: Tensor) -> Tensor:
        branches = [self.direct(metrics.unsqueeze(1)), self.permuted(metrics.unsqueeze(2))]
        logits: Tensor = self.head(torch.cat(branches, dim=1))
        return logits


class Sae2(Network):
    """A convolutional autoencoder whose code feeds two BiLSTMs. Only training runs the decoder."""

    def __init__(self, metrics: int, smells: int) -> None:
        super().__init__()
        self.encoder = nn.Sequential(_convolution(1, UNITS), _halve(), _convolution(UNITS, UNITS), _halve())
        self.decoder = nn.Sequential(
            _convolution(UNITS, UNITS),
            nn.Upsample(scale_factor=2),
            _convolution(UNITS, UNITS),
            nn.Upsample(scale_factor=2),
            nn.Conv1d(UNITS, 1, kernel_size=3, padding=1),
        )
        self.classifier = nn.Sequential(
            _Recurrent(
                nn.LSTM(UNITS, UNITS, bidirectional=True),
                nn.LSTM(2 * UNITS, UNITS, bidirectional=True),
            ),
            nn.Linear(2 * UNITS, smells),
        )

    def forward(self, metrics: Tensor) -> Tensor:
        logits: Tensor = self.classifier(self.encode(metrics))
        return logits

    def encode(self, metrics: Tensor) -> Tensor:
        code: Tensor = self.encoder(metrics.unsqueeze(1))
        return code

    def reconstruction_error(self, code: Tensor, metrics: Tensor) -> Tensor:
        # Pooling rounds an odd length up, so the decoder may give up to three values too many.
        return functional.mse_loss(self.decoder(code)[:, 0, : metrics.shape[1]], metrics)

    def loss(self, metrics: Tensor, shares: Tensor) -> Tensor:
        code = self.encode(metrics)
        classification = cross_entropy(self.classifier(code), shares)
        return classification + self.reconstruction_error(code, metrics)


class Cnn(Network):
    def __init__(self, metrics: int, smells: int) -> None:
        super().__init__()
        pooled = (metrics + 1) // 2
        self.layers = nn.Sequential(_convolution(1, UNITS), _halve(), nn.Flatten(), _head(pooled * UNITS, smells))

    def forward(self, metrics: Tensor) -> Tensor:
        logits: Tensor = self.layers(metrics.unsqueeze(1))
        return logits


class Lstm(Network):
    def __init__(self, metrics: int, smells: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(_Recurrent(nn.LSTM(1, UNITS)), _head(UNITS, smells))

    def forward(self, metrics: Tensor) -> Tensor:
        logits: Tensor = self.layers(metrics.unsqueeze(1))
        return logits


class _Recurrent(nn.Module):
    """Stacked LSTMs: from (rows, channels, steps) to the last layer's final state in each direction."""

    def __init__(self, *layers: nn.LSTM) -> None:
        super().__init__()
        self.layers = nn.ModuleList(layers)

    def forward(self, signal: Tensor) -> Tensor:
        sequence = signal.permute(2, 0, 1)
        for layer in self.layers:
            sequence, (final, _) = layer(sequence)
        state: Tensor = final.transpose(0, 1).flatten(1)
        return state


def initialise(module: nn.Module) -> None:
    """Glorot weights and open forget gates. With torch's defaults the signal fades before it reaches the head."""
    for name, parameter in module.named_parameters():
        if "weight_hh" in name:
            nn.init.orthogonal_(parameter)
        elif "weight" in name:
            nn.init.xavier_uniform_(parameter)
        else:
            nn.init.zeros_(parameter)
            if "bias_hh" in name:
                nn.init.ones_(parameter[UNITS : 2 * UNITS])


def _branch(channels: int) -> nn.Module:
    return nn.Sequential(
        _convolution(channels, UNITS),
        _convolution(UNITS, 64, kernel=1),
        _Recurrent(nn.LSTM(64, UNITS, bidirectional=True), nn.LSTM(2 * UNITS, UNITS)),
    )


def _convolution(channels: int, filters: int, kernel: int = 3) -> nn.Module:
    return nn.Sequential(nn.Conv1d(channels, filters, kernel, padding=kernel // 2), nn.ReLU())


def _halve() -> nn.Module:
    return nn.MaxPool1d(2, ceil_mode=True)


def _head(features: int, smells: int) -> nn.Module:
    return nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(features, smells))


ARCHITECTURES: dict[str, type[Network]] = {"sae3": Sae3, "sae2": Sae2, "cnn": Cnn, "lstm": Lstm}
