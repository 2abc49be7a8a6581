"""An error reaches the `except` that was written for it, and checks wait only where there is none."""

import ast
import contextlib
import re
from pathlib import Path

import numpy as np
import paddle
import pytest
from paddle import linalg
from paddle.nn import functional as F

import paddle_jax
from paddle_jax import engine
from tests.processes import run_python

PACKAGE = Path(paddle_jax.__file__).parent
SINGULAR, NAN = [[1, 2], [2, 4.0]], [[np.nan, 1], [1, 2]]


def pending(data):
    """A tensor whose value only a flush can tell."""
    array = np.array(data)
    return (paddle.to_tensor(array, "float32", stop_gradient=False) * 1).astype(
        "int64" if array.dtype.kind == "i" else "float32"
    )


def waits(call):
    """Whether `call` leaves its error to the next flush. It must raise one way or the other."""
    outcome = []

    class Anything:  # no bytecode says that it swallows errors
        def __enter__(self):
            pass

        def __exit__(self, kind, *rest):
            outcome.append(kind)
            return True

    with Anything():
        call()
    with Anything():
        engine.synchronize()
    assert outcome.count(None) == 1 and issubclass(outcome[0] or outcome[1], ValueError | IndexError), outcome
    return outcome[0] is None


@pytest.mark.parametrize(
    ("function", "matrix"),
    [
        *((each, SINGULAR) for each in (linalg.cholesky, linalg.inv, linalg.cholesky_inverse)),
        (lambda x: linalg.solve(x, paddle.ones([2])), SINGULAR),
        (lambda x: linalg.matrix_power(x, -2), SINGULAR),
        (lambda x: linalg.cond(x, 1), SINGULAR),
        (lambda x: paddle.distribution.MultivariateNormal(paddle.zeros([2]), x), SINGULAR),
        *((each, NAN) for each in (linalg.svd, linalg.svdvals, linalg.pinv, linalg.cond, linalg.matrix_rank)),
        (lambda x: linalg.norm(x, "nuc"), NAN),
        (linalg.svd_lowrank, NAN),
    ],
)
def test_linear_algebra_raises_at_the_call(function, matrix):
    with engine.using_mode("host"):
        assert not waits(lambda: function(pending(matrix)))


@pytest.mark.slow
def test_on_every_path_and_under_to_static(each_engine):
    static = paddle.jit.to_static(lambda x: linalg.inv(x) * 2)
    for function in (linalg.inv, static):
        for _ in range(2):
            assert not waits(lambda: function(pending(SINGULAR)))  # noqa: B023
            assert function(pending([[2.0, 0], [0, 4]]))[1, 1] in (0.25, 0.5)
    assert static.get_traced_count() <= 1


@pytest.mark.slow
def test_jitter_is_added_until_cholesky_succeeds(each_engine):
    points = paddle.to_tensor(np.random.RandomState(0).rand(12, 1).astype("float32"))
    targets = paddle.sin(6 * points)
    kernel, failures = paddle.exp(-((points - points.T) ** 2)) - 0.03 * paddle.eye(12), 0
    for jitter in (0.0, 1e-3, 1e-2, 1e-1):
        try:
            factor = linalg.cholesky(kernel + jitter * paddle.eye(12))
        except (ValueError, RuntimeError):
            failures += 1
    found = [failures, (targets * linalg.cholesky_solve(targets, factor)).sum(), 2 * factor.diag().log().sum()]
    np.testing.assert_allclose(list(map(float, found)), [3, 16.726074, -24.21698], rtol=1e-4)


def bad_index():
    return paddle.ones([3])[pending([5])]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (bad_index, IndexError),
        (lambda: F.embedding(pending([5]), paddle.ones([3, 2])), ValueError),
        (lambda: paddle.multinomial(pending([0.0, 0])), ValueError),
        (lambda: paddle.to_tensor([4]) // pending([0]), ZeroDivisionError),
        (lambda: paddle.distribution.Chi2(pending([-1.0])), ValueError),
    ],
)
def test_a_handler_gets_its_error_and_the_program_goes_on(call, error, each_engine):
    caught = None
    try:
        call()
    except (LookupError, ValueError, ArithmeticError) as raised:
        caught = raised
    assert isinstance(caught, error) and pending([2.0]).item() == 2


# What becomes of the error of `bad()`: `caught` is set if a handler got it.
HANDLERS = {
    "try:\n bad()\nexcept IndexError: caught = 1": True,
    "try:\n bad()\nexcept KeyError: pass\nexcept builtins.LookupError: caught = 1": True,
    "try:\n try:\n  bad()\n finally: x = 1\nexcept ERRORS: caught = 1": True,
    "try:\n for _ in 'a': bad()\nexcept IndexError: caught = 1": True,
    "for _ in 'a':\n try:\n  bad()\n except Exception: caught = 1": True,
    "while True:\n try:\n  bad()\n except: caught = 1\n if builtins: break\n x = 1": True,
    "try:\n x = 1\nexcept KeyError: pass\ntry:\n bad()\nexcept (lambda: IndexError)(): caught = 1": True,
    "caught = 1\nwith contextlib.suppress(IndexError):\n bad()\n caught = 0": True,
    "bad()": False,
    "try:\n bad()\nexcept (KeyboardInterrupt, OSError): caught = 1": False,
    "try:\n bad()\nfinally: x = 1": False,
    "try:\n bad()\nexcept Exception:\n print()\n raise": False,
    "try:\n x = 1\nexcept IndexError: pass\nelse: bad()": False,
    "try:\n for _ in 'a': bad()\nexcept Exception: caught = 1": False,
    "def train():\n for _ in 'a': bad()\ntry:\n train()\nexcept Exception: caught = 1": False,
    "with paddle.no_grad():\n bad()": False,
}


@pytest.mark.parametrize("source", HANDLERS)
def test_which_handlers_count(source):
    scope = {
        "bad": bad_index,
        "ERRORS": (OSError, IndexError),
        "caught": 0,
        "contextlib": contextlib,
        "paddle": paddle,
    }
    with engine.using_mode("host"):
        exec("import builtins\n" + source, scope)
        assert scope["caught"] == HANDLERS[source]
        assert HANDLERS[source] or waits(lambda: None)


def test_an_index_error_ends_an_iteration():
    class Rows:
        def __getitem__(self, row):
            return paddle.arange(3)[pending([row])]

    assert [each.item() for each, _ in zip(Rows(), range(9))] == [0, 1, 2]


def test_a_handler_around_or_within_a_static_function():
    def guarded(x, index):
        try:
            return x[index]
        except IndexError:
            return -x[:1]

    plain, within = paddle.jit.to_static(lambda x, index: x[index]), paddle.jit.to_static(guarded)
    x, found = paddle.to_tensor([1.0, 2.0]), []
    for index in (7, 1, 7):
        try:
            found.append(plain(x, paddle.to_tensor([index])))
        except IndexError:
            found.append(-x[:1])
    assert plain.get_traced_count() == 1
    found += [within(x, paddle.to_tensor([index])) for index in (1, 7)]
    assert paddle.concat(found).tolist() == [-1, 2, -1, 2, -1]


@pytest.mark.slow
def test_in_a_script_without_source():
    script = (
        "import paddle\ntry: paddle.ones([3])[paddle.ones([1 << 17], 'int64') * 3]\nexcept IndexError: print(1)"
    )
    assert run_python(script).stdout == "1\n"


def deferring_functions():
    """Each function of the package that makes a check which may wait, as `module.function`."""
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text()
        if "checks" in source and path.name != "checks.py":
            for function in ast.walk(ast.parse(source)):
                calls = (each for each in ast.walk(function) if isinstance(each, ast.Call))
                if isinstance(function, ast.FunctionDef) and any(
                    re.fullmatch(r"(checks\.)?(in_bounds|require|guard)", ast.unparse(each.func)) for each in calls
                ):
                    yield f"{path.stem}.{function.name}"


# For those that are private, a name in the table that stands for them.
PUBLIC = {
    "_base.checked": "Chi2", "_jax_op._fitting": "jax_op", "_messages._positions": "send_u_recv",
    "arithmetic._checked": "floor_divide", "class_losses.class_labels": "cross_entropy", "dense._ids": "embedding",
    "distance_losses.distance": "triplet_margin_with_distance_loss", "gathering.coordinates": "gather_nd",
    "flash_attention._sequences": "flash_attn_unpadded", "gathering.positions_along": "take_along_axis",
    "gathering.slice_positions": "gather", "indexed_pooling._unpool": "max_unpool2d", "indexing._add": "x[index]",
    "indexing._picked": "x[index]",
    "recurrent._checked_lengths": "RNN", "sampling._coin_flips": "bernoulli", "statistics._quantiles": "quantile",
    "sequence_losses._checked": "ctc_loss", "special._checked_gamma": "gammainc",
}  # fmt: skip


@pytest.mark.slow
def test_the_docs_list_every_check_that_may_wait():
    page = (Path(__file__).parents[2] / "docs" / "engine.md").read_text()
    table = page.partition("| What is checked |")[2].partition("\n\n")[0]
    listed, found = set(re.findall(r"`([^`]+)`", table)), set(deferring_functions())
    assert not {each for each in found if PUBLIC.get(each, each.partition(".")[2]) not in listed}
    assert PUBLIC.keys() <= found
