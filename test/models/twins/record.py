"""Records what the PyTorch twins do, for test/models/twins.test.ts. Each has a build() and a run(model).

python test/models/twins/record.py [NAME ...]
"""

import importlib
import json
import sys
from pathlib import Path

import torch

sys.dont_write_bytecode = True
HERE = Path(__file__).parent


def rounded(values):
    return [float(f"{value:.7g}") for value in values]


def plain(tensor):
    return {"shape": list(tensor.shape), "values": rounded(tensor.flatten().tolist())}


def record(twin):
    model = twin.build()
    torch.manual_seed(0)
    with torch.no_grad():
        for weight in model.parameters():
            weight.uniform_(-0.5, 0.5)

    torch.manual_seed(1)
    output, loss = twin.run(model)
    loss.backward()
    # One number stands for each gradient: its product with random values.
    torch.manual_seed(2)
    gradients = [(weight.grad * (torch.rand(weight.shape) - 0.5)).sum().item() for weight in model.parameters()]

    torch.optim.SGD(model.parameters(), lr=0.01).step()
    torch.manual_seed(1)
    return {
        "shapes": {name: list(weight.shape) for name, weight in model.named_parameters()},
        "output": plain(output),
        "loss": plain(loss),
        "gradients": rounded(gradients),
        "trained": plain(twin.run(model.eval())[0]),
    }


for name in sys.argv[1:] or [case.stem for case in (HERE.parent / "cases").iterdir()]:
    recorded = json.dumps(record(importlib.import_module(name)), separators=(",", ":"))
    (HERE.parent / "recorded" / f"{name}.json").write_text(recorded + "\n")
