import torch
import torch.nn.functional as F
from torch import nn


class Dlrm(nn.Module):
    def __init__(self, measures, fields, categories, width, inner):
        super().__init__()
        self.fields, self.categories = fields, categories
        self.tables = nn.EmbeddingBag(fields * categories, width, mode="sum")
        self.bottom = nn.Sequential(nn.Linear(measures, inner), nn.ReLU(), nn.Linear(inner, width), nn.ReLU())
        self.top = nn.Sequential(nn.Linear(width + (fields + 1) ** 2, inner), nn.ReLU(), nn.Linear(inner, 1))

    def forward(self, measures, ids):
        rows = ids + torch.arange(self.fields)[:, None] * self.categories
        sparse = self.tables(rows.flatten(0, 1)).unflatten(0, (-1, self.fields))
        dense = self.bottom(measures)
        vectors = torch.cat([dense[:, None], sparse], 1)
        pairs = (vectors @ vectors.mT).tril(-1)
        return self.top(torch.cat([dense, pairs.flatten(1)], 1)).squeeze(1).sigmoid()

    def loss(self, measures, ids, clicks):
        return F.binary_cross_entropy(self(measures, ids), clicks)


def build():
    return Dlrm(9, 4, 11, 6, 10)


def run(model):
    measures, ids = torch.randn(7, 9), torch.randint(11, (7, 4, 3))
    return model(measures, ids), model.loss(measures, ids, torch.rand(7).round())
