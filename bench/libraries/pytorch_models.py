"""PyTorch's side of ../models.mjs, layer for layer as in shapewise-models.mjs."""

import torch
import torch.nn.functional as F
from torch import nn


class Block(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.query, self.key, self.value, self.output = (nn.Linear(width, width) for _ in range(4))
        self.expand, self.project = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.attention_norm, self.feed_forward_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.heads = heads

    def attend(self, x):
        parts = (layer(x).unflatten(2, (self.heads, -1)).transpose(1, 2) for layer in (self.query, self.key, self.value))
        return self.output(F.scaled_dot_product_attention(*parts, is_causal=True).transpose(1, 2).flatten(2))

    def forward(self, x):
        x = x + self.attend(self.attention_norm(x))
        return x + self.project(F.gelu(self.expand(self.feed_forward_norm(x)), approximate="tanh"))


class GPT(nn.Module):
    def __init__(self, settings, tied_head=False):
        super().__init__()
        width = settings["heads"] * settings["headWidth"]
        self.tokens = nn.Embedding(settings["vocabulary"], width)
        self.positions = nn.Embedding(settings["maxLength"], width)
        self.blocks = nn.Sequential(*(Block(width, settings["heads"]) for _ in range(settings["blocks"])))
        self.norm = nn.LayerNorm(width)
        self.head = None if tied_head else nn.Linear(width, settings["vocabulary"], bias=False)

    def forward(self, ids):
        x = self.blocks(self.tokens(ids) + self.positions(torch.arange(ids.size(1))))
        return F.linear(self.norm(x), (self.head or self.tokens).weight)


def normalized(inputs, outputs, kernel, stride):
    return [nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False), nn.BatchNorm2d(outputs)]


# Activations are in place, as in torchvision.
class Residual(nn.Module):
    def __init__(self, inputs, outputs):
        super().__init__()
        stride = outputs // inputs
        self.main = nn.Sequential(
            *normalized(inputs, outputs, 3, stride), nn.ReLU(inplace=True), *normalized(outputs, outputs, 3, 1)
        )
        self.shortcut = nn.Sequential(*(normalized(inputs, outputs, 1, stride) if stride > 1 else []))

    def forward(self, x):
        return self.main(x).add_(self.shortcut(x)).relu_()


def resnet18():
    widths = [64, 64, 64, 128, 128, 256, 256, 512, 512]
    return nn.Sequential(
        *normalized(3, 64, 7, 2),
        nn.ReLU(inplace=True),
        nn.MaxPool2d(3, 2, 1),
        *(Residual(*pair) for pair in zip(widths, widths[1:])),
        nn.AvgPool2d(7),
        nn.Flatten(),
        nn.Linear(512, 1000),
    )


def inferring(model, x):
    model.eval()
    return torch.inference_mode()(lambda: model(x))


def training(optimizer, loss_of, settings):
    def step():
        optimizer.zero_grad()
        loss = loss_of()
        loss.backward()
        optimizer.step()
        return loss

    for _ in range(settings["untimedSteps"]):
        step()
    return step


def gpt_training(settings):
    model = GPT(settings)
    ids, targets = (torch.randint(settings["vocabulary"], settings["ids"]) for _ in range(2))
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-4)
    return training(optimizer, lambda: F.cross_entropy(model(ids).flatten(0, 1), targets.flatten()), settings)


def cnn_training(settings):
    images, channels, classes = settings["images"], settings["channels"], settings["classes"]
    stages = []
    for pair in zip([images[1], *channels], channels):
        stages += [*normalized(*pair, 3, 1), nn.ReLU(inplace=True), nn.MaxPool2d(2)]
    model = nn.Sequential(*stages, nn.Flatten(), nn.Linear(channels[-1] * (images[2] >> len(channels)) ** 2, classes))
    x, targets = torch.randn(images), torch.randint(classes, [images[0]])
    optimizer = torch.optim.SGD(model.parameters(), lr=1e-3, momentum=0.9)
    return training(optimizer, lambda: F.cross_entropy(model(x), targets), settings)


MODELS = {
    "gptInference": lambda settings: inferring(GPT(settings, True), torch.randint(settings["vocabulary"], settings["ids"])),
    "resnetInference": lambda settings: inferring(resnet18(), torch.randn(settings["images"])),
    "gptTraining": gpt_training,
    "cnnTraining": cnn_training,
}
