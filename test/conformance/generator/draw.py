"""Random shapes and arguments. About one in five is wrong on purpose."""

import math
import random


class Stream(random.Random):
    turn = 0  # counts the cases drawn, for `each`

    def each(self, options):
        """Like `choice`, but takes the options in turn, so that none is left out."""
        return options[self.turn % len(options)]


rng = Stream()


def wrong():
    return rng.random() < 0.2


def size():
    return rng.choice([1, 1, 2, 2, 3, 3, 4, 5])


def shape(min_rank=1, max_rank=4):
    return [size() for _ in range(rng.randint(min_rank, max_rank))]


def plump_shape(min_rank, max_rank):
    """A shape with no size under 2."""
    return [length + 1 for length in shape(min_rank, max_rank)]


def large_shape(min_rank, max_rank):
    """Sizes as real models have them."""
    sizes = [3, 8, 12, 32, 64, 100, 224, 768, 1000, 1024, 3072, 4096, 50257]
    while True:
        drawn = [rng.choice(sizes) for _ in range(rng.randint(min_rank, max_rank))]
        if math.prod(drawn) <= 2**44:
            return drawn


def spoil(sizes):
    """The sizes, sometimes with one of them too large."""
    sizes = list(sizes)
    if sizes and wrong():
        sizes[rng.randrange(len(sizes))] += rng.randint(1, 2)
    return sizes


def hollow(sizes):
    """The sizes with one of them 0."""
    sizes = list(sizes)
    sizes[rng.randrange(len(sizes))] = 0
    return sizes


def partner(sizes):
    """A shape that usually broadcasts to `sizes`."""
    tail = sizes[rng.randint(0, len(sizes)) :]
    return spoil([1 if rng.random() < 0.3 else length for length in tail])


def axis(sizes, new_axes=0):
    """An axis, often negative and sometimes out of range."""
    rank = len(sizes) + new_axes
    return rng.choice([rank, -rank - 1]) if rng.random() < 0.12 else rng.randrange(-rank, rank)


def axis_order(rank):
    order = rng.sample(range(rank), rank)
    if wrong():
        order = rng.choice([order[:-1], order + [rank], [order[-1]] + order[1:]])
    return [position - rank if rng.random() < 0.2 else position for position in order]


def prime_factors(number):
    factor = 2
    while number > 1:
        if number % factor:
            factor += 1
        else:
            yield factor
            number //= factor


def regroup(sizes):
    """A target for reshape: the same factors dealt out anew, with up to two placeholders."""
    target = [1] * rng.randint(1, 4)
    for length in sizes:
        for factor in prime_factors(length):
            target[rng.randrange(len(target))] *= factor
    target = spoil(target)
    for _ in range(rng.choice([0, 0, 1, 1, 1, 1, 2])):
        target[rng.randrange(len(target))] = -1
    return target


def keepdim():
    """The end of a reduction's arguments."""
    return rng.choice(["", ", { keepdim: true }"])
