"""Training on two ranks against one process on the joined batch, which each rank computes for itself."""

import copy
import os
import sys
import warnings

import numpy as np
import paddle
import paddle.distributed as dist
import pytest
from paddle import nn

from paddle_jax._core.autograd import sparse
from paddle_jax.distributed import _pending

RANK = dist.get_rank()
RNG = np.random.default_rng(0)
X, Y = (paddle.to_tensor(RNG.normal(size=(8, width)), "float32") for width in (4, 2))
OWN = slice(4 * RANK, 4 * RANK + 4)


def close(found, expected):
    for a, b in zip(found, expected, strict=True):
        np.testing.assert_allclose(np.array(a), np.array(b), rtol=1e-4, atol=1e-5)


def gradients(net):
    return [each.grad for each in net.parameters()]


def mlp(seed):
    paddle.seed(seed)
    return nn.Sequential(nn.Linear(4, 5), nn.Tanh(), nn.Linear(5, 2))


def loss_of(net, rows=slice(None)):
    return nn.functional.mse_loss(net(X[rows]), Y[rows])


def train(net, rows, whole_step=lambda step: step):
    optimizer = paddle.optimizer.Momentum(0.1, parameters=net.parameters())

    @whole_step
    def step():
        loss_of(net, rows).backward()
        optimizer.step()
        optimizer.clear_grad()

    for _ in range(4):
        step()
    return net.parameters()


def equals_one_process():
    expected = train(mlp(0), slice(None))
    net = paddle.DataParallel(mlp(RANK))
    close(net.parameters(), mlp(0).parameters())
    close(train(net, OWN), expected)
    close(train(copy.deepcopy(paddle.DataParallel(mlp(RANK))), OWN), expected)
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # none falls back to eager code
        close(train(paddle.DataParallel(paddle.jit.to_static(mlp(RANK))), OWN), expected)
        close(train(paddle.jit.to_static(paddle.DataParallel(mlp(RANK))), OWN), expected)
        close(train(paddle.DataParallel(mlp(RANK)), OWN, paddle.jit.to_static), expected)

    if RANK == 0:  # none of this waits for the other rank
        paddle.save(net.state_dict(), "net.pdparams")
        paddle.jit.save(net, "exported", input_spec=[paddle.static.InputSpec([None, 4])])
        loss_of(net._layers).backward()
    dist.barrier()
    (plain := mlp(9)).set_state_dict(paddle.load("net.pdparams"))
    close([plain(X), paddle.jit.load("exported")(X)], [net(X)] * 2)


def mixed_precision():
    net = paddle.DataParallel(nn.Sequential(nn.Linear(4, 2), nn.SyncBatchNorm(2)))
    with paddle.amp.auto_cast(level="O2", dtype="bfloat16", use_promote=False):
        loss = net(X[OWN]).astype("float32").pow(3).mean()
        dist.reduce_scatter(exact := paddle.zeros([1]), [paddle.to_tensor([1 + 2**-20])] * 2)
    loss.backward()
    dist.all_gather(everyone := [], net._layers[0].weight.grad)
    assert exact.item() == 2 + 2**-19 and everyone[0].equal_all(everyone[1]) and everyone[0].abs().sum() > 0


def sparse_table():
    def trained(wrap, batches):
        paddle.seed(0)
        table = wrap(nn.Embedding(9, 2, sparse=True))
        optimizer = paddle.optimizer.Adam(0.1, parameters=table.parameters(), lazy_mode=True)
        for ids, share in batches:
            (table(paddle.to_tensor(ids)) ** 2).sum().scale(share).backward()
            assert sparse.rows_of(table.parameters()[0].grad) is not None
            optimizer.step()
            optimizer.clear_grad()
        return table.parameters()

    steps = [([1, 1, 2], [2, 5]), ([0], [5, 7, 8, 8])]
    expected = trained(lambda table: table, [(first + second, 0.5) for first, second in steps])
    close(trained(paddle.DataParallel, [(each[RANK], 1.0) for each in steps]), expected)


def accumulation():
    loss_of(whole := mlp(0)).backward()
    for wrap in (lambda net: net, paddle.jit.to_static):
        net, transfers, real = wrap(paddle.DataParallel(mlp(0))), [], _pending.recorded
        for _ in range(3):
            net.clear_gradients()
            transfers.clear()
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(
                    _pending, "recorded", lambda *args, seen=transfers, real=real: seen.append(1) or real(*args)
                )
                with net.no_sync():
                    (loss_of(net, slice(4 * RANK, 4 * RANK + 2)) / 2).backward()
                assert not transfers
                (loss_of(net, slice(4 * RANK + 2, 4 * RANK + 4)) / 2).backward()
            assert len(transfers) == 1
            close(gradients(net), gradients(whole))

    net = paddle.DataParallel(mlp(0))
    for loss in [loss_of(net, OWN) / 2, loss_of(net, OWN) / 2]:
        paddle.autograd.backward(loss)
    close(gradients(net), gradients(whole))


class Reentrant(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x, layer):
        ctx.x, ctx.layer = x.detach(), layer
        return layer(x)

    @staticmethod
    def backward(ctx, gradient):
        ctx.x.stop_gradient = False
        with paddle.enable_grad():
            ctx.layer(ctx.x).backward(gradient)
        return ctx.x.grad


class Awkward(nn.Layer):
    """A branch for each rank and one for none, frozen, strided and float64 parameters, a nested backward."""

    def __init__(self):
        super().__init__()
        self.branches = nn.LayerList([nn.Linear(4, 2) for _ in range(3)])
        self.nested, self.frozen = nn.Linear(2, 2), nn.Linear(2, 2).requires_grad_(False)
        self.strided = self.create_parameter([2, 3])
        with paddle.no_grad():
            self.strided.transpose_([1, 0])
        self.wide = self.create_parameter([], dtype="float64", default_initializer=nn.initializer.Constant(2))
        self.register_buffer("steps", paddle.to_tensor([2**40 + RANK]))

    def forward(self, x, branch):
        hidden = self.frozen(Reentrant.apply(self.branches[branch](x), self.nested))
        return ((hidden @ self.strided.T).astype("float64") * self.wide).square().mean()


def awkward_parameters():
    paddle.seed(0)
    whole = Awkward()
    paddle.seed(RANK)
    net = paddle.DataParallel(Awkward(), find_unused_parameters=True)
    assert net._layers.steps.item() == 2**40 and not net._layers.strided.is_contiguous()
    ((whole(X[:4], 0) + whole(X[4:], 1)) / 2).backward()
    net(X[OWN], RANK).backward()
    assert [each is None for each in gradients(net)] == [each is None for each in gradients(whole)]
    assert net._layers.branches[2].weight.grad is None
    close(*([each for each in gradients(model) if each is not None] for model in (net, whole)))


def sync_batch_norm():
    images = paddle.to_tensor(RNG.normal(size=(5, 3, 4, 2)) * 2 + 50, "float32")
    weights = paddle.to_tensor(RNG.normal(size=(5, 3, 4, 2)), "float32")
    for layout, cut in (("NCHW", 1), ("NHWC", 0)):  # batches of 1 and 4, then of 0 and 5
        whole = nn.BatchNorm2D(3 if layout == "NCHW" else 2, data_format=layout)
        net = paddle.DataParallel(nn.SyncBatchNorm.convert_sync_batchnorm(copy.deepcopy(whole)))
        rows = slice(cut, None) if RANK else slice(cut)
        x, part = images.clone().requires_grad_(), images[rows].clone().requires_grad_()
        expected, found = whole(x), net(part)
        (expected * weights).sum().backward()
        (found * weights[rows]).sum().backward()
        for a, b in zip(
            [found, part.grad, 2 * net._layers.weight.grad, *net.state_dict().values()],
            [expected[rows], x.grad[rows], whole.weight.grad, *whole.state_dict().values()],
            strict=True,
        ):
            np.testing.assert_allclose(a.numpy(), b.numpy(), rtol=1e-3, atol=1e-3)
    if RANK == 0:
        close([net.eval()(images)], [whole.eval()(images)])


class Numbers(paddle.io.Dataset):
    def __init__(self, count):
        self.x, self.labels = X.numpy()[:count], np.arange(count)[:, None] % 2

    def __getitem__(self, index):
        if paddle.io.get_worker_info() is not None:
            assert dist.get_rank() == RANK
            with pytest.raises(RuntimeError, match="child of rank"):
                dist.barrier()
        return self.x[index], self.labels[index]

    def __len__(self):
        return len(self.x)


def high_level_model():
    whole = mlp(0)
    optimizer = paddle.optimizer.SGD(0.5, parameters=whole.parameters())
    for rows in [slice(4), slice(4, 8)] * 2:
        nn.functional.cross_entropy(whole(X[rows]), paddle.to_tensor(Numbers(8).labels[rows])).backward()
        optimizer.step()
        optimizer.clear_grad()

    model = paddle.Model(mlp(RANK))
    optimizer = paddle.optimizer.SGD(0.5, parameters=model.parameters())
    model.prepare(optimizer, nn.CrossEntropyLoss(), paddle.metric.Accuracy())
    model.fit(Numbers(8), batch_size=2, epochs=2, shuffle=False, save_dir=f"saved{RANK}", num_workers=1)
    close(model.parameters(), whole.parameters())
    assert os.path.exists(f"saved{RANK}/final.pdparams") == (RANK == 0)

    for count in (5, 7):  # the sampler repeats one sample, which must not be counted
        data, logits = Numbers(count), whole(X[:count]).numpy()
        found = model.evaluate(data, batch_size=2, verbose=0)
        assert found["acc"] == pytest.approx(np.mean(logits.argmax(1) == data.labels[:, 0]))
        dist.all_gather_object(everyone := [], found)
        assert everyone[0] == everyone[1]
        close(model.predict(data, batch_size=2, stack_outputs=True, verbose=0), [logits])

    dist.all_gather_object(shares := [], list(paddle.io.DistributedBatchSampler(Numbers(8), 2, shuffle=True)))
    assert sorted(np.ravel(shares)) == list(range(8))


if __name__ == "__main__":
    dist.init_parallel_env()
    for name in sys.argv[1:]:
        globals()[name]()
        print("checked", name)
