import torch
import torch.nn.functional as F
from torch import nn


class DoubleConv(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        self.body = nn.Sequential(
            nn.Conv2d(inputs, outputs, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(outputs, outputs, 3, padding=1),
            nn.ReLU(),
        )

    def forward(self, x):
        return self.body(x)


class Level(nn.Module):
    def __init__(self, width, depth):
        super().__init__()
        self.down = nn.Sequential(nn.MaxPool2d(2), DoubleConv(width, 2 * width))
        self.deeper = Level(2 * width, depth - 1) if depth > 1 else nn.Identity()
        self.up = nn.ConvTranspose2d(2 * width, width, 2, stride=2)
        self.merge = DoubleConv(2 * width, width)

    def forward(self, skip):
        high = self.up(self.deeper(self.down(skip)))
        restored = F.pad(high, [0, skip.size(3) - high.size(3), 0, skip.size(2) - high.size(2)])
        return self.merge(torch.cat([skip, restored], 1))


class UNet(nn.Module):
    def __init__(self, channels, width, classes, depth):
        super().__init__()
        self.layers = nn.Sequential(DoubleConv(channels, width), Level(width, depth), nn.Conv2d(width, classes, 1))

    def forward(self, images):
        return self.layers(images)

    def loss(self, images, labels):
        return F.cross_entropy(self(images), labels)


def build():
    return UNet(5, 4, 3, 2)


def run(model):
    images = torch.randn(2, 5, 6, 9)
    return model(images), model.loss(images, torch.randint(3, [2, 6, 9]))
