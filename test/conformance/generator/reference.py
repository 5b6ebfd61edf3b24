"""The names that a case's Python can use: the libraries, and the places where shapewise departs from PyTorch."""

import math
import re

import einops
import mpmath
import numpy as np
import torch
import torch.nn.functional as F
from torch import optim

# So that TypeScript's words read as Python.
Infinity, null, undefined = math.inf, None, None


def squeeze(tensor, axis):
    if tensor.shape[axis] != 1:
        raise ValueError("only a size-1 axis can be squeezed, as in NumPy and TensorFlow")
    return tensor.squeeze(axis)


def numpy_index(tensor, index):
    """Indexes as NumPy does, because PyTorch has no negative step."""
    positions = np.arange(tensor.numel()).reshape(tensor.shape)[index]
    return tensor.reshape(-1)[torch.as_tensor(np.array(positions))]


def promoted(operation, left, right):
    """Applies `operation` with rank-0 tensors promoting like any other."""
    dtype = torch.promote_types(left.dtype, right.dtype)
    return getattr(torch, operation)(left.to(dtype), right.to(dtype))


def after(tensor, change):
    """A copy of `tensor`, once `change` has written to it."""
    copy = tensor.clone()
    change(copy)
    return copy


def same_shape(target, prediction):
    if target.shape != prediction.shape:
        raise ValueError("a loss does not broadcast its target")
    return target


def not_empty(result):
    if result.numel() == 0:
        raise ValueError("PyTorch refuses an empty transposed convolution, but for a grouped one that oneDNN takes")
    return result


def printed(tensor):
    """PyTorch's text up to its last element, with JavaScript's booleans."""
    return re.sub(r"(,\s+(dtype|size)=.*)?\)$", "", str(tensor.detach()), flags=re.S).lower()


def stepped(optimizer, parameter, gradients, **options):
    """A copy of `parameter` after one step for each gradient, the nth of them divided by n squared."""
    parameter = parameter.detach().clone().requires_grad_()
    running = optimizer([parameter], **options)
    for step, gradient in enumerate(gradients, 1):
        parameter.grad = gradient / step**2
        running.step()
    return parameter.detach()


def precisely(name, tensor, order):
    """A special function or a derivative of it, from mpmath at 50 digits: PyTorch loses some in the tails."""
    mpmath.mp.dps = 50
    gamma = {"lgamma": order - 1, "digamma": order}.get(name, -1)
    functions = {"lgamma": lambda x: mpmath.loggamma(x).real, "logit": lambda x: mpmath.log(x / (1 - x))}
    functions |= {"sinc": mpmath.sincpi, "erfc": mpmath.erfc, "erfinv": mpmath.erfinv}

    def value(x):
        return mpmath.psi(gamma, x) if gamma >= 0 else mpmath.diff(functions[name], x, order)

    return torch.tensor([float(value(mpmath.mpf(x))) for x in tensor.tolist()], dtype=torch.float64)
