import numpy as np
import pytest

from tests.oracle import floats

INF = float("inf")
TALL, SQUARE = floats(4, 3, dtype="float64"), floats(2, 3, 3, dtype="float64")
DEFINITE = SQUARE[0] @ SQUARE[0].T + np.eye(3)


def test_vector_norms(same_as_paddle):
    def program(p, x):
        return [x.norm(order, -1) for order in (None, "fro", 1, 3, 0.5, -1, INF, -INF)], [
            x.norm(),
            x.norm(1),
            x.norm(keepdim=True),
            x.norm(2, [0, 1, 2]),
            x.norm("fro", [0, 2], True),
            p.linalg.vector_norm(x, 3, [0, 2], True),
            p.dist(x, x[0] * 2, 3),
            p.renorm(x, 2, 1, 2.0),
            p.cdist(x, x * 2, 1.0),
            p.cdist(x, x * 2, compute_mode="use_mm_for_euclid_dist"),
            p.pdist(x[0]),
        ]

    same_as_paddle(program, floats(2, 3, 3))


def test_norms_of_zeros_have_zero_gradients(same_as_paddle):
    same_as_paddle(
        lambda p, x: [x.norm(order, 1) for order in (1, 2, 3)] + [x.detach().norm(0), p.dist(x, x * 1)],
        np.array([[0, 0], [0, 2]], "float32"),
        modes=("immediate", "host"),
    )


def test_ties_in_the_maximum_norm_each_get_the_gradient(same_as_paddle):
    ties = np.array([[-2, 2, 0], [1, -1, 2]], "float32")
    same_as_paddle(lambda p, x: [x.norm(INF), x.norm(-INF, 1, True)], ties, modes=("immediate", "host"))


PROGRAMS = {
    "matrix norms": lambda la, tall, square, definite: [
        *(la.matrix_norm(tall, order) for order in ("fro", "nuc", 1, -1, 2, -2, INF, -INF)),
        la.norm(square, 1, [2, 0], True),
        la.norm(tall, axis=[0, 1]),
        la.cond(square),
        la.cond(square, "fro"),
    ],
    "inverses": lambda la, tall, square, definite: [
        la.inv(square),
        la.det(square),
        la.slogdet(square),
        la.matrix_power(square, -2),
        la.matrix_power(square, 3),
        la.pinv(tall),
        la.multi_dot([tall[0], definite, tall.T]),
    ],
    "systems": lambda la, tall, square, definite: [
        la.solve(square, tall.T),
        la.solve(square, tall[:2]),
        la.solve(square, tall[0]),
        la.solve(definite, tall, left=False),
        la.triangular_solve(square, tall.T),
        la.triangular_solve(definite, tall.T, False, True),
        la.cholesky_inverse(la.cholesky(definite)),
        la.cholesky_solve(tall.T, la.cholesky(definite, True), True),
    ],
    "factors": lambda la, tall, square, definite: [
        la.cholesky(definite),
        la.qr(tall),
        la.svdvals(tall),
        [each**2 for each in la.svd(tall)],
        [each**2 for each in la.eigh(definite)],
        la.eigvalsh(definite, "U"),
        la.lu_unpack(*la.lu(square))[1:],
    ],
    "statistics": lambda la, tall, square, definite: [
        la.cov(tall),
        la.cov(tall, False, False, tall[:, 0].astype("int64").abs() + 1, tall[:, 1].detach().abs()),
        la.corrcoef(tall, False),
    ],
}


@pytest.mark.parametrize("case", PROGRAMS)
def test_values_and_gradients(same_as_paddle, case):
    same_as_paddle(
        lambda paddle, *inputs: PROGRAMS[case](paddle.linalg, *inputs),
        *(TALL, SQUARE, DEFINITE),
        rtol=1e-6,
        atol=1e-8,
        modes=["compiled"],
    )


def test_values(same_as_paddle):
    def program(paddle, tall, square):
        la, tau = paddle.linalg, tall[0] / 3
        return [
            [la.lstsq(tall, tall**2, driver=driver) for driver in (None, "gels", "gelsd")],
            [la.lu_solve(tall.T, *la.lu(square[0]), trans) for trans in "NT"],
            la.lu(tall, get_infos=True),
            la.lu_unpack(*la.lu(tall)),
            la.qr(tall, "complete"),
            la.qr(tall, "r"),
            la.matrix_exp(square * 3),
            la.matrix_rank(tall @ tall.T),
            la.matrix_rank(square, 1.0),
            la.matrix_rank(tall, atol=0.1, rtol=0.6),
            la.householder_product(tall * 1, tau),
            la.ormqr(square[0] * 1, tau, square[1], False, True),
            la.eigvals(square),
            la.eig(square)[1].abs(),
            la.eigvalsh(square),
            la.svd_lowrank(tall, 3)[1],
            la.pca_lowrank(tall)[1],
            la.pinv(tall, 0.6),
        ]

    same_as_paddle(program, TALL, SQUARE, grad=False, rtol=1e-6, atol=1e-8, modes=["compiled"])


REFUSED = {
    "singular inverse": lambda la, x: la.inv(x),
    "singular system": lambda la, x: la.solve(x, x),
    "singular power": lambda la, x: la.matrix_power(x, -1),
    "indefinite": lambda la, x: la.cholesky(-x),
    "not square": lambda la, x: la.det(x[:1]),
    "integers": lambda la, x: la.inv(x.astype("int64")),
    "norm of integers": lambda la, x: la.norm(x.astype("int64")),
    "order": lambda la, x: la.norm(x, 3, [0, 1]),
    "qr mode": lambda la, x: la.qr(x, "thin"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, x: REFUSED[case](paddle.linalg, x), np.ones((2, 2), "float32"))
