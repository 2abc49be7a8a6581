"""What Python may do with a free size. They are not in a test module, whose `assert`s pytest would rewrite."""

import logging
import math

import numpy as np
import paddle


def enumerated(x):
    total = x[0] * 0
    for position, _ in enumerate(range(x.shape[0])):
        total = total * 0.5 + x[position]
    for position, row in enumerate(x, 2):
        total = total + row * position
    return total


def zipped(x):
    total, odd = x[0] * 0, range(1, len(x), 2)
    for row, position, count in zip(x, odd, range(7, 10)):
        total = total * 0.5 + row * position + count
    return total + len(odd)


def backwards(x):
    total = x[0] * 0
    for row in reversed(x):
        total = total * 0.5 + row
    for position in reversed(range(x.shape[0] - 1, 0, -2)):
        total = total * 0.5 + x[position]
    return total


def compared(x):
    x = x * (3.0 if x.shape == [1, 3] else 2.0)
    if tuple(x.shape) != (5, 3) and x.shape[0] not in {2, 7}:
        x = x + 1
    if any(size == 2 for size in x.shape) or all(size > 2 for size in x.shape):
        x = x - 4
    return x + 8 if x.shape[0] == -1 or not isinstance(x.shape[0], int) else x


def rounded(x):
    n = x.shape[0]
    whole, rest = divmod(n, 3)
    return (
        x
        + int(n * 0.29)
        + whole * rest
        + math.ceil(math.log(n * 8, 2))
        + round(n / 2)
        + max(n, 4, 2) * int(np.ceil(n / 7))
    )


def sliced(x):
    return x[:2].sum(0) / x[:2].shape[0] + x[1:].shape[0] + x[-300:].shape[0]


def shown(x):
    logging.getLogger(__name__).debug(f"{x.shape[0]} rows of {x.shape}")
    message = f"too many rows: {x.shape[0]}"
    if x.shape[0] > 1000:
        raise ValueError(message)
    return x + 1


def reshaped_in_place(x):
    y = x * 2
    rows = y.shape[0]
    y.unsqueeze_(0)
    return y[0] * rows


def squeezed(x):
    return x * x[:1].squeeze()[1]


def scored(x):
    return paddle.distribution.Normal(x, x[:1].abs() + 1).log_prob(x * 2)


RECORDED = [reshaped_in_place, scored, squeezed, enumerated, zipped, backwards, compared, rounded, sliced, shown]
REFUSED = {
    "repeated list": lambda x: paddle.stack([x] * x.shape[0]),
    "index": lambda x: x * (2.0, 3.0, 4.0)[x.shape[0]],
    "index by comparison": lambda x: x * (2.0, 3.0)[x.shape == [1, 3]],
    "slice of a list": lambda x: x * sum([1.0, 2.0, 3.0][: x.shape[0]]),
    "key": lambda x: x * {1: 2.0}.get(x.shape[0], 3.0),
    "comprehension": lambda x: paddle.stack([x[row] for row in range(x.shape[0])]),
    "list of a range": lambda x: x * len(list(range(x.shape[0]))),
    "sorted": lambda x: x * sorted(x.shape)[0],
    "map": lambda x: x * sum(map(float, x.shape)),
    "math": lambda x: x * math.gcd(x.shape[0], 4),
    "text": lambda x: x * len(f"{x.shape[0]}"),
    "text of a shape": lambda x: x * len(str(x.shape)),
    "percent": lambda x: x * len("%d" % x.shape[0]),  # noqa: UP031
}
