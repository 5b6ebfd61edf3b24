import torch
import torch.nn.functional as F
from torch import nn


class Vit(nn.Module):
    def __init__(self, patch, width, heads, inner, classes, depth, image_height, image_width):
        super().__init__()
        self.patch = patch
        self.token = nn.Parameter(torch.zeros(1, 1, width))
        self.positions = nn.Parameter(torch.randn((image_height // patch) * (image_width // patch) + 1, width) * 0.02)
        self.embed = nn.Linear(3 * patch * patch, width)
        options = {"dropout": 0, "activation": "gelu", "norm_first": True, "batch_first": True}
        self.blocks = nn.ModuleList(nn.TransformerEncoderLayer(width, heads, inner, **options) for _ in range(depth))
        self.norm = nn.LayerNorm(width)
        self.head = nn.Linear(width, classes)

    def forward(self, images):
        patches = F.unfold(images, self.patch, stride=self.patch).mT
        x = torch.cat([self.token.expand(images.size(0), -1, -1), self.embed(patches)], 1) + self.positions
        for block in self.blocks:
            x = block(x)
        return self.head(self.norm(x[:, 0]))

    def loss(self, images, labels):
        return F.cross_entropy(self(images), labels)


def build():
    return Vit(4, 14, 2, 10, 9, 2, 8, 24)


def run(model):
    images = torch.randn(5, 3, 8, 24)
    return model(images), model.loss(images, torch.randint(9, (5,)))
