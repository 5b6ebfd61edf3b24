"""`run` reads every token at once, which checks the TypeScript model's steps through its cache."""

import math
from types import SimpleNamespace

import torch
import torch.nn.functional as F
from torch import nn


def rotary_frequencies(config):
    plain = config.theta ** (-torch.arange(0, config.head_width, 2) / config.head_width)
    if config.stretch is None:
        return plain
    factor, low, high, context = config.stretch
    turns = plain * context / (2 * math.pi)
    return torch.lerp(plain / factor, plain, ((turns - low) / (high - low)).clamp(0, 1))


def rotate(x, angles):
    turned = torch.complex(*x.chunk(2, -1)) * torch.polar(torch.ones_like(angles), angles)
    return torch.cat([turned.real, turned.imag], -1)


class Block(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.head_width = config.head_width
        self.input_layernorm = nn.RMSNorm(config.width, eps=config.eps)
        self.self_attn = nn.ModuleDict(
            dict(
                q_proj=nn.Linear(config.width, config.heads * config.head_width, bias=config.query_bias),
                k_proj=nn.Linear(config.width, config.key_heads * config.head_width, bias=config.query_bias),
                v_proj=nn.Linear(config.width, config.key_heads * config.head_width, bias=config.query_bias),
                o_proj=nn.Linear(config.heads * config.head_width, config.width, bias=config.output_bias),
            )
        )
        self.post_attention_layernorm = nn.RMSNorm(config.width, eps=config.eps)
        self.mlp = nn.ModuleDict(
            dict(
                gate_proj=nn.Linear(config.width, config.inner, bias=config.mlp_bias),
                up_proj=nn.Linear(config.width, config.inner, bias=config.mlp_bias),
                down_proj=nn.Linear(config.inner, config.width, bias=config.mlp_bias),
            )
        )

    def forward(self, x, past, angles, mask):
        *projections, merge = self.self_attn.values()
        q, k, v = (layer(self.input_layernorm(x)).unflatten(2, (-1, self.head_width)).transpose(1, 2) for layer in projections)
        k, v = torch.cat([past[0], rotate(k, angles)], 2), torch.cat([past[1], v], 2)
        mixed = F.scaled_dot_product_attention(rotate(q, angles), k, v, mask, enable_gqa=True)
        x = x + merge(mixed.transpose(1, 2).flatten(2))
        normed = self.post_attention_layernorm(x)
        return x + self.mlp.down_proj(F.silu(self.mlp.gate_proj(normed)) * self.mlp.up_proj(normed)), (k, v)


class Llama(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.config = config
        self.model = nn.ModuleDict(
            dict(
                embed_tokens=nn.Embedding(config.vocabulary, config.width),
                layers=nn.ModuleList(Block(config) for _ in range(config.depth)),
                norm=nn.RMSNorm(config.width, eps=config.eps),
            )
        )
        self.lm_head = nn.Linear(config.width, config.vocabulary, bias=False)
        self.frequencies = rotary_frequencies(config)
        if config.is_tied:
            self.lm_head.weight = self.model.embed_tokens.weight

    def empty_cache(self, batch):
        none = torch.zeros(batch, self.config.key_heads, 0, self.config.head_width)
        return [(none, none)] * self.config.depth

    def forward(self, ids, past):
        start = past[0][0].size(2)
        places = torch.arange(ids.size(1))[:, None] + start
        mask = torch.arange(start + ids.size(1)) <= places
        x, cache = self.model.embed_tokens(ids), []
        for block, memory in zip(self.model.layers, past, strict=True):
            x, memory = block(x, memory, places * self.frequencies, mask)
            cache.append(memory)
        return self.model.norm(x), cache

    def loss(self, ids):
        hidden, _ = self(ids, self.empty_cache(len(ids)))
        return F.cross_entropy(self.lm_head(hidden[:, :-1]).flatten(0, 1), ids[:, 1:].flatten())


def build():
    sizes = dict(vocabulary=13, width=14, inner=10, heads=12, key_heads=3, head_width=16, depth=2)
    biases = dict(query_bias=True, output_bias=False, mlp_bias=False)
    return Llama(SimpleNamespace(**sizes, **biases, eps=1e-6, theta=100, stretch=(8, 1, 4, 32), is_tied=False))


def run(model):
    ids = torch.randint(13, (5, 11))
    return model(ids, model.empty_cache(5))[0][:, 4:], model.loss(ids)
