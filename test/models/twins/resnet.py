import torch
import torch.nn.functional as F
from torch import nn


def conv_norm(inputs, outputs, kernel, stride):
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False), nn.BatchNorm2d(outputs))


class Block(nn.Module):
    def __init__(self, inputs, outputs, stride):
        super().__init__()
        self.body = nn.Sequential(conv_norm(inputs, outputs, 3, stride), nn.ReLU(), conv_norm(outputs, outputs, 3, 1))
        self.shortcut = nn.Identity() if stride == 1 else conv_norm(inputs, outputs, 1, stride)

    def forward(self, x):
        return F.relu(self.body(x) + self.shortcut(x))


def blocks(width, count):
    return [Block(width, width, 1) for _ in range(count)]


class ResNet(nn.Module):
    def __init__(self, width, classes, depths):
        super().__init__()
        self.features = nn.Sequential(conv_norm(3, width, 7, 2), nn.ReLU(), nn.MaxPool2d(3, 2, 1), *blocks(width, depths[0]))
        for depth in depths[1:]:
            self.features.append(nn.Sequential(Block(width, 2 * width, 2), *blocks(2 * width, depth - 1)))
            width *= 2
        self.head = nn.Linear(width, classes)

    def forward(self, images):
        return self.head(self.features(images).mean((2, 3)))

    def loss(self, images, labels):
        return F.cross_entropy(self(images), labels)


def build():
    return ResNet(2, 7, [1, 2, 2, 2])


def run(model):
    images = torch.randn(5, 3, 45, 70)
    return model(images), model.loss(images, torch.randint(7, [5]))
