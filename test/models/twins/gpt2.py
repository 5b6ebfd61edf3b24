"""`run` reads every token at once, which checks the TypeScript model's steps through its cache."""

from types import SimpleNamespace

import torch
import torch.nn.functional as F
from torch import nn


class Block(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.heads = config.heads
        self.ln_1 = nn.LayerNorm(config.width, eps=config.eps)
        self.attn = nn.ModuleDict(
            dict(c_attn=nn.Linear(config.width, 3 * config.width, bias=config.has_bias), c_proj=nn.Linear(config.width, config.width))
        )
        self.ln_2 = nn.LayerNorm(config.width, eps=config.eps)
        self.mlp = nn.ModuleDict(dict(c_fc=nn.Linear(config.width, config.inner), c_proj=nn.Linear(config.inner, config.width)))

    def forward(self, x, past, mask):
        q, k, v = self.attn.c_attn(self.ln_1(x)).unflatten(2, (3, self.heads, -1)).transpose(1, 3).unbind(2)
        k, v = torch.cat([past[0], k], 2), torch.cat([past[1], v], 2)
        mixed = F.scaled_dot_product_attention(q, k, v, mask)
        x = x + self.attn.c_proj(mixed.transpose(1, 2).flatten(2))
        return x + self.mlp.c_proj(F.gelu(self.mlp.c_fc(self.ln_2(x)), approximate="tanh")), (k, v)


class GPT2(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.config = config
        self.transformer = nn.ModuleDict(
            dict(
                wte=nn.Embedding(config.vocabulary, config.width),
                wpe=nn.Embedding(config.positions, config.width),
                h=nn.ModuleList(Block(config) for _ in range(config.depth)),
                ln_f=nn.LayerNorm(config.width, eps=config.eps),
            )
        )
        self.lm_head = nn.Linear(config.width, config.vocabulary, bias=False)
        if config.is_tied:
            self.lm_head.weight = self.transformer.wte.weight

    def empty_cache(self, batch):
        none = torch.zeros(batch, self.config.heads, 0, self.config.width // self.config.heads)
        return [(none, none)] * self.config.depth

    def forward(self, ids, past):
        body, start = self.transformer, past[0][0].size(2)
        places = torch.arange(ids.size(1)) + start
        mask = torch.arange(start + ids.size(1)) <= places[:, None]
        x, cache = body.wte(ids) + body.wpe(places), []
        for block, memory in zip(body.h, past, strict=True):
            x, memory = block(x, memory, mask)
            cache.append(memory)
        return body.ln_f(x), cache

    def loss(self, ids):
        hidden, _ = self(ids, self.empty_cache(len(ids)))
        return F.cross_entropy(self.lm_head(hidden[:, :-1]).flatten(0, 1), ids[:, 1:].flatten())


def build():
    return GPT2(SimpleNamespace(vocabulary=13, positions=11, width=24, inner=10, heads=4, depth=2, eps=1e-5, has_bias=True, is_tied=True))


def run(model):
    ids = torch.randint(13, (5, 9))
    return model(ids, model.empty_cache(5))[0][:, 2:], model.loss(ids)
