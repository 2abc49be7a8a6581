"""A saved model is right at sizes of 1 and 0, or fails loudly."""

import copy

import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.nn import functional as F
from paddle.static import InputSpec

from paddle_jax.interop import jax_op
from tests.graph.test_saved_format import assert_same, without_our_keys
from tests.oracle import floats

pytestmark = pytest.mark.filterwarnings("error:Only paddle_jax")


def both_ways(function, folder, *shapes):
    """The model as we load it, and its op set alone."""
    paddle.jit.save(function, str(folder / "m"), [InputSpec(each) for each in shapes])
    return paddle.jit.load(str(folder / "m")), without_our_keys(folder / "m")


def tensor(*shape):
    return paddle.to_tensor(floats(*shape))


SPECIAL = {
    "one": jax_op(lambda a: a * 0 if a.shape[0] == 1 else a - 2),
    "none": jax_op(lambda a: a.sum() if a.size else a.sum() + 7),
    "variance": lambda x: x.var(0),
    "zeros in a shape": lambda x: paddle.ones(x.reshape([0, 0, 1]).shape).sum(0),
    "sizes in a shape": lambda x: x.reshape([x.shape[0], x.shape[1], 1]).sum(0),
    "ties": lambda x: (x * 0).topk(2)[1],
}


@pytest.mark.parametrize("case", SPECIAL)
def test_special_cases_are_in_the_graph(case, tmp_path):
    for model in both_ways(SPECIAL[case], tmp_path, [None, None]):
        for rows in (0, 1, 4):
            got, want = model(tensor(rows, 3)), SPECIAL[case](tensor(rows, 3))
            assert got.shape == want.shape
            assert_same(got, want)


@pytest.mark.parametrize(("axis", "good", "bad"), [(0, 1, 2), (None, 2, 1)])
def test_a_squeeze_to_another_rank_fails_where_that_matters(axis, good, bad, tmp_path):
    def function(x):
        return x.squeeze(axis).sum(-1)

    ours, plain = both_ways(function, tmp_path, [None, 3, 2])
    assert_same([ours(tensor(good, 3, 2)), plain(tensor(good, 3, 2))], [function(tensor(good, 3, 2))] * 2)
    with pytest.raises(ValueError, match=r"`squeeze` at test_edge_sizes\.py"):
        ours(tensor(bad, 3, 2))
    with pytest.raises((ValueError, IndexError)):
        plain(tensor(bad, 3, 2))


@pytest.mark.parametrize("axis", [0, None])
def test_a_squeeze_follows_the_sizes_where_any_rank_will_do(axis, tmp_path):
    head = nn.Linear(3, 2)

    def function(x):
        return F.softmax(head(x.squeeze(axis)))

    for model in both_ways(function, tmp_path, [None, 1, 3]):
        for rows in (1, 4):
            assert model(tensor(rows, 1, 3)).shape == function(tensor(rows, 1, 3)).shape
            assert_same(model(tensor(rows, 1, 3)), function(tensor(rows, 1, 3)))


def test_a_copy_has_what_was_written_during_the_export(tmp_path):
    def function(x):
        layer = nn.Linear(3, 2)
        layer.weight.set_value(floats(3, 2))
        return copy.deepcopy(layer)(x)

    np.testing.assert_allclose(
        both_ways(function, tmp_path, [None, 3])[0](tensor(4, 3)), floats(4, 3) @ floats(3, 2), 1e-5
    )


def test_a_write_through_as_strided_needs_fixed_sizes(tmp_path):
    def function(x):
        y = x * 1
        y.as_strided([2], [2])[0] = 9.0
        return y

    with pytest.raises(ValueError, match=r"as_strided.*input_spec"):
        both_ways(function, tmp_path, [None, 3])


@pytest.mark.parametrize(
    ("view", "good", "bad"),
    [(lambda y: y.T, [(2, 3)], [(1, 3), (3, 1)]), (lambda y: y[:, 1:], [(2, 3)], [(1, 3)])],
    ids=["transpose", "slice"],
)
def test_a_write_fails_where_a_size_of_one_makes_a_copy_a_view(view, good, bad, tmp_path):
    def function(x):
        y = x * 1
        view(y).reshape([-1])[0] = 9.0
        return y

    for model in both_ways(function, tmp_path, [None, None]):
        for shape in good:
            assert_same(model(tensor(*shape)), function(tensor(*shape)))
        for shape in bad:
            assert 9 in function(tensor(*shape)).numpy()
            with pytest.raises((ValueError, AssertionError)):
                model(tensor(*shape))


def test_a_copy_that_stays_one_can_be_written_at_a_batch_of_one(tmp_path):
    def function(x):
        y = x * 1
        rows = y.transpose([0, 2, 1]).reshape([y.shape[0], -1])
        rows[:, 0] = 9.0
        return y, rows

    for model in both_ways(function, tmp_path, [None, None, 2]):
        assert_same(model(tensor(1, 3, 2)), function(tensor(1, 3, 2)))
