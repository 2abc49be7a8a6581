"""Each rank trains its part of a model, and compares it with the whole model trained alone on the whole batch.

Prints "ok <case>" for each case among the arguments, such as "tensor:mp=2", or on four ranks "tensor:mp=2,dp=2".
"""

import sys

import numpy as np
import paddle
import paddle.distributed as dist
import pytest
from paddle import nn
from paddle.distributed import collective, fleet
from paddle.distributed.fleet import meta_parallel as parallel
from paddle.distributed.fleet.utils import hybrid_parallel_util, mix_precision_utils, recompute
from paddle.distributed.fleet.utils import sequence_parallel_utils as sequence
from paddle.distributed.sharding import group_sharded_parallel, save_group_sharded_model

from paddle_jax._core.base import settings

VOCABULARY, WIDTH, ROWS, STEPS = 12, 8, 8, 3
RANK = dist.get_rank()


def close(found, expected, tolerance=2e-5):
    np.testing.assert_allclose(np.asarray(found), np.asarray(expected), rtol=tolerance, atol=tolerance)


def start(degrees, **options):
    strategy = fleet.DistributedStrategy()
    strategy.hybrid_configs = {f"{name}_degree": size for name, size in degrees.items()}
    for name, value in options.items():
        setattr(strategy, name, value)
    fleet.init(is_collective=True, strategy=strategy)
    return fleet.get_hybrid_communicate_group()


def batches():
    rng = np.random.default_rng(0)
    return [tuple(map(paddle.to_tensor, rng.integers(VOCABULARY, size=(2, ROWS, 4)))) for _ in range(STEPS)]


def own_rows(hcg, batch):
    shards = hcg.get_sharding_parallel_world_size()
    index = hcg.get_data_parallel_rank() * shards + hcg.get_sharding_parallel_rank()
    return [each.chunk(hcg.get_data_parallel_world_size() * shards)[index] for each in batch]


class Custom(paddle.optimizer.Momentum):
    """Sharding cannot know that a subclass works element by element, and leaves its parameters uncut."""


def momentum(parameters, kind=None):
    """The clip is always active, and unlike Adam, this shows a gradient of the wrong size."""
    clip = nn.ClipGradByGlobalNorm(0.05)
    return (kind or paddle.optimizer.Momentum)(0.5, parameters=parameters, weight_decay=0.01, grad_clip=clip)


def loss_of(logits, labels):
    return nn.functional.cross_entropy(logits, labels)


class Whole(nn.Layer):
    def __init__(self, seed=3):
        super().__init__()
        paddle.seed(seed)
        self.table, self.norm = nn.Embedding(VOCABULARY, WIDTH), nn.LayerNorm(WIDTH)
        self.up, self.down = nn.Linear(WIDTH, 16), nn.Linear(16, WIDTH)

    def forward(self, ids):
        hidden = self.down(self.up(self.norm(self.table(ids))).tanh())
        return hidden @ self.table.weight.T


def trained(model, optimizer=None, data=None):
    optimizer, losses = optimizer or momentum(model.parameters()), []
    for ids, labels in data or batches():
        losses.append(loss := loss_of(model(ids), labels))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
    return [float(each) for each in losses]


def part_of(whole, like, hcg):
    if not like.is_distributed:
        return whole
    return whole.chunk(hcg.get_model_parallel_world_size(), like.split_axis)[hcg.get_model_parallel_rank()]


def mean_over_ranks(losses):
    return fleet.util.all_reduce(losses) / dist.get_world_size()


class Divided(nn.Layer):
    def __init__(self, by_sequence):
        super().__init__()
        self.by_sequence = by_sequence
        self.table, self.norm = parallel.VocabParallelEmbedding(VOCABULARY, WIDTH), nn.LayerNorm(WIDTH)
        column, row = parallel.ColumnParallelLinear, parallel.RowParallelLinear
        if by_sequence:
            column, row = sequence.ColumnSequenceParallelLinear, sequence.RowSequenceParallelLinear
            for each in self.norm.parameters():
                sequence.mark_as_sequence_parallel_parameter(each)
        self.up = column(WIDTH, 16, has_bias=True, gather_output=False)
        self.down = row(16, WIDTH, input_is_parallel=True)

    def forward(self, ids):
        hidden = sequence.ScatterOp.apply(self.table(ids)) if self.by_sequence else self.table(ids)
        hidden = recompute(lambda x: self.down(self.up(self.norm(x)).tanh()), hidden)
        hidden = sequence.GatherOp.apply(hidden) if self.by_sequence else hidden
        return collective._c_identity(hidden, self.up.model_parallel_group) @ self.table.weight.T


def tensor(by_sequence=False, **degrees):
    hcg = start(degrees)
    whole, model, criterion = Whole(), Divided(by_sequence), parallel.ParallelCrossEntropy()
    for part, full in zip(model.parameters(), whole.parameters()):
        part.set_value(part_of(full, part, hcg))
    sequence.register_sequence_parallel_allreduce_hooks(model, 1, False)
    wrapped, losses = fleet.distributed_model(model), []
    assert isinstance(wrapped, parallel.TensorParallel) and model.up.weight.shape == [WIDTH, 8]
    optimizer = fleet.distributed_optimizer(momentum(model.parameters()))
    for batch in batches():
        ids, labels = own_rows(hcg, batch)
        loss = criterion(wrapped(ids * (hcg.get_model_parallel_rank() == 0)), labels).mean()
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(float(loss))
    close(mean_over_ranks(losses), trained(whole))
    for part, full in zip(model.parameters(), whole.parameters()):
        close(part, part_of(full, part, hcg))


def by_sequence(**degrees):
    tensor(True, **degrees)


def layers(**degrees):
    hcg = start(degrees, tensor_parallel_configs={"tensor_init_seed": 5})
    group, tracker = hcg.get_model_parallel_group(), parallel.get_rng_state_tracker()
    column, row = parallel.ColumnParallelLinear(4, 6), parallel.RowParallelLinear(6, 4)
    assert len(set(fleet.util.all_gather(float(column.weight.sum())))) == 2 and column.bias is None
    assert len(set(fleet.util.all_gather(float(paddle.rand([]))))) == 1
    with tracker.rng_state():
        assert len(set(fleet.util.all_gather(float(paddle.rand([]))))) == 2
    described = nn.Sequential(column).sharded_state_dict("m.")["m.0.weight"]
    assert (described.global_shape, described.global_offset) == ((4, 6), (0, 3 * RANK))

    x = paddle.randn([3, 4])
    x.stop_gradient = False
    matrix = sequence.all_gather(column.weight, axis=1) @ sequence.all_gather(row.weight)
    outputs = [row(column(x)), x @ matrix]
    slopes = [paddle.grad(each.sin().sum(), x, create_graph=True)[0] for each in outputs]
    close(*outputs)
    close(*slopes)
    close(*(paddle.grad(each.square().sum(), x)[0] for each in slopes))

    logits, labels = 50 * paddle.randn([3, 6]), paddle.to_tensor([[5], [-100], [0]])
    loss, softmax = collective._c_softmax_with_cross_entropy(
        collective._c_split(logits, group), labels, group, True
    )
    close(loss, nn.functional.cross_entropy(logits, labels, reduction="none"))
    close(collective._c_concat(softmax, group), nn.functional.softmax(logits))
    ones = nn.initializer.Constant(1.0)
    for axis in (0, 1):
        close(
            dist.split(x, (4, 6), "linear", axis, 2, weight_attr=ones, bias_attr=ones), x @ paddle.ones([4, 6]) + 1
        )
    close(
        dist.split(labels.abs() % 6, (6, 2), "embedding", num_partitions=2, weight_attr=ones), np.ones((3, 1, 2))
    )
    with pytest.raises(AssertionError, match="divide among 2"):
        parallel.ColumnParallelLinear(4, 5)
    with pytest.raises(AssertionError, match="need 3 ranks"):
        start({"mp": 3})


class Pair(nn.Layer):
    """Sends a tuple on, with an integer tensor and one that gets no gradient."""

    def forward(self, x):
        return x.tanh(), x.argmax(), x * 2


def stages():
    head = lambda table, x: x @ table.weight.T  # noqa: E731
    return [
        parallel.SharedLayerDesc("table", nn.Embedding, None, "weight", VOCABULARY, WIDTH),
        parallel.LayerDesc(nn.LayerNorm, WIDTH),
        parallel.LayerDesc(nn.Linear, WIDTH, 16),
        parallel.LayerDesc(Pair),
        lambda items: items[0],
        parallel.LayerDesc(nn.Linear, 16, WIDTH),
        lambda x: x.scale_(1.0),
        parallel.SharedLayerDesc("table", nn.Embedding, head, "weight", VOCABULARY, WIDTH),
    ]


def pipeline(chunks=1, alternates=1, **degrees):
    rows, mode = ROWS * degrees["pp"] // dist.get_world_size(), "1F1B" if alternates else "F-then-B"
    hcg = start(
        degrees, pipeline_configs={"accumulate_steps": 4, "micro_batch_size": rows // 4, "schedule_mode": mode}
    )
    paddle.seed(4)
    whole = parallel.PipelineLayer(stages(), num_stages=1)
    paddle.seed(4)
    options = {"num_virtual_pipeline_stages": chunks, "recompute_interval": 0 if chunks > 1 else 4}
    model = parallel.PipelineLayer(stages(), topology=hcg.topology(), loss_fn=loss_of, **options)
    assert len(model.parameters()) < len(whole.parameters())
    wrapped, optimizer = fleet.distributed_model(model), fleet.distributed_optimizer(momentum(model.parameters()))
    passes = []
    model.register_forward_pre_hook(lambda *_: passes.append("F"))
    model.parameters()[-1].register_hook(lambda _: passes.append("B"))
    losses = [float(wrapped.train_batch(own_rows(hcg, batch), optimizer)) for batch in batches()]
    if chunks == 1 and degrees["pp"] == 2:
        expected = ["FFBFBFBB", "FBFBFBFB"][hcg.get_stage_id()] if alternates else "FFFFBBBB"
        assert "".join(passes) == expected * STEPS, passes
    close(mean_over_ranks(losses), trained(whole))
    ids, labels = own_rows(hcg, batches()[0])
    close(wrapped.eval_batch([ids, labels], compute_loss=True), loss_of(whole(ids), labels))
    outputs = wrapped.eval_batch(iter([(each, None) for each in ids.chunk(4)]))
    if hcg.is_last_stage:
        close(paddle.concat(outputs), whole(ids))
    for _ in range(2):
        wrapped.forward_backward_pipeline([ids, labels])
        loss_of(whole(ids), labels).backward()
    if "table" in model.shared_layers:
        close(model.shared_layers["table"].weight.grad, whole.shared_layers["table"].weight.grad)


def slot_elements(optimizer):
    return sum(each.size for each in optimizer.state_dict().values())


def assert_trained_alike(model, whole):
    for found, expected in zip(model.state_dict().values(), whole.parameters(), strict=True):
        close(found, expected)


def data(split_param=0, **degrees):
    """Data parallelism or sharding. The ranks start from different weights, and merge two halves of each batch."""
    hcg = start(degrees, gradient_merge=True, gradient_merge_configs={"k_steps": 2})
    fleet.fleet._user_defined_strategy.hybrid_configs["sharding_configs"].split_param = bool(split_param)
    whole, model = Whole(), Whole(3 + RANK)
    inner = momentum([{"params": model.parameters()}])
    wrapped, optimizer = fleet.distributed_model(model), fleet.distributed_optimizer(inner)
    halves = [half for batch in batches() for half in zip(*(each.chunk(2) for each in own_rows(hcg, batch)))]
    close(mean_over_ranks(trained(wrapped, optimizer, halves)).reshape(-1, 2).mean(1), trained(whole))
    assert_trained_alike(model, whole)
    copies = hcg.get_data_parallel_world_size()
    assert fleet.all_reduce(slot_elements(inner)) == copies * sum(each.size for each in whole.parameters())


def group_sharded(**degrees):
    hcg = start(degrees)
    whole, own = Whole(), [own_rows(hcg, batch) for batch in batches()]
    reference = momentum(whole.parameters())
    expected, total = trained(whole, reference), sum(each.size for each in whole.parameters())
    earlier_state = None
    for level, kind in [("os_g", Custom), ("os", None), ("os_g", None), ("p_g_os", None), ("p_g_os", Custom)]:

        def build(level=level, kind=kind):
            model = Whole(3 + RANK)
            inner = momentum(model.parameters(), kind)
            return model, *group_sharded_parallel(model, inner, level, segment_size=16)[:2]

        model, wrapped, optimizer = build()
        losses = trained(wrapped, optimizer, own[:2])
        assert 0.3 * total < slot_elements(optimizer) < 0.7 * total
        resumed = build()
        resumed[1].set_state_dict(wrapped.state_dict())
        earlier_state = earlier_state or optimizer.state_dict()  # by owners, as releases up to now have saved it
        resumed[2].set_state_dict(earlier_state if level == "os" else optimizer.state_dict())
        model, wrapped, optimizer = resumed
        for ids, labels in zip(*(each.chunk(2) for each in own[2])):  # gradients add up
            (loss_of(wrapped(ids), labels) / 2).backward()
        optimizer.step()
        optimizer.clear_grad()
        close(mean_over_ranks(losses), expected[:2])
        if level == "p_g_os":
            pending = wrapped(own[0][0])
            values = [each._storage.value for each in (model.up.weight, model.down.weight)]
            assert all(each.data is None for each in values) and not pending.stop_gradient
            assert sum(each.kept.numpy().size * any(each.kept.numpy().strides) for each in values) == WIDTH * 16
            wrapped.get_all_parameters(convert2cpu=True)
            assert type(model.up.weight._storage.value.data) is np.ndarray
        assert_trained_alike(wrapped, whole)
        save_group_sharded_model(wrapped, level, optimizer)
        for found, full in zip(paddle.load(f"{level}/model.pdmodel").values(), whole.parameters(), strict=True):
            close(found, full)
        own_state = {key: each.numpy() for key, each in optimizer.state_dict().items()}
        optimizer.set_state_dict(paddle.load(f"{level}/model.pdopt"))
        np.testing.assert_equal({key: each.numpy() for key, each in optimizer.state_dict().items()}, own_state)
        saved = sorted(float(each.sum()) for each in paddle.load(f"{level}/model.pdopt").values())
        close(saved, sorted(float(each.sum()) for each in reference.state_dict().values()))


def scaled(**degrees):
    """float32 `main_grad` with a scaler. In the first step one rank overflows, so all skip it."""
    hcg, settings.cpu_amp = start(degrees), True
    whole, model = Whole(), Whole()
    wrapped = fleet.distributed_model(mix_precision_utils.MixPrecisionLayer(model))
    optimizer = fleet.distributed_optimizer(
        mix_precision_utils.MixPrecisionOptimizer(momentum(model.parameters()))
    )
    scaler = fleet.distributed_scaler(paddle.amp.GradScaler(init_loss_scaling=8.0))
    for step, batch in enumerate([batches()[0], *batches()]):
        ids, labels = own_rows(hcg, batch)
        scaler.scale(loss_of(wrapped(ids), labels) * (np.inf if (step, RANK) == (0, 1) else 1.0)).backward()
        assert model.up.weight.grad is None and model.up.weight.main_grad is not None
        scaler.step(optimizer)
        scaler.update()
        optimizer.clear_grad()
    settings.cpu_amp = False
    trained(whole)
    assert_trained_alike(model, whole)
    assert scaler.state_dict()["scale"] == 4


def halves(**degrees):
    """Cut master weights and `main_grad`, with a scaler. In the first step one rank overflows, so all skip it."""
    hcg, settings.cpu_amp = start(degrees), True
    for level in ("os", "p_g_os"):
        whole, model = Whole(), mix_precision_utils.MixPrecisionLayer(Whole().bfloat16(), "bfloat16")
        (inner := momentum(model.parameters()))._multi_precision = True
        scaler = paddle.amp.GradScaler(init_loss_scaling=8.0)
        wrapped, optimizer, scaler = group_sharded_parallel(model, inner, level, scaler, segment_size=16)
        optimizer = mix_precision_utils.MixPrecisionOptimizer(optimizer)
        for step, batch in enumerate([batches()[0], *batches()]):
            ids, labels = own_rows(hcg, batch)
            loss = loss_of(wrapped(ids).astype("float32"), labels)
            scaler.scale(loss * (np.inf if (step, RANK) == (0, 1) else 1.0)).backward()
            scaler.step(optimizer)
            scaler.update()
            optimizer.clear_grad()
        trained(whole)
        assert sum(each.size for each in inner._master_weights.values()) == 392 // 2
        for found, expected in zip(wrapped.state_dict().values(), whole.parameters(), strict=True):
            close(found.astype("float32"), expected, 6e-3)
    settings.cpu_amp = False


def by_hand(**degrees):
    """The usual way with recompute: `no_sync`, then one reduction. Each rank leaves one layer unused."""
    start(degrees)
    model = nn.LayerList(nn.Linear(1, 1) for _ in range(3))
    model[RANK](paddle.full([1, 1], 4.0)).sum().backward()
    hybrid_parallel_util.fused_allreduce_gradients(model.parameters(), None)
    assert [float(each.weight.grad) for each in model[:2]] == [2, 2] and model[2].weight.grad is None
    assert fleet.util.get_file_shard(list("abc")) == [["a", "b"], ["c"]][RANK]
    assert (fleet.worker_index(), fleet.worker_num(), fleet.is_first_worker()) == (RANK, 2, RANK == 0)


def program(**degrees):
    rows = np.random.default_rng(0).normal(size=(4, 2, 3, 2)).astype("float32")
    start(degrees, gradient_merge=True, gradient_merge_configs={"k_steps": 2})
    paddle.enable_static()
    layer = nn.Linear(2, 1, nn.initializer.Constant(1.0 + RANK), False)
    loss = layer(paddle.static.data("x", [None, 2])).square().mean()
    fleet.distributed_optimizer(paddle.optimizer.SGD(0.1)).minimize(loss)
    executor, weight = paddle.static.Executor(), np.ones((2, 1))
    executor.run(paddle.static.default_startup_program())
    for step in rows:
        executor.run(feed={"x": step[RANK]}, fetch_list=[loss])
    for x in rows.reshape(2, 12, 2):
        weight -= 0.1 * 2 * x.T @ x @ weight / 12
    close(paddle.static.global_scope().find_var(layer.weight.name).get_tensor(), weight)
    paddle.disable_static()


for case in sys.argv[1:] if __name__ == "__main__" else ():
    name, _, options = case.partition(":")
    globals()[name](**{key: int(value) for key, value in (each.split("=") for each in options.split(","))})
    print("ok", case, flush=True)
