import torch
import torch.nn.functional as F
from torch import nn


class Vit(nn.Module):
    def __init__(self, patch, grid, width, heads, inner, classes, depth):
        super().__init__()
        self.token = nn.Parameter(torch.zeros(1, 1, width))
        self.positions = nn.Parameter(torch.randn(1, width, grid, grid) * 0.02)
        self.embed = nn.Conv2d(3, width, patch, patch)
        options = {"dropout": 0, "activation": "gelu", "norm_first": True, "batch_first": True}
        self.blocks = nn.ModuleList(nn.TransformerEncoderLayer(width, heads, inner, **options) for _ in range(depth))
        self.norm = nn.LayerNorm(width)
        self.head = nn.Linear(width, classes)

    def forward(self, images):
        patches = self.embed(images)
        positions = F.interpolate(self.positions, patches.shape[2:], mode="bilinear")
        tokens = (patches + positions).flatten(2).mT
        x = torch.cat([self.token.expand(images.size(0), -1, -1), tokens], 1)
        for block in self.blocks:
            x = block(x)
        return self.head(self.norm(x[:, 0]))

    def loss(self, images, labels):
        return F.cross_entropy(self(images), labels)


def build():
    return Vit(4, 11, 14, 7, 10, 9, 2)


def run(model):
    images = torch.randn(5, 3, 8, 24)
    return model(images), model.loss(images, torch.randint(9, (5,)))
