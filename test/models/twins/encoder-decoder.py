import torch
import torch.nn.functional as F
from torch import nn


def sinusoids(length, width):
    angles = torch.arange(length)[:, None] / 10_000 ** (torch.arange(0, width, 2) / width)
    table = torch.empty(length, width)
    table[:, 0::2], table[:, 1::2] = angles.sin(), angles.cos()
    return table


class Translator(nn.Module):
    def __init__(self, vocabulary, width, heads, inner, depth):
        super().__init__()
        options = {"dim_feedforward": inner, "dropout": 0, "batch_first": True}
        self.tokens = nn.Embedding(vocabulary, width)
        self.encoder = nn.ModuleList(nn.TransformerEncoderLayer(width, heads, **options) for _ in range(depth))
        self.decoder = nn.ModuleList(nn.TransformerDecoderLayer(width, heads, **options) for _ in range(depth))

    def embed(self, ids):
        width = self.tokens.embedding_dim
        return self.tokens(ids) * width**0.5 + sinusoids(ids.size(1), width)

    def forward(self, source, target):
        memory = self.embed(source)
        for layer in self.encoder:
            memory = layer(memory, src_key_padding_mask=source == 0)
        x, future = self.embed(target), nn.Transformer.generate_square_subsequent_mask(target.size(1))
        for layer in self.decoder:
            x = layer(x, memory, tgt_mask=future, memory_key_padding_mask=source == 0)
        return x @ self.tokens.weight.T

    def loss(self, source, target):
        logits = self(source, target[:, :-1])
        return F.cross_entropy(logits.flatten(0, 1), target[:, 1:].flatten(), ignore_index=0, label_smoothing=0.1)


def build():
    return Translator(9, 16, 2, 10, 2)


def run(model):
    source, target = torch.randint(9, (3, 7)), torch.randint(9, (3, 5))
    return model(source, target), model.loss(source, target)
