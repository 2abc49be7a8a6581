"""Functions to export. They are not in a test module, whose `assert`s pytest would rewrite."""

import math

import numpy as np
import paddle


def branches(x):
    if x.sum() > 0 and not x.max() > 50:
        return x * 2
    y = x - 1 if x.shape[0] > 2 else x + 1
    return y / x.shape[0] ** 0.5


def loops(x):
    total, count = paddle.zeros([3]), 0
    for row in x:
        if row[0] < -1:
            continue
        total, count = total + row, count + 1
    for i in range(len(x) * 2):
        total = total * 0.5 + i
        if total.sum() > 9:
            break
    while total.abs().sum() > 1:
        total = total / 2
    return total, count + x[0, 0]


def sizes(x):
    n, width = x.shape
    assert x.shape == (x + 1).shape and n > 0
    halves = paddle.concat([x, x]).reshape([2, n * width])[:, : max(n // 2, 1)]
    return halves, paddle.full([int(n * 1.5), 1], float(n)), x.numel() / x.size


def numbers(x):
    n = x.shape[0]
    if n == 1:
        x = x.squeeze(0).unsqueeze(0)
    return x * math.sqrt(n) + math.ceil(n / 2) + abs(n - 3) + np.prod(x.shape) + min(x.shape) + math.log(n, 2)


def through_numpy(x):
    return x * np.sqrt(x.shape[0])


def writes(x):
    y = paddle.zeros_like(x)
    y[0] = x[-1]
    y[y < 0] = 7.0
    return {"y": y.add_(x), "picked": x[x > 0]}


def derivative(x):
    x.stop_gradient = False
    (slope,) = paddle.grad(paddle.sin(x), x, create_graph=True)
    return paddle.grad(slope, x)[0]


def growing(x):
    rows = []
    for i in range(x.shape[0]):
        rows.append(x[: i + 1].sum(0))
    return paddle.stack(rows), paddle.concat(rows)


def checked(x):
    assert x.shape[1] == 3
    if x.shape[0] > 2:
        raise KeyError("too many rows")
    return x + 1
