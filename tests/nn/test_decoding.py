import pytest

from tests.oracle import floats, seeded

QUICK = ("immediate",)


@pytest.mark.parametrize(("end_token", "time_major"), [(1, False), (4, True)])
def test_beam_search(same_as_paddle, end_token, time_major):
    def program(paddle, h, c):
        nn = paddle.nn
        embed, cell, head = map(seeded, (nn.Embedding(5, 4), nn.LSTMCell(4, 4), nn.Linear(4, 5)))
        decoder = nn.BeamSearchDecoder(cell, 0, end_token, 3, embed, lambda outputs: 4 * head(outputs))
        with paddle.no_grad():
            return nn.dynamic_decode(decoder, (h, c), 4, time_major, return_length=True)

    same_as_paddle(program, floats(2, 4), floats(2, 4, seed=1), grad=False, modes=QUICK)


@pytest.mark.parametrize("impute", [False, True])
def test_custom_decoder(same_as_paddle, impute):
    def program(paddle, start):
        class Counter:
            tracks_own_finished = False

            def initialize(self, inits):
                return inits, inits[:, None], inits > 9

            def step(self, time, inputs, states, stride):
                return inputs + time.astype("float32"), states + stride, inputs + stride, inputs > 1

            def finalize(self, *args):
                raise NotImplementedError

        return paddle.nn.dynamic_decode(Counter(), start, impute_finished=impute, return_length=True, stride=0.5)

    same_as_paddle(program, floats(4), grad=False, modes=QUICK)
