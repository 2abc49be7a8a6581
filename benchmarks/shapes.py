"""Looks for cliffs: times one layer's training step over a grid of shapes, here and in real Paddle.

    python benchmarks/shapes.py --paddle PYTHON [--only TEXT]

Paddle gets the faster of its plain and oneDNN kernels. Exits with 1 if any step takes over twice Paddle's time.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
import time

import numpy as np

# A layer of `paddle.nn`, its arguments, and the shape of its input; then an optimizer, if not SGD.
GRID = [
    *(("Conv2D", (c, c, 3, 1, 1), (8, c, n, n)) for c, n in [(16, 64), (64, 28), (256, 7), (512, 2)]),
    *(("Conv2D", (c, 2 * c, k, 2, k // 2), (8, c, n, n)) for c, k, n in [(3, 7, 112), (64, 3, 28), (128, 1, 14)]),
    *(
        ("Conv2D", (c, c, k, s, k // 2, 1, c), (8, c, n, n))
        for c, k, s, n in [(32, 3, 1, 56), (96, 5, 2, 28), (96, 7, 1, 14)]
    ),
    *(("Conv2D", (128, 128, 3, 1, 1, 1, groups), (8, 128, 14, 14)) for groups in (2, 32)),
    ("Conv2D", (64, 64, 3, 1, 6, 6), (4, 64, 33, 33)),
    ("Conv2D", (256, 64, 1), (8, 256, 28, 28)),
    ("Conv2D", (3, 192, 16, 16), (8, 3, 224, 224)),
    ("Conv2D", (64, 3, 9, 1, 4), (1, 64, 64, 64)),
    ("Conv2D", (8, 8, 3, 1, 1), (1, 8, 256, 256)),
    *(
        ("Conv2DTranspose", (c, c // 2, k, 2, k // 2 - 1), (8, c, n, n))
        for c, k, n in [(256, 4, 4), (32, 4, 32), (64, 2, 28)]
    ),
    ("Conv1D", (64, 64, 3, 1, 8, 8), (8, 64, 1000)),
    ("Conv1D", (1, 64, 101, 16, 50), (8, 1, 16000)),
    ("Conv1D", (128, 128, 31, 1, 15, 1, 128), (8, 128, 200)),
    ("Conv1DTranspose", (128, 64, 16, 8, 4), (4, 128, 100)),
    ("Conv3D", (16, 16, 3, 1, 1), (2, 16, 16, 24, 24)),
    ("Conv3D", (32, 64, 3, 2, 1), (2, 32, 16, 16, 16)),
    ("Conv3DTranspose", (32, 16, 2, 2), (2, 32, 8, 16, 16)),
    *(("BatchNorm2D", (c,), (16, c, n, n)) for c, n in [(16, 64), (512, 4)]),
    ("BatchNorm1D", (512,), (1024, 512)),
    ("GroupNorm", (8, 64), (8, 64, 32, 32)),
    ("InstanceNorm2D", (32,), (4, 32, 64, 64)),
    *(("LayerNorm", (width,), (rows, width)) for rows, width in [(16384, 32), (512, 2048)]),
    *(
        ("MultiHeadAttention", (256, heads), (batch, n, 256))
        for heads, batch, n in [(8, 64, 16), (4, 8, 128), (4, 1, 1024)]
    ),
    *(("Embedding", (words, width), (32, 128)) for words, width in [(100, 512), (30_000, 128), (500_000, 8)]),
    *(
        (kind, (64, width), (batch, n, 64))
        for kind in ("LSTM", "GRU")
        for width, batch, n in [(32, 1, 200), (512, 32, 30)]
    ),
    ("SimpleRNN", (64, 128), (16, 100, 64)),
    *(("Linear", (1024, 2048), (2, 1024), kind) for kind in ("SGD", "Momentum", "AdamW", "RMSProp", "Lamb")),
]


def label(case):
    return f"{case[0]}{case[1]} on {list(case[2])} {' '.join(case[3:])}"


def step_ms(kind, arguments, shape, optimizer="SGD"):
    import paddle

    layer = getattr(paddle.nn, kind)(*arguments)
    updater = getattr(paddle.optimizer, optimizer)(1e-4, parameters=layer.parameters())
    rng, is_lookup = np.random.default_rng(0), kind == "Embedding"
    x = rng.integers(0, arguments[0], shape) if is_lookup else rng.standard_normal(shape, "float32")
    x = paddle.to_tensor(x, stop_gradient=is_lookup)
    times, deadline = [], math.inf
    while len(times) < 5 or time.perf_counter() < deadline:
        start = time.perf_counter()
        y = layer(x)
        (y[0] if isinstance(y, tuple) else y).square().mean().backward()
        del y
        updater.step()
        updater.clear_grad()
        layer.parameters()[-1].numpy() if is_lookup else x.grad.numpy()
        x.clear_gradient()
        times.append(time.perf_counter() - start)
        deadline = min(deadline, time.perf_counter() + 0.25)
    return 1e3 * min(times[2:])


def times_under(python, only, **env):
    command = [python, __file__, "--worker", "--only", only]
    env = os.environ | {"OMP_NUM_THREADS": str(os.cpu_count())} | env
    return json.loads(
        subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout.splitlines()[-1]
    )


def work(cases):
    found = []
    for case in cases:
        try:
            found.append(step_ms(*case))
        except Exception:  # oneDNN lacks some gradients
            found.append(math.inf)
    print(json.dumps(found))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--paddle", help="an interpreter with paddlepaddle 3.3.1")
    parser.add_argument("--only", default="", help="the cases whose label has this text")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    cases = [case for case in GRID if options.only in label(case)]
    if options.worker:
        return work(cases)
    ours = times_under(sys.executable, options.only, PADDLE_JAX_ENGINE="compiled")
    theirs = list(map(min, *(times_under(options.paddle, options.only, FLAGS_use_onednn=on) for on in "01")))
    ratios = [own / other for own, other in zip(ours, theirs)]
    for case, own, other, ratio in zip(cases, ours, theirs, ratios):
        print(f"{label(case):66} {own:8.1f} ms, Paddle {other:8.1f} {ratio:6.2f}{'  CLIFF' * (ratio > 2)}")
    print(
        f"Time relative to Paddle: geometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}"
    )
    sys.exit(max(ratios) > 2)


if __name__ == "__main__":
    main()
