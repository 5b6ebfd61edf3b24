import torch
import torch.nn.functional as F
from torch import nn


class Level(nn.Module):
    def __init__(self, inputs, width, outputs, depth):
        super().__init__()
        self.encode = nn.Sequential(nn.Conv1d(inputs, width, 8, 4), nn.ReLU(), nn.Conv1d(width, 2 * width, 1), nn.GLU(1))
        self.deeper = Level(width, 2 * width, width, depth - 1) if depth > 1 else None
        self.decode = nn.Sequential(nn.Conv1d(width, 2 * width, 3, padding=1), nn.GLU(1), nn.ConvTranspose1d(width, outputs, 8, 4))

    def forward(self, x):
        skip = self.encode(F.pad(x, [2, 5]))
        mixed = self.deeper(skip).relu() + skip if self.deeper else skip
        return self.decode(mixed).narrow(2, 2, x.size(2))


class Separator(nn.Module):
    def __init__(self, channels, width, sources, depth):
        super().__init__()
        self.sources = sources
        self.levels = Level(channels, width, sources * channels, depth)

    def forward(self, mix):
        return self.levels(mix).unflatten(1, [self.sources, -1])

    def loss(self, mix, sources):
        return F.l1_loss(self(mix), sources)


def build():
    return Separator(2, 5, 4, 2)


def run(model):
    mix = torch.randn(3, 2, 21)
    return model(mix), model.loss(mix, torch.randn(3, 4, 2, 21))
