"""Seeded programs of nested branches and loops agree with eager mode, captured and exported."""

import linecache
import random

import numpy as np
import paddle
import pytest

PLACES = ["a", "b", "table['h']", "pair[0]", "same[1]"]
INPUTS = [[0.3, -1.2], [2.0, 1.5], [-0.7, -2.0]]


def _block(chance, depth, in_loop):
    lines = []
    for _ in range(chance.randint(1, 3)):
        target, first, second = (chance.choice(PLACES) for _ in range(3))
        test = f"{first}[{chance.randrange(2)}] > {chance.uniform(-1, 1):.3f}"
        kind = chance.choice(["set", "set", "copy", "count", "jump", *(["if", "else", "loop"] * depth)])
        if kind in ("if", "else", "loop"):
            head = f"for _ in range(({first}.abs().sum() * 1.3).astype('int64') % 3):"
            lines += [
                head if kind == "loop" else f"if {test}:",
                *_block(chance, depth - 1, in_loop or kind == "loop"),
            ]
            lines += ["else:", *_block(chance, depth - 1, in_loop)] if kind == "else" else []
        elif kind == "jump" and in_loop:
            lines += [f"if {test}:", "    " + chance.choice(["break", "continue"])]
        elif kind == "count":
            lines.append(chance.choice(["n += 1", "table['n'] += 2"]))
        else:
            lines.append(
                f"{target} = {first}" if kind == "copy" else f"{target} = ({first} * 1.7).sin() + {second} / 2"
            )
    return ["    " + line for line in lines]


def program(seed):
    chance, name, scope = random.Random(seed), f"<program {seed}>", {"paddle": paddle}
    lines = [
        "def program(x):",
        "    a, b, n, table, pair = x * 2, paddle.ones([2]), 0, {'h': x + 1, 'n': 0}, [x.cos(), x * x]",
        "    same = pair",
        *_block(chance, 2, False),
        *_block(chance, 2, False),
        f"    return paddle.stack([x, {', '.join(PLACES)}]) * (n + table['n'] + 1)",
    ]
    source = "\n".join(lines) + "\n"
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    exec(compile(source, name, "exec"), scope)
    return scope["program"]


def outcome(function, values):
    x = paddle.to_tensor(values, stop_gradient=False)
    y = function(x)
    return np.concatenate([y.numpy(), paddle.grad(y.sum(), x)[0].numpy()[None]])


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 2, 4, 5, 6])
def test_a_random_program(seed, tmp_path):
    eager = program(seed)
    static = paddle.jit.to_static(eager, full_graph=True)
    paddle.jit.save(static, str(tmp_path / "m"), [paddle.static.InputSpec([2])])
    loaded = paddle.jit.load(str(tmp_path / "m"))
    for values in INPUTS:
        for function in (static, loaded):
            np.testing.assert_allclose(outcome(function, values), outcome(eager, values), rtol=1e-3, atol=1e-4)
    assert static.get_traced_count() == 1
