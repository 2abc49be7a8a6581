import pytest

from tests.oracle import floats, ints

PROGRAMS = {
    "matmul": lambda p, x, y, v: [
        x @ y,
        p.matmul(x, x, transpose_y=True),
        p.matmul(x, x[:1], True),
        p.matmul(y, x, True, True),
        v @ v,
        x @ v,
        v @ y,
        p.matmul(v, v, True, True),
        x[0].mm(y),
        x.bmm(x.mT),
        x[0].mv(v),
        x[:, :0] @ y,
    ],
    "others": lambda p, x, y, v: [
        p.addmm(y[0], x[0], y, 0.5, 2.0),
        p.baddbmm(x[..., :3], x, x.mT, -1.0, 0.5),
        v.dot(v),
        y.dot(y),
        v.outer(y),
        x.inner(y.T),
        y.kron(v),
        x.cross(x.flip(2)),
        x[..., 1:].cross(x[..., :3], -1),
        p.vecdot(x, v),
    ],
    "tensordot": lambda p, x, y, v: [
        x.tensordot(y, 1),
        x.tensordot(v, 0),
        x.tensordot(x, [0, 2]),
        x.tensordot(y, [[2], [0]]),
        x.tensordot(x, [[0, 1], [0]]),
        x.tensordot(x[:1], [0, 1]),
    ],
    "einsum": lambda p, x, y, v: [
        p.einsum("bij,jk->bki", x, y),
        p.einsum("ba", y),
        p.einsum("...j,...j", x, x[0]),
        p.einsum("ii", y[:2]),
        p.einsum("B i J, j -> b", x, v),
        p.einsum("i->ii", v),
        p.einsum("bij,jk,j->ik", x, y, v),
        p.einsum("i...,i...->...", x, x),
        p.einsum("ij,ij->i", y.detach(), y.detach()[:, :1]),
    ],
}


@pytest.mark.parametrize("case", PROGRAMS)
def test_values_and_gradients(same_as_paddle, case):
    same_as_paddle(PROGRAMS[case], floats(2, 3, 4), floats(4, 2), floats(4))


def test_dtypes(same_as_paddle):
    def program(p, x, n):
        wide, z = x.astype("float64"), x.astype("complex64") * (1 + 2j)
        return x @ wide, wide @ x, x @ wide.numpy(), wide.numpy() @ x, n @ n, n[0].dot(n[1]), z @ z, z.dot(z)

    same_as_paddle(program, floats(2, 2), ints(2, 2, dtype="int32"), grad=False, modes=("immediate", "host"))


REFUSED = {
    "inner sizes": lambda p, x: x @ x,
    "dtypes": lambda p, x: p.matmul(x, x.T.astype("float64")),
    "0-D": lambda p, x: x[0, 0] @ x,
    "bmm": lambda p, x: p.bmm(x, x.T),
    "dot": lambda p, x: p.dot(x, x[:1]),
    "mv": lambda p, x: p.mv(x, x),
    "addmm": lambda p, x: p.addmm(x, x, x.T),
    "cross": lambda p, x: p.cross(x[:, :2], x[:, :2]),
    "einsum rank": lambda p, x: p.einsum("ijk", x),
    "einsum sizes": lambda p, x: p.einsum("ij,jk", x, x),
    "einsum label": lambda p, x: p.einsum("ij->k", x),
    "einsum operands": lambda p, x: p.einsum("ij,jk", x),
    "einsum dots": lambda p, x: p.einsum("...i->i", x),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input(same_as_paddle, case):
    same_as_paddle.raises(REFUSED[case], floats(2, 3))
