import torch
import torch.nn.functional as F
from torch import nn


def pointwise(inputs, outputs):
    return nn.Conv2d(inputs, outputs, 1, bias=False), nn.BatchNorm2d(outputs)


def depthwise(width, stride):
    return nn.Conv2d(width, width, 3, stride, 1, groups=width, bias=False), nn.BatchNorm2d(width), nn.ReLU6()


class Bottleneck(nn.Module):
    def __init__(self, inputs, outputs, stride):
        super().__init__()
        self.body = nn.Sequential(
            *pointwise(inputs, 6 * inputs),
            nn.ReLU6(),
            *depthwise(6 * inputs, stride),
            *pointwise(6 * inputs, outputs),
        )

    def forward(self, x):
        return self.body(x)


class Stage(nn.Module):
    def __init__(self, inputs, outputs, stride, depth):
        super().__init__()
        self.first = Bottleneck(inputs, outputs, stride)
        self.rest = nn.ModuleList(Bottleneck(outputs, outputs, 1) for _ in range(depth - 1))

    def forward(self, x):
        x = self.first(x)
        for block in self.rest:
            x = x + block(x)
        return x


class MobileNetV2(nn.Module):
    def __init__(self, unit, classes):
        super().__init__()
        stages = [(2, 3, 2, 2), (3, 4, 2, 3), (4, 8, 2, 4), (8, 12, 1, 3), (12, 20, 2, 3)]
        self.features = nn.Sequential(
            nn.Conv2d(3, 4 * unit, 3, 2, 1, bias=False),
            nn.BatchNorm2d(4 * unit),
            nn.ReLU6(),
            *depthwise(4 * unit, 1),
            *pointwise(4 * unit, 2 * unit),
            *(Stage(inputs * unit, outputs * unit, stride, depth) for inputs, outputs, stride, depth in stages),
            Bottleneck(20 * unit, 40 * unit, 1),
            *pointwise(40 * unit, 160 * unit),
            nn.ReLU6(),
        )
        self.head = nn.Sequential(nn.Dropout(0.2), nn.Linear(160 * unit, classes))

    def forward(self, images):
        return self.head(self.features(images).mean((2, 3)))

    def loss(self, images, labels):
        return F.cross_entropy(self(images), labels)


def build():
    return MobileNetV2(1, 7)


def run(model):
    images = torch.randn(5, 3, 35, 66)
    return model(images), model.loss(images, torch.randint(7, [5]))
