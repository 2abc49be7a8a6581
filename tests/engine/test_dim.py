"""Symbolic sizes: what they prove is true of every int, and what they cannot prove is asked."""

import itertools
import math
import operator
import random

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from paddle_jax._core.ir import dim
from paddle_jax._core.ir.dim import Assuming, Scope, Undecided, at_least, evaluate, maximum, minimum, same

ORDERINGS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


def _expression(rng, depth):
    """A random function of two sizes."""
    if not depth:
        constant = rng.randint(-4, 9)
        return rng.choice([lambda a, b: a, lambda a, b: b, lambda a, b: constant])
    left, right, divisor = _expression(rng, depth - 1), _expression(rng, rng.randrange(depth)), rng.randint(2, 6)
    join = rng.choice([
        operator.add, operator.sub, operator.mul, maximum, minimum,
        lambda x, y: x // divisor, lambda x, y: x % divisor, lambda x, y: (x + y) // -divisor,
        lambda x, y: x // maximum(y, 1), lambda x, y: x * y % (abs(y) + 1),
    ])  # fmt: skip
    return lambda a, b: join(left(a, b), right(a, b))


def test_arithmetic_and_bounds_agree_with_ints():
    rng, scope = random.Random(0), Scope()
    a, b = scope.symbol("a"), scope.symbol("b", least=2)
    for _ in range(400):
        function = _expression(rng, rng.randint(1, 4))
        size = function(a, b)
        (low, high), quick = dim.bounds(size), dim.formula(size, {a: 0, b: 1})
        for values in itertools.product((0, 1, 2, 5, 12, 1001), (2, 3, 7, 360)):
            assert low <= quick(values) == function(*values) <= high, (size, values)
        assert evaluate(size, {a: 5, b: 7}) == evaluate(evaluate(size, {a: b - 2}), {b: 7}) == function(5, 7)


def test_assumptions_hold_exactly_where_the_answer_does():
    rng = random.Random(1)
    for _ in range(300):
        scope, compare = Assuming(), rng.choice(ORDERINGS)
        a, b = scope.symbol(hint=6), scope.symbol(hint=4)
        left, right = _expression(rng, 2), _expression(rng, 1)
        answer = compare(left(a, b), right(a, b))
        for x, y in itertools.product((0, 1, 4, 6, 31), repeat=2):
            is_covered = all(each.holds({a: x, b: y}) == said for each, said in scope.assumed)
            assert is_covered == (compare(left(x, y), right(x, y)) == answer)


def test_the_usual_identities_are_proved():
    scope = Scope()
    b, n, m = (scope.symbol(name) for name in "bnm")

    def window(size, kernel, stride, padding):
        return (size + 2 * padding - kernel) // stride + 1

    assert type(b * n * 64 // (b * n)) is int and b * n * 64 // (b * n) == 64
    assert b * n * 6 // (b * 3) is 2 * n and (b * n + b * m) // (n + m) is b
    assert window(n, 3, 1, 1) is n and window(window(n, 3, 2, 1), 3, 2, 1) is (n + 3) // 4
    assert window(32 * n, 7, 2, 3) is 16 * n and 2 * n % 2 == 0
    assert same(-(-n // 2), (n + 1) // 2) and n // 3 * 3 + n % 3 is n and 0 <= n % 5 < 5
    assert at_least(n, minimum(n, 3))
    assert maximum(n + m, n) is n + m and minimum(n // 2, n) is n // 2 and (n + m) - m is n
    assert not same(n, m) and not same(n // 1000, 0) and not at_least(n, 1)
    assert str(2 * b * (n + 1) // 4 - 3) == "(b + b * n) // 2 - 3"


def test_what_is_not_proved_raises():
    n = Scope().symbol("n")
    for question in (
        lambda: n == 3,
        lambda: n < 1000,
        lambda: bool(n % 2),
        lambda: range(n),
        lambda: math.sqrt(n),
    ):
        with pytest.raises(Undecided):
            question()
    assert n >= 0 and n > -0.5 and n < math.inf and n != 0.5 and n != Scope().symbol("n") and n not in (None, "n")


def test_it_passes_through_jax():
    scope = Assuming()
    b, n = scope.symbol("b", 2, hint=3), scope.symbol("n", 2, hint=10)

    def function(x):
        y = jnp.pad(x.reshape(-1, 4), ((0, n), (0, 0))).mean(0) / n
        return jnp.minimum(jnp.arange(n), n - 2), x[:, 1::2], y, jnp.einsum("bnk,bmk->nm", x, x) * n**-0.5

    with jax.enable_x64(True):
        results = jax.eval_shape(function, jax.ShapeDtypeStruct((b, n, 8), np.float32))
    assert [each.shape for each in results] == [(n,), (b, n // 2, 8), (4,), (n, n)]
    assert [each.dtype for each in results] == [np.int64, np.float32, np.float32, np.float32]
    assert scope.looked_up is None


def test_the_tables_of_jax_never_take_a_symbol_for_its_example():
    scope = Assuming()
    symbols = [scope.symbol(hint=7) for _ in range(4000)]
    kept = [jax.core.ShapedArray((each,), np.float32) for each in symbols]
    assert all(aval.shape[0] is each for aval, each in zip(kept, symbols))
    assert type(jax.core.ShapedArray((7,), np.float32).shape[0]) is int and not scope.assumed
