import torch
from einops import rearrange
from torch import nn


class WindowAttention(nn.Module):
    def __init__(self, window, width, heads, shift):
        super().__init__()
        self.window, self.heads, self.shift = window, heads, shift
        self.bias = nn.Parameter(torch.zeros(heads, 2 * window - 1, 2 * window - 1))
        self.project = nn.Linear(width, 3 * width)
        self.merge = nn.Linear(width, width)

    def forward(self, x):
        m, shift, (_, height, width, _) = self.window, self.shift, x.shape
        projected = self.project(x.roll((-shift, -shift), (1, 2)))
        pattern = "b (h m) (w n) (three heads d) -> three b (h w) heads (m n) d"
        query, key, value = rearrange(projected, pattern, m=m, n=m, three=3, heads=self.heads)

        rows, columns = torch.cartesian_prod(torch.arange(m), torch.arange(m)).T
        bias = self.bias[:, rows[:, None] - rows + m - 1, columns[:, None] - columns + m - 1]

        # Two cells may meet if they were less than a window apart before the shift.
        places = torch.cartesian_prod(torch.arange(height), torch.arange(width)).view(height, width, 2)
        places = rearrange(places.roll((-shift, -shift), (0, 1)), "(h m) (w n) c -> (h w) 1 (m n) 1 c", m=m, n=m)
        is_far = (places - places.transpose(2, 3)).abs().amax(-1) >= m
        scores = (query @ key.mT / query.size(-1) ** 0.5 + bias).masked_fill(is_far, -torch.inf)

        mixed = scores.softmax(-1) @ value
        grid = rearrange(mixed, "b (h w) heads (m n) d -> b (h m) (w n) (heads d)", m=m, h=height // m)
        return self.merge(grid).roll((shift, shift), (1, 2))


class Block(nn.Module):
    def __init__(self, window, width, heads, shift):
        super().__init__()
        self.attend = nn.Sequential(nn.LayerNorm(width), WindowAttention(window, width, heads, shift))
        self.feed = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))

    def forward(self, x):
        x = x + self.attend(x)
        return x + self.feed(x)


class SwinStage(nn.Module):
    def __init__(self, window, width, heads, depth):
        super().__init__()
        self.blocks = nn.ModuleList(Block(window, width, heads, index % 2 * (window // 2)) for index in range(depth))
        self.shrink = nn.Sequential(nn.LayerNorm(4 * width), nn.Linear(4 * width, 2 * width, bias=False))

    def forward(self, x):
        for block in self.blocks:
            x = block(x)
        return self.shrink(torch.cat([x[:, i::2, j::2] for j in (0, 1) for i in (0, 1)], -1))


def build():
    return SwinStage(3, 35, 5, 2)


def run(model):
    merged = model(torch.randn(2, 6, 12, 35))
    return merged.mean(3), merged.square().mean()
