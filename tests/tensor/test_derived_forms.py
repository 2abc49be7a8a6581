"""In-place forms against the functions that they are derived from, and operators against NumPy."""

import numpy as np
import paddle
import pytest

from tests.oracle import floats, ints

X, Y = floats(2, 2, low=0.1, high=0.9), floats(2, 2, low=1.1, high=2, seed=1)
M, N = ints(2, 2, low=1, high=30), ints(2, 2, low=1, high=4, seed=1)
# The arguments, and the functions that are given them.
IN_PLACE = [
    ([X], "acos asin asinh atan atanh ceil cos cosh digamma erf erfinv expm1 floor frac gammaln i0 lgamma log"),
    ([X], "log10 log1p log2 logit nan_to_num neg reciprocal round rsqrt sigmoid sinc sinh sqrt square tan tril"),
    ([Y], "acosh trunc"),
    ([X, -Y], "copysign div divide floor_mod hypot mod remainder"),
    ([Y, X], "gammainc gammaincc"),
    ([Y, 2], "multigammaln polygamma pow"),
    ([M, N], "bitwise_left_shift bitwise_or bitwise_right_shift bitwise_xor floor_divide gcd lcm"),
    ([N, M % 4], "equal greater_equal greater_than less less_equal less_than not_equal"),
    ([M], "bitwise_invert bitwise_not"),
    ([M > 9, N > 1], "logical_and logical_or logical_xor"),
    ([M > 9], "logical_not"),
    ([X, Y, X], "addmm lerp"),
    ([X[None], Y[None], X[None]], "baddbmm"),
    ([X, "float64"], "cast"),
    ([X, N], "ldexp"),
    ([X, np.array([1]), 0, Y[:1]], "index_add"),
    ([X, np.array([1]), 0, 5.0], "index_fill"),
    ([X, np.eye(2, dtype=bool), Y], "masked_scatter"),
    ([X, Y[0]], "fill_diagonal_tensor"),
    ([Y, 2.0, 0, 1.0], "renorm"),
]
OPERATORS = {
    "__sub__ __rsub__ __mul__ __rmul__ __radd__ __truediv__ __rtruediv__ __pow__ __rpow__": (X, Y),
    "__matmul__ __rmatmul__": (X, Y),
    "__floordiv__ __rfloordiv__ __mod__ __rmod__": (-M, N),
    "__and__ __rand__ __or__ __ror__ __xor__ __rxor__ __lshift__ __rlshift__ __rshift__ __rrshift__": (M, N),
    "__eq__ __ne__ __lt__ __le__ __gt__ __ge__": (M % 4, N),
    "__invert__": (M,),
    "__bool__ __int__ __float__ __complex__ __index__": (M[0, 0, ...],),
}


def tensors(arguments):
    return [paddle.to_tensor(each) if isinstance(each, np.ndarray) else each for each in arguments]


@pytest.mark.parametrize(("name", "arguments"), [(name, row[0]) for row in IN_PLACE for name in row[1].split()])
def test_an_in_place_form_writes_the_functions_result(name, arguments):
    target, *rest = tensors(arguments)
    expected = getattr(target, name)(*rest).numpy()
    assert getattr(target, f"{name}_")(*rest) is target
    np.testing.assert_allclose(target.numpy().astype(float), expected.astype(float), rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "arrays"), [(name, each) for key, each in OPERATORS.items() for name in key.split()]
)
def test_an_operator_is_numpys(name, arrays):
    first, *rest = tensors(arrays)
    got, expected = np.asarray(getattr(first, name)(*rest)), np.asarray(getattr(arrays[0], name)(*arrays[1:]))
    assert got.dtype == expected.dtype
    np.testing.assert_allclose(got + 0, expected + 0, rtol=1e-5)
