import itertools

import numpy as np
import paddle
import pytest

from tests.oracle import floats


@pytest.mark.parametrize("lengths", [[5, 1, 3, 4], [2, 0, 3, 3], [1, 1, 1, 1]], ids=str)
def test_viterbi_decode(same_as_paddle, lengths):
    def run(paddle, potentials, transitions, lengths):
        plain = paddle.text.ViterbiDecoder(transitions, include_bos_eos_tag=False)
        return paddle.text.viterbi_decode(potentials, transitions, lengths), plain(potentials, lengths)

    same_as_paddle(run, floats(4, 5, 6), floats(6, 6), np.array(lengths), grad=False)


def test_no_path_scores_higher():
    potentials, transitions = floats(4, 3, dtype="float64"), floats(3, 3, dtype="float64")
    scores = {
        path: potentials[range(4), path].sum() + transitions[path[:-1], path[1:]].sum()
        for path in itertools.product(range(3), repeat=4)
    }
    score, path = paddle.text.viterbi_decode(*map(paddle.to_tensor, (potentials[None], transitions, [4])), False)
    assert tuple(path[0].tolist()) == max(scores, key=scores.get)
    assert score.item() == pytest.approx(max(scores.values()))


def test_bad_input():
    for tags, length in ((3, 5), (2, 4)):
        with pytest.raises(ValueError, match="viterbi_decode"):
            paddle.text.viterbi_decode(
                paddle.ones([1, 4, 3]), paddle.ones([tags, tags]), paddle.to_tensor([length])
            )
