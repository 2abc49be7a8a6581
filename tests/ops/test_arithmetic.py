import pytest

from tests.oracle import floats, ints


@pytest.mark.parametrize("name", ["add", "subtract", "multiply"])
@pytest.mark.parametrize(("left", "right"), [((2, 3), (3,)), ((), ()), ((0, 2), (1, 2))], ids=str)
def test_broadcasts(same_as_paddle, name, left, right):
    same_as_paddle(lambda paddle, x, y: getattr(paddle, name)(x, y), floats(*left), floats(*right, seed=1))


def test_in_place_add_reaches_the_base_of_a_view(same_as_paddle):
    def program(paddle, x, y):
        x.reshape([3, 2])[1:, 0].add_(y)
        return x

    same_as_paddle(program, floats(2, 3), floats(2), grad=False)


@pytest.mark.parametrize("other", [ints(3), floats(2)], ids=["dtype", "shape"])
def test_mismatched_operands(same_as_paddle, other):
    same_as_paddle.raises(lambda paddle, x, y: paddle.add(x, y), floats(3), other)
