"""PyTorch's side of ../networks.mjs. Each function gives the operation to time."""

import torch
import torch.nn.functional as F


def linear(weights, name, x):
    return F.linear(x, weights[f"{name}.weight"], weights.get(f"{name}.bias"))


def training_step(weights, settings, images):
    optimizer = torch.optim.Adam([weight.requires_grad_() for weight in weights.values()], lr=settings["lr"])
    labels = torch.tensor(settings["labels"])

    def step(images):
        optimizer.zero_grad()
        loss = F.cross_entropy(linear(weights, "2", linear(weights, "0", images).relu()), labels)
        loss.backward()
        optimizer.step()
        return loss

    for _ in range(settings["untimedSteps"]):
        step(images)
    return step


def gpt_forward(weights, settings):
    ids = torch.tensor([settings["tokens"]])

    def norm(name, x):
        return F.layer_norm(x, x.shape[-1:], weights[f"{name}.weight"], weights[f"{name}.bias"])

    def attend(name, x):
        parts = [linear(weights, f"{name}.{part}", x) for part in ["query", "key", "value"]]
        heads = [part.unflatten(2, (settings["heads"], -1)).transpose(1, 2) for part in parts]
        attended = F.scaled_dot_product_attention(*heads, is_causal=True)
        return linear(weights, f"{name}.output", attended.transpose(1, 2).flatten(2))

    def forward():
        x = F.embedding(ids, weights["tokens.weight"]) + weights["positions.weight"]
        for block in settings["blocks"]:
            x = x + attend(f"{block}.attention", norm(f"{block}.attentionNorm", x))
            expanded = linear(weights, f"{block}.feedForward.expand", norm(f"{block}.feedForwardNorm", x))
            x = x + linear(weights, f"{block}.feedForward.project", F.gelu(expanded, approximate="tanh"))
        return linear(weights, "head", norm("norm", x))

    return forward


NETWORKS = {"trainingStep": training_step, "gptForward": gpt_forward}
