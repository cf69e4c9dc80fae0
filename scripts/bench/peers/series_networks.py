"""Times the three series networks in PyTorch on simulated noise. Settings and results are JSON."""
import json
import sys
import time
from types import SimpleNamespace

import torch
from torch import nn

given = SimpleNamespace(**json.loads(sys.argv[1]))
torch.set_num_threads(given.threads)
torch.manual_seed(0)


def normed(inputs, width, dilation=1):
    convolution = nn.Conv1d(inputs, width, 7, padding=3 * dilation, dilation=dilation)
    return [convolution, nn.BatchNorm1d(width)]


def head(width):
    return [nn.Dropout(0.3), nn.Linear(width, given.responses)]


class Pool(nn.Module):
    def forward(self, x):
        return x if x.shape[2] < 2 else nn.functional.max_pool1d(x, 2)


class Mean(nn.Module):
    def forward(self, x):
        return x.mean(2)


class MeanAndMax(nn.Module):
    def forward(self, x):
        return torch.cat([x.mean(2), x.amax(2)], 1)


class Block(nn.Module):
    def __init__(self, width, dilation):
        super().__init__()
        first, second = normed(width, width, dilation), normed(width, width, dilation)
        self.change = nn.Sequential(*first, nn.GELU(), nn.Dropout(0.3), *second)
        narrow = max(width // 8, 4)
        self.gate = nn.Sequential(
            Mean(), nn.Linear(width, narrow), nn.ReLU(), nn.Linear(narrow, width), nn.Sigmoid()
        )

    def forward(self, x):
        change = self.change(x)
        return nn.functional.gelu(x + change * self.gate(change).unsqueeze(2))


def mlp():
    first = [nn.Flatten(), nn.Linear(given.steps * given.channels, 512), nn.ReLU()]
    return [*first, nn.Dropout(0.3), nn.Linear(512, 256), nn.ReLU(), *head(256)]


def cnn():
    layers, inputs = [], given.channels
    for width in [16, 32, 64, 128]:
        layers += [*normed(inputs, width), nn.ReLU(), Pool()]
        inputs = width
    return [*layers, Mean(), *head(inputs)]


def rescnn():
    layers, inputs = [*normed(given.channels, 32), nn.GELU()], 32
    for width, dilation in zip([32, 64, 128, 256], [1, 2, 4, 8]):
        if width != inputs:
            layers.append(nn.Conv1d(inputs, width, 1))
        layers += [Block(width, dilation), Block(width, dilation), Pool()]
        inputs = width
    return [*layers, MeanAndMax(), *head(2 * inputs)]


def timed(layers):
    network = nn.Sequential(*layers)
    x = torch.randn(given.units, given.channels, given.steps)
    labels = torch.randint(2, (given.units, given.responses)).float()
    # The fused optimiser is PyTorch's fastest on a CPU.
    optimiser = torch.optim.AdamW(network.parameters(), lr=1e-3, weight_decay=1e-4, fused=True)
    seconds = []
    for _ in range(given.epochs):
        started = time.perf_counter()
        for chosen in torch.randperm(given.units).split(given.batchSize):
            optimiser.zero_grad()
            logits = network(x[chosen])
            nn.functional.binary_cross_entropy_with_logits(logits, labels[chosen]).backward()
            optimiser.step()
        seconds.append(time.perf_counter() - started)
    saved = [value for value in network.state_dict().values() if value.is_floating_point()]
    return {"seconds": seconds[1:], "weights": sum(value.numel() for value in saved)}


print(json.dumps({f"series-{build.__name__}": timed(build()) for build in [mlp, cnn, rescnn]}))
