"""The stack of recorders."""

import threading

import paddle

from paddle_jax._core.base.recorder import Recorder, active, current


class Counting(Recorder):
    def __init__(self):
        self.ops = []

    def run(self, op, args):
        self.ops.append(op.name)
        return super().run(op, args)


def test_the_topmost_of_a_role_is_asked_in_its_own_thread_only():
    outer, inner, x = Counting(), Counting(), paddle.ones([])
    with current.top.using("precision", outer):
        with current.top.using("precision", inner), current.top.using("capture", Recorder()):
            x.sin()
        with current.top.using("precision", None):
            assert current.top not in active
            x.exp()
        thread = threading.Thread(target=x.tanh)
        thread.start()
        thread.join()
        x.cos()
    assert (outer.ops, inner.ops, current.top in active) == (["cos"], ["sin"], False)


def test_blocks_may_end_in_any_order():
    first, second = Counting(), Counting()
    entries = [current.top.push("precision", each) for each in (first, second)]
    current.top.pop(entries[0])
    paddle.ones([]).sin()
    current.top.pop(entries[1])
    assert not first.ops and "sin" in second.ops and current.top not in active
