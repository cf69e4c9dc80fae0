"""Rowbeat's three series networks, in PyTorch."""

import torch
from torch import nn


def normed(inputs, width, dilation=1):
    convolution = nn.Conv1d(inputs, width, 7, padding=3 * dilation, dilation=dilation)
    return [convolution, nn.BatchNorm1d(width)]


def head(width, responses):
    return [nn.Dropout(0.3), nn.Linear(width, responses)]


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


def mlp(channels, steps, responses):
    first = [nn.Flatten(), nn.Linear(steps * channels, 512), nn.ReLU()]
    return [*first, nn.Dropout(0.3), nn.Linear(512, 256), nn.ReLU(), *head(256, responses)]


def cnn(channels, steps, responses):
    layers, inputs = [], channels
    for width in [16, 32, 64, 128]:
        layers += [*normed(inputs, width), nn.ReLU(), Pool()]
        inputs = width
    return [*layers, Mean(), *head(inputs, responses)]


def rescnn(channels, steps, responses):
    layers, inputs = [*normed(channels, 32), nn.GELU()], 32
    for width, dilation in zip([32, 64, 128, 256], [1, 2, 4, 8]):
        if width != inputs:
            layers.append(nn.Conv1d(inputs, width, 1))
        layers += [Block(width, dilation), Block(width, dilation), Pool()]
        inputs = width
    return [*layers, MeanAndMax(), *head(2 * inputs, responses)]


LAYERS = {"series-mlp": mlp, "series-cnn": cnn, "series-rescnn": rescnn}


class SeriesNetwork(nn.Sequential):
    """The network for these inputs: `series` is [examples, channels, steps]."""

    def __init__(self, encoder, inputs):
        super().__init__(*LAYERS[encoder](*inputs["series"].shape[1:], inputs["labels"].shape[1]))

    def forward(self, batch):
        return super().forward(batch["series"])
