import torch
import torch.nn.functional as F
from torch import nn


class Block(nn.Module):
    def __init__(self, width, heads, inner):
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.merge = (nn.Linear(width, width) for _ in range(4))
        self.attentionNorm = nn.LayerNorm(width, eps=1e-12)
        self.up = nn.Linear(width, inner)
        self.down = nn.Linear(inner, width)
        self.outputNorm = nn.LayerNorm(width, eps=1e-12)

    def forward(self, x, is_token):
        q, k, v = (layer(x).unflatten(2, (self.heads, -1)).transpose(1, 2) for layer in (self.query, self.key, self.value))
        mixed = F.scaled_dot_product_attention(q, k, v, attn_mask=is_token[:, None, None])
        x = self.attentionNorm(x + self.merge(mixed.transpose(1, 2).flatten(2)))
        return self.outputNorm(x + self.down(F.gelu(self.up(x))))


class Bert(nn.Module):
    def __init__(self, vocabulary, positions, width, heads, inner, depth):
        super().__init__()
        self.tokens = nn.Embedding(vocabulary, width)
        self.positions = nn.Embedding(positions, width)
        self.segments = nn.Embedding(2, width)
        self.norm = nn.LayerNorm(width, eps=1e-12)
        self.blocks = nn.ModuleList(Block(width, heads, inner) for _ in range(depth))
        self.transform = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width, eps=1e-12))
        self.pooler = nn.Linear(width, width)
        self.follows = nn.Linear(width, 2)

    def forward(self, ids, segments):
        x = self.norm(self.tokens(ids) + self.positions(torch.arange(ids.size(1))) + self.segments(segments))
        for block in self.blocks:
            x = block(x, ids != 0)
        return x

    def loss(self, hidden, hidden_ids, is_next):
        words = self.transform(hidden) @ self.tokens.weight.T
        order = self.follows(self.pooler(hidden[:, 0]).tanh())
        return F.cross_entropy(words.flatten(0, 1), hidden_ids.flatten()) + F.cross_entropy(order, is_next)


def build():
    return Bert(9, 11, 24, 4, 10, 2)


def run(model):
    ids = torch.randint(9, (3, 7))
    output = model(ids, torch.randint(2, (3, 7)))
    return output, model.loss(output, ids.masked_fill(torch.rand(3, 7) < 0.6, -100), torch.randint(2, (3,)))
