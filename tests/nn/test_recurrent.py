import numpy as np
import pytest

from tests.oracle import floats, seeded

QUICK = ("immediate", "host")
SEQUENCE, LENGTHS = floats(3, 4, 2), np.array([4, 1, 3])


def names(layer):
    return repr(layer), " ".join(f"{key}={each.name}" for key, each in layer.state_dict().items())


@pytest.mark.parametrize("kind", ["SimpleRNN", "GRU", "LSTM"])
def test_two_bidirectional_layers_with_lengths_and_states(same_as_paddle, kind):
    def program(paddle, x, h, c, lengths):
        layer = seeded(getattr(paddle.nn, kind)(2, 5, 2, "bidirect"))
        # Paddle's GRU has wrong gradients when it is given both states and lengths.
        return layer(x, {"LSTM": (h, c), "SimpleRNN": h}.get(kind), lengths), names(layer)

    inputs = SEQUENCE, floats(4, 3, 5), floats(4, 3, 5, seed=1), LENGTHS
    same_as_paddle(program, *inputs, modes=("compiled" if kind == "LSTM" else "host",))


LAYERS = {
    "time major": lambda nn: nn.GRU(2, 5, time_major=True),
    "relu": lambda nn: nn.SimpleRNN(2, 5, activation="relu"),
    "projection": lambda nn: nn.LSTM(2, 5, 2, proj_size=3),
    "reversed cell": lambda nn: nn.RNN(nn.LSTMCell(2, 5), True, True),
    "two cells": lambda nn: nn.BiRNN(nn.GRUCell(2, 5), nn.SimpleRNNCell(2, 5)),
}


@pytest.mark.parametrize("case", LAYERS)
def test_layers_and_their_weight_gradients(same_as_paddle, case):
    def program(paddle, x):
        layer = seeded(LAYERS[case](paddle.nn))
        outputs, states = layer(x)
        (outputs * outputs).sum().backward()
        gradients = [each.grad.numpy() for each in layer.parameters() if not each.stop_gradient]
        return outputs, states, gradients, names(layer)

    same_as_paddle(program, SEQUENCE, grad=False, modes=("host",))


@pytest.mark.parametrize("kind", ["SimpleRNNCell", "GRUCell", "LSTMCell"])
def test_cells(same_as_paddle, kind):
    def program(paddle, x):
        cell = seeded(getattr(paddle.nn, kind)(2, 5))
        with paddle.set_grad_enabled(not x.stop_gradient):
            return cell(x, cell(x)[1])[1], cell(x)[0], cell.state_shape

    same_as_paddle(program, SEQUENCE[0], modes=QUICK)


def test_rnn_holds_states_but_not_outputs_beyond_a_length(same_as_paddle):
    def program(paddle, x, lengths):
        return seeded(paddle.nn.BiRNN(paddle.nn.LSTMCell(2, 5), paddle.nn.LSTMCell(2, 5)))(x, None, lengths)

    same_as_paddle(program, SEQUENCE, LENGTHS, modes=("host",))


def test_custom_cell_with_nested_values_and_keywords(same_as_paddle):
    def program(paddle, x):
        class Running(paddle.nn.RNNCellBase):
            state_shape = ((2,), (1,))

            def forward(self, inputs, states, decay):
                total, count = decay * states[0] + inputs["a"] * inputs["b"], states[1] + 1
                return [total, total / count], (total, count)

        return paddle.nn.RNN(Running(), is_reverse=True)({"a": x, "b": x + 1}, decay=0.5)

    same_as_paddle(program, SEQUENCE, modes=QUICK)


BAD_CALLS = {
    "direction": lambda nn, x: nn.LSTM(2, 3, direction="backward"),
    "projection": lambda nn, x: nn.LSTM(2, 3, proj_size=3),
    "hidden size": lambda nn, x: nn.GRUCell(2, 0),
    "activation": lambda nn, x: nn.SimpleRNN(2, 3, activation="gelu"),
    "features": lambda nn, x: nn.LSTM(3, 3)(x),
    "rank": lambda nn, x: nn.LSTM(2, 3)(x[0]),
}


@pytest.mark.parametrize("case", BAD_CALLS)
def test_bad_arguments(same_as_paddle, case):
    same_as_paddle.raises(lambda paddle, x: BAD_CALLS[case](paddle.nn, x), SEQUENCE)


def test_bad_lengths_and_states_raise():
    import paddle

    layer, x = paddle.nn.GRU(2, 5), paddle.to_tensor(SEQUENCE)
    with pytest.raises(ValueError, match="sequence_length must be in"):
        layer(x, sequence_length=paddle.to_tensor([5, 1, 1]))
    with pytest.raises(ValueError, match="initial state"):
        layer(x, paddle.zeros([2, 3, 5]))
    with pytest.raises(ValueError, match="states have the sizes"):
        layer(x, paddle.zeros([1, 3, 4]))


def test_hooks_on_a_cell_run_at_each_step():
    import paddle

    layer, x, calls = paddle.nn.RNN(paddle.nn.LSTMCell(2, 5, proj_size=3)), paddle.to_tensor(SEQUENCE), []
    scanned = layer(x)[0].numpy()
    layer.cell.register_forward_post_hook(lambda *args: calls.append(args))
    np.testing.assert_allclose(layer(x)[0].numpy(), scanned, atol=1e-6)
    assert len(calls) == 4


def test_dropout_acts_between_layers_in_training():
    import paddle

    layer, x = paddle.nn.GRU(2, 5, 2, dropout=1.0), paddle.to_tensor(SEQUENCE)
    np.testing.assert_allclose(layer(x)[0].numpy(), layer[1](paddle.zeros([3, 4, 5]))[0].numpy(), atol=1e-6)
    np.testing.assert_allclose(layer.eval()(x)[0].numpy(), layer[1](layer[0](x)[0])[0].numpy(), atol=1e-6)


def test_gru_gradient_with_states_and_lengths_matches_finite_differences():
    import paddle

    layer = seeded(paddle.nn.GRU(2, 5, direction="bidirect", bias_ih_attr=False)).astype("float64")
    h, lengths = paddle.to_tensor(floats(2, 3, 5, dtype="float64")), paddle.to_tensor(LENGTHS)
    x, nudge = (
        paddle.to_tensor(SEQUENCE, "float64", stop_gradient=False),
        1e-6 * floats(3, 4, 2, dtype="float64", seed=1),
    )

    def total(x):
        return sum(each.sum() for each in layer(x, h, lengths))

    total(x).backward()
    change = float(total(x + nudge) - total(x - nudge))
    assert 2 * np.sum(x.grad.numpy() * nudge) == pytest.approx(change, rel=1e-6)
