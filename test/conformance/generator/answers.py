"""Runs a case in PyTorch and writes down what it gives."""

import math

import einops
import numpy as np
import torch

import reference
import waves
from draw import rng
from family import B, T

SPECIAL_VALUES = [math.nan, math.inf, -math.inf, -math.inf, 0.0, 0.5, 2.5, -1.5, 1e30, -200.0, 100.0]
SYMBOLS = {B: "B", T: "T"}
REFUSALS = (RuntimeError, IndexError, ValueError, einops.EinopsError)


def draw_elements(spec, count):
    if spec.values is not None:
        return spec.values
    if spec.special:
        return [rng.choice(SPECIAL_VALUES) for _ in range(count)]
    if spec.tied:
        return [rng.choice([-1, 0, 1, 1, 2]) for _ in range(count)]
    if spec.below is not None:
        return [rng.randrange(spec.below) for _ in range(count)]
    if spec.dtype == "bool":
        return [rng.random() < 0.5 for _ in range(count)]
    if "int" in spec.dtype:
        lowest = 1 if spec.positive else 0 if spec.dtype == "uint8" else -9
        return [rng.randint(lowest, 9) for _ in range(count)]
    # Exact in float32, never 0, and with no ties.
    values = [(2 * step - 2047) / 1024 for step in rng.sample(range(2048), count)]
    return [abs(value) + 0.25 for value in values] if spec.positive else values


def make_input(spec, kind, position):
    dtype = getattr(torch, spec.dtype)
    if kind == "digest":
        tensor = waves.make(spec, position)
    elif kind == "values":
        tensor = torch.tensor(draw_elements(spec, math.prod(spec.shape)), dtype=dtype).reshape(spec.shape)
    else:
        return torch.empty(spec.shape, dtype=dtype, device="meta")
    return tensor.requires_grad_(tensor.is_floating_point() and not spec.special and not spec.constant)


def json_number(value, dtype):
    """The shortest text that gives the value back, as a string where JSON has no such number."""
    if not dtype.is_floating_point:
        return int(value) if abs(value) < 2**53 else str(value)
    spelt = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity", "-0.0": "-0"}
    return spelt.get(str(value)) or (float(str(np.float32(value))) if dtype == torch.float32 else value)


def elements(tensor):
    return [json_number(value, tensor.dtype) for value in tensor.detach().reshape(-1).tolist()]


def describe(tensor, kind):
    shape = [SYMBOLS.get(size, size) if kind == "generic" else size for size in tensor.shape]
    description = {"shape": shape, "dtype": str(tensor.dtype).removeprefix("torch.")}
    return description | {"data": elements(tensor)} if kind == "values" else description


def gradients(result, inputs, wanted):
    """The gradients of sum(result * [cos 0, cos 1, …]), with the cosines rounded to float32."""
    weights = torch.arange(result.numel()).double().cos().float().to(result.dtype).reshape(result.shape)
    try:
        result.backward(weights)
    except RuntimeError:  # PyTorch has no rule for it, or overwrote a value that its rule needs.
        return {}
    found = {name: tensor.grad for name, tensor in inputs.items() if tensor.grad is not None}
    if wanted == "if finite" and not all(tensor.isfinite().all() for tensor in [result, *found.values()]):
        return {}
    if not found or (wanted == "unless NaN" and result.isnan().any()):
        return {}
    return {"grads": {name: elements(grad) for name, grad in found.items()}}


def answer(family, case):
    inputs = {name: make_input(spec, family.kind, at) for at, (name, spec) in enumerate(case.inputs.items())}
    record = {"inputs": {name: describe(tensor, family.kind) for name, tensor in inputs.items()}}
    if case.seed is not None:
        torch.manual_seed(case.seed)
        record["seed"] = case.seed
    try:
        # The text that is recorded is the very text that runs, so the two cannot drift apart.
        result = eval(case.py, vars(reference) | inputs | {"B": B, "T": T})
    except REFUSALS:
        return record | {"error": True}
    if isinstance(result, str):
        return record | {"text": result}
    if isinstance(result, tuple):
        result, indices = result
        record["indices"] = describe(indices, family.kind)
    record["expect"] = describe(result, family.kind)
    if family.kind == "digest":
        return waves.add_digests(record, case, inputs, result)
    if case.seed is not None:
        record["next"] = torch.randint(10**6, ()).item()
    if not family.exact:
        record["inexact"] = True
    return record | gradients(result, inputs, case.gradients) if result.requires_grad else record
