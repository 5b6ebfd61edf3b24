import torch
import torch.nn.functional as F
from torch import nn


def norm_conv(inputs, outputs, kernel):
    return nn.BatchNorm2d(inputs), nn.ReLU(), nn.Conv2d(inputs, outputs, kernel, padding="same", bias=False)


class DenseLayer(nn.Module):
    def __init__(self, inputs, growth):
        super().__init__()
        self.body = nn.Sequential(
            *norm_conv(inputs, 4 * growth, 1),
            *norm_conv(4 * growth, growth, 3),
        )

    def forward(self, x):
        return self.body(x)


class Transition(nn.Module):
    def __init__(self, inputs):
        super().__init__()
        self.body = nn.Sequential(
            *norm_conv(inputs, inputs // 2, 1),
            nn.AvgPool2d(2),
        )

    def forward(self, x):
        return self.body(x)


class DenseBlock(nn.ModuleList):
    def __init__(self, inputs, growth, depth):
        super().__init__(DenseLayer(inputs + index * growth, growth) for index in range(depth))

    def forward(self, x):
        for layer in self:
            x = torch.cat([x, layer(x)], 1)
        return x


class DenseNet(nn.Module):
    def __init__(self, growth, depth, classes):
        super().__init__()
        width = 2 * growth
        self.features = nn.Sequential(nn.Conv2d(3, width, 3, padding=1, bias=False))
        for block in range(3):
            self.features.append(DenseBlock(width, growth, depth))
            width += depth * growth
            if block < 2:
                self.features.append(Transition(width))
                width //= 2
        self.features.extend([nn.BatchNorm2d(width), nn.ReLU()])
        self.head = nn.Linear(width, classes)

    def forward(self, images):
        return self.head(self.features(images).mean((2, 3)))

    def loss(self, images, labels):
        return F.cross_entropy(self(images), labels)


def build():
    return DenseNet(5, 2, 7)


def run(model):
    images = torch.randn(4, 3, 9, 14)
    return model(images), model.loss(images, torch.randint(7, [4]))
