"""It has no cache, and reads every token at once."""

import math

import torch
import torch.nn.functional as F
from torch import nn


def rotary_frequencies(head_width, theta, factor, low, high, context):
    plain = theta ** (-torch.arange(0, head_width, 2) / head_width)
    turns = plain * context / (2 * math.pi)
    return torch.lerp(plain / factor, plain, ((turns - low) / (high - low)).clamp(0, 1))


def rotate(x, angles):
    turned = torch.complex(*x.chunk(2, -1)) * torch.polar(torch.ones_like(angles), angles)
    return torch.cat([turned.real, turned.imag], -1)


class Block(nn.Module):
    def __init__(self, width, inner, heads, key_heads, head_width):
        super().__init__()
        self.head_width = head_width
        self.input_layernorm = nn.RMSNorm(width, eps=1e-6)
        self.self_attn = nn.ModuleDict(
            dict(
                q_proj=nn.Linear(width, heads * head_width),
                k_proj=nn.Linear(width, key_heads * head_width),
                v_proj=nn.Linear(width, key_heads * head_width),
                o_proj=nn.Linear(heads * head_width, width, bias=False),
            )
        )
        self.post_attention_layernorm = nn.RMSNorm(width, eps=1e-6)
        self.mlp = nn.ModuleDict(
            dict(
                gate_proj=nn.Linear(width, inner, bias=False),
                up_proj=nn.Linear(width, inner, bias=False),
                down_proj=nn.Linear(inner, width, bias=False),
            )
        )

    def forward(self, x, angles):
        *projections, merge = self.self_attn.values()
        q, k, v = (layer(self.input_layernorm(x)).unflatten(2, (-1, self.head_width)).transpose(1, 2) for layer in projections)
        mixed = F.scaled_dot_product_attention(rotate(q, angles), rotate(k, angles), v, is_causal=True, enable_gqa=True)
        x = x + merge(mixed.transpose(1, 2).flatten(2))
        normed = self.post_attention_layernorm(x)
        return x + self.mlp.down_proj(F.silu(self.mlp.gate_proj(normed)) * self.mlp.up_proj(normed))


class Llama(nn.Module):
    def __init__(self, vocabulary, width, inner, heads, key_heads, head_width, depth):
        super().__init__()
        blocks = nn.ModuleList(Block(width, inner, heads, key_heads, head_width) for _ in range(depth))
        self.model = nn.ModuleDict(dict(embed_tokens=nn.Embedding(vocabulary, width), layers=blocks, norm=nn.RMSNorm(width, eps=1e-6)))
        self.lm_head = nn.Linear(width, vocabulary, bias=False)
        self.frequencies = rotary_frequencies(head_width, 100, 8, 1, 4, 32)

    def forward(self, ids):
        angles = torch.arange(ids.size(1))[:, None] * self.frequencies
        x = self.model.embed_tokens(ids)
        for block in self.model.layers:
            x = block(x, angles)
        return self.model.norm(x)

    def loss(self, ids):
        return F.cross_entropy(self.lm_head(self(ids)[:, :-1]).flatten(0, 1), ids[:, 1:].flatten())


def build():
    return Llama(13, 14, 10, 12, 3, 16, 2)


def run(model):
    ids = torch.randint(13, (5, 11))
    return model(ids)[:, 4:], model.loss(ids)
