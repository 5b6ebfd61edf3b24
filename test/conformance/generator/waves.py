"""Large cases take little room: their inputs come from a formula, and their results are kept as digests.

../waves.ts has the same formulas.
"""

import math

import torch

FORMULAS = {
    "plain": lambda values, _: values,
    "signed": lambda values, _: 2 * values,
    "positive": lambda values, _: 0.5 + 0.45 * values,
    "coarse": lambda values, _: (2 * values).round(),
    "huge": lambda values, _: 200 * values,
    "mask": lambda values, _: values > -0.3,
    "indices": lambda values, below: ((values + 1) / 2 * below).long(),
}


def wave(shape, phase):
    index = torch.arange(math.prod(shape), dtype=torch.float64)
    return torch.sin(index * index % 1009 + 0.37 * index + phase).reshape(shape)


def make(spec, position):
    return FORMULAS[spec.wave](wave(spec.shape, position), spec.below)


def digest(tensor):
    """A few elements, and a mean with uneven weights that any other element would disturb."""
    flat = tensor.detach().flatten().double()
    picks = flat[:: len(flat) // 5 + 1].tolist()
    mixed = (flat * wave(flat.shape, 0.5)).sum().item() / math.sqrt(len(flat) or 1)
    return [float(f"{value:.11g}") for value in [*picks, mixed]]


def add_digests(record, case, inputs, result):
    record["expect"]["digest"] = digest(result)
    if result.requires_grad:
        result.backward(wave(result.shape, 0.25))
    for name, tensor in inputs.items():
        spec = case.inputs[name]
        record["inputs"][name] |= {"wave": spec.wave} | ({"below": spec.below} if spec.below else {})
        if tensor.requires_grad:
            record.setdefault("grads", {})[name] = digest(tensor.grad)
        else:  # Batch norm changes some.
            record.setdefault("after", {})[name] = digest(tensor)
    return record
