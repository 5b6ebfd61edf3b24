"""It has no cache, and reads every token at once."""

import torch
import torch.nn.functional as F
from torch import nn


class Block(nn.Module):
    def __init__(self, width, inner, heads):
        super().__init__()
        self.heads = heads
        self.ln_1 = nn.LayerNorm(width)
        self.attn = nn.ModuleDict(dict(c_attn=nn.Linear(width, 3 * width), c_proj=nn.Linear(width, width)))
        self.ln_2 = nn.LayerNorm(width)
        self.mlp = nn.ModuleDict(dict(c_fc=nn.Linear(width, inner), c_proj=nn.Linear(inner, width)))

    def forward(self, x):
        q, k, v = self.attn.c_attn(self.ln_1(x)).unflatten(2, (3, self.heads, -1)).transpose(1, 3).unbind(2)
        mixed = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        x = x + self.attn.c_proj(mixed.transpose(1, 2).flatten(2))
        return x + self.mlp.c_proj(F.gelu(self.mlp.c_fc(self.ln_2(x)), approximate="tanh"))


class GPT2(nn.Module):
    def __init__(self, vocabulary, positions, width, inner, heads, depth):
        super().__init__()
        blocks = nn.Sequential(*(Block(width, inner, heads) for _ in range(depth)))
        self.transformer = nn.ModuleDict(
            dict(wte=nn.Embedding(vocabulary, width), wpe=nn.Embedding(positions, width), h=blocks, ln_f=nn.LayerNorm(width))
        )
        self.lm_head = nn.Linear(width, vocabulary, bias=False)
        self.lm_head.weight = self.transformer.wte.weight

    def forward(self, ids):
        body = self.transformer
        return body.ln_f(body.h(body.wte(ids) + body.wpe(torch.arange(ids.size(1)))))

    def loss(self, ids):
        return F.cross_entropy(self.lm_head(self(ids)[:, :-1]).flatten(0, 1), ids[:, 1:].flatten())


def build():
    return GPT2(13, 11, 24, 10, 4, 2)


def run(model):
    ids = torch.randint(13, (5, 9))
    return model(ids)[:, 2:], model.loss(ids)
