import torch
import torch.nn.functional as F
from torch import nn


class MixtureOfExperts(nn.Module):
    def __init__(self, width, inner, experts, active, capacity):
        super().__init__()
        self.experts, self.active, self.capacity = experts, active, capacity
        self.up = nn.Parameter(torch.randn(experts, width, inner) / width**0.5)
        self.down = nn.Parameter(torch.randn(experts, inner, width) / inner**0.5)
        self.router = nn.Linear(width, experts, bias=False)

    def forward(self, x):
        tokens = x.flatten(0, 1)
        scores = self.router(tokens)
        chosen = scores.topk(self.active, 1)
        gates = torch.zeros_like(scores).scatter(1, chosen.indices, chosen.values.softmax(1))

        admitted = gates.T.topk(min(self.capacity, tokens.size(0)), 1)
        answers = F.gelu(tokens[admitted.indices] @ self.up) @ self.down
        weighted = answers * admitted.values[..., None]
        output = torch.zeros_like(tokens).index_add(0, admitted.indices.flatten(), weighted.flatten(0, 1))

        load = (gates > 0).float().mean(0)
        return output.reshape_as(x), load @ scores.softmax(1).mean(0) * self.experts


def build():
    return MixtureOfExperts(6, 10, 5, 2, 8)


def run(model):
    output, imbalance = model(torch.randn(3, 7, 6))
    return output, output.square().mean() + imbalance
