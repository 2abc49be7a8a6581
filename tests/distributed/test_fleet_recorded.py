"""The parts of fleet that need no job, against Paddle."""

import importlib

import pytest

from tests.oracle import floats

ONCE = {"modes": ("immediate",)}


def private(path):
    return importlib.import_module(f"paddle.distributed.{path}")


def test_topology(same_as_paddle):
    def program(paddle):
        grid = private("fleet").CommunicateTopology(["data", "pipe", "model"], [2, 3, 2])
        found = [grid.get_comm_list(name) for name in grid.get_hybrid_group_names()]
        found += [grid.get_fused_ranks(["data", "model"]), grid.get_axis_list("pipe", 1), list(grid.get_coord(7))]
        found += [grid.get_rank(data=1, pipe=2, model=0), grid.get_rank_from_stage(7, pipe=2), grid.world_size()]
        return [paddle.to_tensor(each) for each in found]

    same_as_paddle(program, **ONCE)


def test_segments(same_as_paddle):
    def program(paddle):
        module = private("fleet.meta_parallel.parallel_layers.pp_layers")
        linear, relu = module.LayerDesc(paddle.nn.Linear, 1, 1), module.LayerDesc(paddle.nn.ReLU)
        layers = [relu, *[linear, relu] * 4, relu]
        cases = [(3, "uniform"), (4, "uniform"), (2, "layer:linear"), (2, "layer:Linear", 2), (2, [0, 3])]
        return [paddle.to_tensor(module.SegmentLayers(layers, *each).do_segment()) for each in cases]

    same_as_paddle(program, **ONCE)


@pytest.mark.parametrize("reentrant", [True, False])
def test_recompute(same_as_paddle, reentrant):
    def program(paddle, x, y):
        def block(a, b, scale=1.0):
            return (a * b).tanh() * scale, a.exp()

        return private("fleet.utils").recompute(block, x, y, scale=3.0, use_reentrant=reentrant)

    same_as_paddle(program, floats(2, 3), floats(3), **ONCE)
