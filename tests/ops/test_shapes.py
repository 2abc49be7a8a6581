import pytest

from tests.oracle import floats

PROGRAMS = {
    "reshape": lambda p, x: [
        x.reshape([0, -1]),
        x.reshape(4, 6),
        x.reshape([p.to_tensor(8), 3]),
        x.flatten(),
        x.flatten(1),
        x.view(-1, 2),
        x.flatten(0, -2),
        x.unflatten(2, [2, -1]),
        x[:1, :1].squeeze(),
        x[:1].squeeze([0, 1]),
        x.unsqueeze([2, 0]),
        x.unsqueeze(-1),
        x[0, 0, 0].flatten(),
        *p.atleast_3d(x[0], x[0, 0]),
        p.atleast_2d(x[0, 0]),
        x.T.reshape([-1]),
    ],
    "transpose": lambda p, x: [
        x.transpose([2, 0, 1]),
        x.transpose([-1, 1, 0]),
        x.transpose(0, -1),
        x.permute(1, 2, 0),
        x.T,
        x.mT,
        x[0].t(),
        x.moveaxis([0, 1], [-1, 0]),
        x.moveaxis(2, 0),
        p.swapaxes(x, 0, 1),
    ],
    "join": lambda p, x: [
        p.concat([x, x[:, :1], x[:, :0]], 1),
        p.concat((x, x), axis=p.to_tensor(-1)),
        p.stack([x, x * 2], -1),
        p.stack([x[0, 0, 0], x[1, 1, 1]]),
        p.hstack([x[0, 0], x[1, 1]]),
        p.hstack([x, x]),
        p.vstack([x[0], x[1, 0]]),
        p.dstack([x[0], x[1]]),
        p.column_stack([x[0], x[1, :, 0]]),
    ],
    "split": lambda p, x: [
        x.split(2, -1),
        x.split([1, -1, 0], 1),
        x.chunk(3, 1)[1],
        x.unbind(1),
        x.unstack(-1),
        x.tensor_split(3, 2),
        x.tensor_split([1, 3], 2),
        x.hsplit(2),
        x.vsplit([1]),
        x.dsplit(2),
        x.split_with_sizes([1, 2], 1),
    ],
    "repeat": lambda p, x: [
        x.tile([2, 1]),
        x[0].tile([2, 1, 2]),
        x.repeat(1, 2, 1),
        x[:, :1].expand([2, -1, 3, -1]),
        x[0].expand_as(x),
        x[0, 0].broadcast_to([2, 4]),
        x.repeat_interleave(2, 1),
        x[0].repeat_interleave(2),
        x.repeat_interleave(p.to_tensor([2, 0, 1]), 1),
        p.broadcast_tensors([x[:, :1], x[0]]),
        p.meshgrid(x[0, 0], x[0, :, 0]),
        p.meshgrid([x[0, 0], x[0, :, 0], x[:, 0, 0]], indexing="xy"),
        p.cartesian_prod([x[0, 0], x[:, 0, 0]]),
        p.broadcast_shape([2, 1], [3]),
    ],
    "reorder": lambda p, x: [
        x.flip([0, -1]),
        x.flip(1),
        x.roll(5),
        x.roll([1, -6], [1, 2]),
        x.roll(p.to_tensor([2]), -1),
        x.rot90(3, [1, 2]),
    ],
    "slice": lambda p, x: [
        x.slice([1, -1], [-2, 1], [9, 3]),
        x.slice([2], p.to_tensor([1]), [p.to_tensor(3)]),
        x.narrow(2, -3, 2),
        x.strided_slice([1, 2], [-1, 0], [-9, 4], [-1, 3]),
        p.crop(x, [1, 2, -1], [1, 1, 2]),
        x.slice_scatter(x[..., :2] * 2, [2], [0], [4], [2]),
        x.select_scatter(x[:, 0] * 2, 1, 2),
    ],
    "strided": lambda p, x: [
        x.unfold(2, 2, 2),
        x.as_strided([2, 3], [1, 4]),
        x.reshape([-1, 2]).as_complex().as_real(),
    ],
}


@pytest.mark.parametrize("case", PROGRAMS)
def test_values_and_gradients(same_as_paddle, case):
    same_as_paddle(PROGRAMS[case], floats(2, 3, 4))


def test_sizes_inferred_for_empty_tensors(same_as_paddle):
    shapes = [0, -1], [0, -1, 2], [-1, 6], [3, 0]
    same_as_paddle(lambda paddle, x: [x.reshape(each).shape for each in shapes], floats(0, 4, 3), grad=False)


def test_memory_layout(same_as_paddle):
    def program(p, x):
        views = [x, x.T, x[:, 1:, ::2], x[1], x.diagonal(1, 1, 2), x.unfold(2, 2, 1), x[..., :2].view([6, 2])]
        return [(each, each.strides, each.offset, each.is_contiguous()) for each in views], [
            x.view("int32") // 2**20,
            x.view("uint8").shape,
            x[1].as_strided([2, 2], [1, 2], 8),
            x.clone().resize_([2, 2]),
            x[0].clone().resize_([13], True),
            x.clone().set_(x, [2, 2], [3, 1], 4),
        ]

    same_as_paddle(program, floats(2, 3, 4), grad=False, modes=("immediate", "host"))


RESULTS = {
    "reshape": lambda x: x.reshape([-1]),
    "reshape a transpose": lambda x: x.T.reshape([-1]),
    "view": lambda x: x.view([4, 3]),
    "flatten": lambda x: x.flatten(1),
    "squeeze": lambda x: x[:1].squeeze(),
    "unsqueeze a transpose": lambda x: x.T.unsqueeze(1),
    "transpose": lambda x: x.transpose([1, 2, 0]),
    "moveaxis": lambda x: x.moveaxis(0, 2),
    "unbind": lambda x: x.unbind(1)[2],
    "diagonal": lambda x: x.diagonal(1),
    "slice": lambda x: x.slice([1], [1], [3]),
    "narrow": lambda x: x.narrow(1, 1, 2),
    "as_strided": lambda x: x.as_strided([2, 2], [5, 1]),
    "unfold": lambda x: x.unfold(1, 1, 2),
    "as_complex": lambda x: x.as_complex().as_real(),
    "split": lambda x: x.split(2)[1],
    "unstack": lambda x: x.unstack()[0],
    "expand": lambda x: x.expand([2, 3, 2]),
    "flip": lambda x: x.flip(0),
    "tile": lambda x: x.tile([1]),
    "tensor_split": lambda x: x.tensor_split([1])[1],
}


@pytest.mark.parametrize("case", RESULTS)
def test_which_results_share_writes(same_as_paddle, case):
    def program(paddle, x):
        result = RESULTS[case](x)
        x.add_(paddle.ones([1]))
        seen = result.clone()
        result[0] = 9.0
        return x, seen, result

    same_as_paddle(program, floats(2, 3, 2), grad=False, modes=("immediate", "host"))


def test_in_place_reshapes(same_as_paddle):
    def program(paddle, x):
        y = x * 2
        y.unsqueeze_(0).flatten_(1, 2).squeeze_().reshape_([3, 8]).t_()
        return y, (x * 2).transpose_([2, 0, 1])

    same_as_paddle(program, floats(2, 3, 4), modes=("immediate", "host"))


REFUSED = {
    "reshape": lambda p, x: x.reshape([5, -1]),
    "flatten": lambda p, x: x.flatten(1, 0),
    "squeeze": lambda p, x: x.squeeze(3),
    "unsqueeze": lambda p, x: x.unsqueeze(4),
    "transpose": lambda p, x: x.transpose([0, 0]),
    "moveaxis": lambda p, x: x.moveaxis(0, 4),
    "view": lambda p, x: x.T.view([6]),
    "view as wider": lambda p, x: x.view("float64"),
    "concat nothing": lambda p, x: p.concat([]),
    "concat dtypes": lambda p, x: p.concat([x, x.astype("float64")]),
    "concat shapes": lambda p, x: p.concat([x, x.T]),
    "stack shapes": lambda p, x: p.stack([x, x[0]]),
    "split by size": lambda p, x: x.split(1, dim=1),
    "uneven split": lambda p, x: x.split(2, 1),
    "short split": lambda p, x: x.split([1, 1], 1),
    "expand": lambda p, x: x.expand([4, 3]),
    "expand a new axis": lambda p, x: x.expand([-1, 2, 3]),
    "tile": lambda p, x: x.tile([-1, 1]),
    "flip twice": lambda p, x: x.flip([0, 0]),
    "roll": lambda p, x: x.roll(1, [0, 1]),
    "narrow": lambda p, x: x.narrow(1, 2, 2),
    "unfold": lambda p, x: x.unfold(1, 4, 1),
    "as_complex": lambda p, x: x.as_complex(),
    "repeats": lambda p, x: x.repeat_interleave(p.to_tensor([1, 2, 3]), 0),
    "crop": lambda p, x: p.crop(x, [2, 3], [1, 1]),
}


@pytest.mark.parametrize("case", REFUSED)
def test_bad_input(same_as_paddle, case):
    same_as_paddle.raises(REFUSED[case], floats(2, 3))
