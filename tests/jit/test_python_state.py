"""Whatever Python state a function reads or changes, `to_static` gives what eager mode gives."""

import argparse
import collections
import contextlib
import copy
import dataclasses
import enum
import functools
import gc
import io
import itertools
import logging
import operator
import os
import random
import signal
import sys
import threading
import time
import types
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import paddle
import pytest
from paddle import nn
from paddle.jit import EagerFallbackWarning, to_static

KINDS = {}
SCALE = 1.0
LOGGER = logging.getLogger(__name__)


def kind(make):
    """`make` returns a function that reads a number, and one that changes the number."""
    KINDS[make.__name__] = make
    return make


def setter(owner, name):
    return functools.partial(setattr, owner, name)


def item_setter(owner, key):
    return functools.partial(operator.setitem, owner, key)


class Box:
    def __init__(self, value=1.0):
        self.value = value


@kind
def a_global():
    return lambda: SCALE, item_setter(globals(), "SCALE")


@kind
def a_closure():
    value = 1.0

    def change(new):
        nonlocal value
        value = new

    return lambda: value, change


@kind
def an_inherited_class_attribute():
    base = type("Base", (), {"value": 1.0})
    instance = type("Derived", (base,), {})()
    return lambda: instance.value, setter(base, "value")


@kind
def an_attribute_that_comes_to_hide_the_class():
    instance = type("Settings", (), {"late": 1.0})()
    return lambda: instance.late, setter(instance, "late")


@kind
def a_module_attribute_that_was_missing():
    module = types.ModuleType("settings")
    return lambda: getattr(module, "missing", 1.0), setter(module, "missing")


@kind
def an_import_in_the_function():
    def read():
        from imported_settings import imported

        return imported

    return read, setter(sys.modules["imported_settings"], "imported")


@kind
def a_chain_of_any_depth():
    head = last = Box()
    for _ in range(1500):
        head = Box({"next": [head]})

    def read():
        box = head
        for _ in range(1500):
            box = box.value["next"][0]
        return box.value

    return read, setter(last, "value")


@kind
def an_array():
    array = np.ones(3)
    view = array[1:]
    return lambda: float(view.mean()), item_setter(array, slice(None))


@kind
def a_set():
    values = {1.0}
    return lambda: max(values), lambda new: (values.clear(), values.add(new))


@kind
def a_deque():
    values = collections.deque([1.0], maxlen=1)
    return lambda: values[0], values.append


@kind
def a_slot():
    instance = type("Slotted", (), {"__slots__": ("slot",)})()
    return lambda: getattr(instance, "slot", 1.0), setter(instance, "slot")


@kind
def a_long_list():
    values = [1.0] * 1000
    return lambda: values[900], item_setter(values, 900)


@kind
def a_dict_key():
    table = {1.0: None}
    return lambda: sum(table), lambda new: (table.clear(), table.setdefault(new))


@kind
def the_order_of_a_dict():
    table = collections.OrderedDict.fromkeys([1.0, 2.0, 3.0, 4.0])
    return lambda: list(table)[0], lambda new: table.move_to_end(new, last=False)  # noqa: RUF015


@kind
def a_mutable_default():
    def read(options={"value": 1.0}):  # noqa: B006
        return options["value"]

    return read, item_setter(read.__defaults__[0], "value")


@kind
def a_replaced_default():
    def read(*, value=1.0):
        return value

    return read, lambda new: setattr(read, "__kwdefaults__", {"value": new})


@kind
def a_function_attribute():
    def read():
        return read.value

    read.value = 1.0
    return read, setter(read, "value")


@kind
def the_environment():
    return lambda: float(os.environ.get("STATE_A", 1)), lambda new: os.environ.update(STATE_A=str(new))


@kind
def getenv():
    return lambda: float(os.getenv("STATE_B", "1")), lambda new: os.environ.update(STATE_B=str(new))


def scheduled(read):
    schedule = paddle.optimizer.lr.LambdaDecay(1.0, lambda epoch: epoch or 1)
    return functools.partial(read, schedule), lambda new: schedule.step(int(new))


@kind
def a_called_scheduler():
    return scheduled(lambda schedule: schedule())


@kind
def a_schedulers_attribute():
    return scheduled(lambda schedule: schedule.last_lr)


@kind
def a_schedulers_method():
    return scheduled(lambda schedule: schedule.get_lr())


@kind
def a_property():
    box = Box()
    instance = type("Computed", (), {"computed": property(lambda self: box.value)})()
    return lambda: instance.computed, setter(box, "value")


@kind
def a_special_method():
    box = Box()
    instance = type("Indexed", (), {"__getitem__": lambda self, key: box.value})()
    return lambda: instance[0], setter(box, "value")


@kind
def a_dict_with_attributes():
    options = type("Options", (dict,), {"__getattr__": dict.__getitem__})(rate=1.0)
    return lambda: options.rate, item_setter(options, "rate")


@kind
def a_generator_function():
    box = Box()

    def values():
        yield box.value

    return lambda: sum(values()), setter(box, "value")


@kind
def a_callback():
    box = Box()

    def callback(_):
        return box.value

    return lambda: sum(map(callback, [0])), setter(box, "value")


@kind
def a_callback_in_an_attribute():
    box = Box()
    holder = Box(lambda _: box.value)

    def read():
        chosen = holder.value if box else abs
        return sum(map(chosen, [0]))

    return read, setter(box, "value")


@kind
def a_decorated_function():
    box = Box()

    @paddle.no_grad()
    def read():
        return box.value

    return read, setter(box, "value")


@kind
def a_context_manager():
    box = Box()

    @contextlib.contextmanager
    def entered():
        yield box.value

    def read():
        with entered() as value:
            return value

    return read, setter(box, "value")


@kind
def a_constructor():
    box = Box()

    class Made:
        def __init__(self):
            self.made = box.value

    return lambda: Made().made, setter(box, "value")


@kind
def a_replaced_method():
    instance = type("Patched", (), {"method": lambda self: 1.0})()
    return lambda: instance.method(), lambda new: setattr(type(instance), "method", lambda self: new)


@kind
def a_computed_name():
    options = argparse.Namespace(weight_1=1.0)
    return lambda: getattr(options, f"weight_{len('a')}"), setter(options, "weight_1")


@kind
def a_method_with_a_computed_name():
    box = Box()

    class Base:
        def step_1(self):
            return box.value

    class Steps(Base):
        @property
        def current(self):
            return getattr(self, f"step_{len('a')}")()

    steps = Steps()
    return lambda: steps.current, setter(box, "value")


@kind
def a_format_string():
    options = types.SimpleNamespace(formatted=1.0)
    return lambda: float("{0.formatted}".format(options)), setter(options, "formatted")  # noqa: UP030, UP032


@kind
def a_patched_built_in_layer():
    layer = nn.ReLU()
    return lambda: layer(paddle.ones([])), lambda new: setattr(nn.ReLU, "forward", lambda self, x: x * new)


@kind
def every_attribute():
    options = types.SimpleNamespace(unnamed=1.0)
    return lambda: sum(vars(options).values()), setter(options, "unnamed")


@kind
def a_dataclass():
    options = dataclasses.make_dataclass("Options", ["field"])(1.0)
    return lambda: dataclasses.astuple(copy.copy(options))[0], setter(options, "field")


@kind
def an_enum():
    levels = enum.Enum("Level", "A B C D", module=__name__)
    box = Box(levels.A)
    return lambda: box.value.value, lambda new: setattr(box, "value", levels(new))


@kind
def a_cached_result():
    options = functools.cache(lambda: Box())
    return lambda: options().value, setter(options(), "value")


@kind
def a_dispatched_function():
    box, read = Box(), functools.singledispatch(lambda _: 0)
    read.register(int, lambda _: box.value)
    return lambda: read(0), setter(box, "value")


@kind
def a_weak_reference():
    box = Box()
    reference = weakref.ref(box)
    return lambda: reference().value, setter(box, "value")


@kind
def a_shape_alone():
    tensor = paddle.zeros([1, 12])
    return lambda: tensor.shape[0], lambda new: tensor.reshape_([int(new), -1])


@kind
def a_tensors_attribute():
    tensor = paddle.zeros([1])
    return lambda: getattr(tensor, "factor", 1.0), setter(tensor, "factor")


@kind
def a_built_in_layers_setting():
    layer = nn.Sequential(nn.Sequential(nn.LeakyReLU(1.0)))
    return lambda: -layer(-paddle.ones([])), setter(layer[0][0], "_negative_slope")


@kind
def a_forward_hook():
    box, layer = Box(), nn.Identity()
    layer.register_forward_post_hook(lambda layer, inputs, output: output * box.value)
    return lambda: layer(paddle.ones([])), setter(box, "value")


@pytest.fixture(autouse=True)
def first_values(monkeypatch):
    monkeypatch.setitem(globals(), "SCALE", 1.0)
    monkeypatch.setitem(sys.modules, "imported_settings", types.ModuleType("imported_settings"))
    sys.modules["imported_settings"].imported = 1.0
    monkeypatch.setattr(nn.ReLU, "forward", nn.ReLU.forward)
    for name in ("STATE_A", "STATE_B"):
        monkeypatch.setenv(name, "1")


@pytest.mark.parametrize("name", KINDS)
def test_a_change_is_noticed_and_the_same_state_is_repeated(name):
    read, change = KINDS[name]()
    static, x = to_static(lambda x: x * read(), full_graph=True), paddle.ones([])
    assert [static(x).item() for _ in range(3)] == [1, 1, 1]
    for value in (2.0, 3.0):
        change(value)
        captures = static.get_traced_count()
        assert [static(x).item() for _ in range(3)] == [value] * 3
        assert static.get_traced_count() == captures + 1


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_to_state_of_every_kind(seed):
    chance = random.Random(seed)
    names = sorted(KINDS)[seed::3]
    reads, changes = zip(*(KINDS[name]() for name in names))
    values = [1.0] * len(names)
    static = to_static(lambda x: paddle.stack([x * read() for read in reads]))
    for _ in range(12):
        for position in chance.sample(range(len(names)), chance.randrange(3)):
            values[position] = float(chance.randint(1, 4))
            changes[position](values[position])
        for x in (chance.randint(1, 9), chance.randint(1, 9)):
            assert static(paddle.to_tensor(float(x))).tolist() == [x * value for value in values]
    assert static.get_traced_count() <= 13


def test_random_changes_reach_the_parts_of_a_split_function():
    chance, names = random.Random(0), sorted(KINDS)
    reads, changes = zip(*(KINDS[name]() for name in names))
    values = [1.0] * len(names)

    class Part(nn.Layer):
        def forward(self, x):
            return paddle.stack([x * read() for read in reads])

    part = Part()
    static = to_static(lambda x: part(x * float(x)))
    with pytest.warns(EagerFallbackWarning, match="needs the value"):
        for _ in range(5):
            for x in (1.0, 2.0, 3.0):
                assert static(paddle.to_tensor(x)).tolist() == [x * x * value for value in values]
            for position in chance.sample(range(len(names)), 12):
                values[position] = float(chance.randint(1, 4))
                changes[position](values[position])


def test_state_that_is_not_read_and_calls_that_are_not_made_cost_no_capture():
    class Options:
        @property
        def first(self):
            return [getattr(self, name) for name in self.__dict__]

    class Net(nn.Layer):
        def __init__(self):
            super().__init__()
            self.linear, self.history, self.verbose = nn.Linear(1, 1), [], False
            self.options = Options()

        def noisy(self, x):
            return np.random.rand()

        def forward(self, x):
            if self.verbose or self.options.first:
                print(time.time(), *map(self.noisy, [x]), *map(print, [x]))
                LOGGER.warning("%s", np.random.rand())
            outputs = []
            outputs.append(self.linear(x))
            return outputs[0]

    net = to_static(Net())
    for step in range(4):
        net.history.append(net(paddle.ones([1])))
        setattr(net, f"added_{step}", step)
    assert net.forward.get_traced_count() == 1


def counter():
    box = Box(0)

    def advance():
        factor = box.value
        box.value = factor + 1
        return factor

    return advance


def thread_local():
    local = threading.local()
    return lambda: vars(local).setdefault("values", [0, 1, 2, 3, 4]).pop()


def seeding():
    return lambda: (paddle.seed(5), paddle.rand([]))[1]


def loading():
    file = io.BytesIO()
    for value in range(5):
        paddle.save(value, file)
    file.seek(0)
    return lambda: paddle.load(file)


def drawing(generator):
    return lambda: generator.random()


def global_numpy():
    np.random.seed(0)
    return lambda: np.random.rand()


@pytest.mark.parametrize(
    "make",
    [
        counter, thread_local, seeding, loading, global_numpy,
        lambda: drawing(random.Random(0)),
        lambda: drawing(np.random.default_rng(0)),
        lambda: functools.partial(next, itertools.count()),
        lambda: functools.partial(next, (each for each in range(9))),
        lambda: list(range(9)).pop,
    ],
)  # fmt: skip
def test_what_differs_on_each_call_runs_on_each_call(make):
    eager = make()
    want, draw = [float(eager()) for _ in range(5)], make()
    static = to_static(lambda x: x * draw(), full_graph=True)
    with pytest.warns(EagerFallbackWarning) as said:
        np.testing.assert_allclose([static(paddle.ones([])).item() for _ in range(5)], want, rtol=1e-6)
    assert len(said) == 1


def test_side_effects_happen_on_each_call(capsys):
    box, log = Box(0), []

    def count(x):
        box.value += 1
        return x

    with pytest.warns(EagerFallbackWarning):
        for function in (count, lambda x: log.append(1), lambda x: print("called")):
            static = to_static(function)
            for _ in range(4):
                static(paddle.ones([]))
    assert (box.value, log, capsys.readouterr().out) == (4, [1] * 4, "called\n" * 4)


def test_a_write_of_the_same_value_is_made_again_once_undone():
    layer = nn.Linear(1, 1)

    @to_static
    def frozen(x):
        layer.eval()
        result = layer(x)
        layer.bias.stop_gradient = True
        return result

    for _ in range(2):
        for _ in range(3):
            frozen(paddle.ones([1]))
            assert not layer.training and layer.bias.stop_gradient
        layer.train()
        layer.bias.stop_gradient = False
    assert frozen.get_traced_count() <= 3


def test_a_setter_runs_on_each_call():
    log = []
    logged = type("Logged", (), {"value": property(None, lambda self, new: log.append(new))})()

    def program():
        logged.value = 1

    static = to_static(program)
    with pytest.warns(EagerFallbackWarning):
        assert [(static(), len(log))[1] for _ in range(4)] == [1, 2, 3, 4]


def test_what_a_call_lets_go_of_is_freed_when_it_returns():
    boxes = [Box()]
    reference = weakref.ref(boxes[0])
    to_static(lambda: boxes.clear())()
    assert reference() is None


def test_a_first_call_may_set_things_up(capsys):
    box = Box(None)

    @to_static
    def scaled(x):
        if box.value is None:
            print("building")
            box.value = paddle.full([], 3.0)
        return x * box.value

    assert [scaled(paddle.ones([])).item() for _ in range(4)] == [3] * 4
    assert (scaled.get_traced_count(), capsys.readouterr().out) == (2, "building\n")


@pytest.mark.parametrize("is_local", [False, True])
def test_a_path_not_taken_changes_nothing(is_local):
    outside = Box(0)

    def counted(x, box):
        box.value += 1
        return x

    @to_static
    def program(x):
        box = Box(0) if is_local else outside
        if x > 0:
            x = counted(x, box)
        return x * (box.value + 1)

    with pytest.warns(EagerFallbackWarning, match="side effects"):
        assert [program(paddle.to_tensor(each)).item() for each in (-1, 1)] == [-1, 2]


def test_an_optimizers_settings_reach_a_captured_step():
    def run(wrap):
        weight = paddle.create_parameter([1], "float32", default_initializer=nn.initializer.Constant(0))
        clip = nn.ClipGradByValue(1.0)
        optimizer = paddle.optimizer.SGD(1.0, [weight], grad_clip=clip)
        step = wrap(lambda: ((weight * 10).sum().backward(), optimizer.step(), optimizer.clear_grad()))
        for clip.max in (1.0, 1.0, 1.0, 4.0, 4.0):
            step()
        return weight.item()

    assert run(to_static) == run(lambda step: step) == -11


def test_arguments_that_compare_equal_and_attributes_of_arguments():
    static = to_static(lambda x, zero: x / zero * getattr(x, "factor", 1))
    x = paddle.ones([])
    assert [static(x, zero).item() for zero in (0.0, -0.0)] == [np.inf, -np.inf]
    x.factor = -1
    assert static(x, 0.0).item() == -np.inf


def test_an_argument_of_a_container_class_with_state_of_its_own():
    class Batch(dict):
        shift = 0.0
        shifted = property(lambda self: self["x"] + self.shift)

    static, batch = to_static(lambda batch: batch.shifted * batch.weight), Batch(x=paddle.ones([]))
    seen = []
    for batch.weight, Batch.shift in [(1, 0.0), (1, 0.0), (2, 0.0), (2, 3.0)]:
        seen.append(static(batch).item())
    assert seen == [1, 1, 2, 8] and static.get_traced_count() == 3


def test_a_returned_object_is_the_same_object():
    values = [1]
    static = to_static(lambda x: (x + 1, values))
    assert all(static(paddle.ones([]))[1] is values for _ in range(3))
    passing = to_static(lambda given: given)
    with pytest.warns(EagerFallbackWarning):
        assert all(passing(values) is values for _ in range(3))


@pytest.mark.parametrize(
    "cut",
    [lambda x: x[0], lambda x: x.t()[1:][0], lambda x: x.reshape([-1]), lambda x: x.detach(), lambda x: x + 0],
)
@pytest.mark.parametrize("given", [lambda table: table, lambda table: table[1:]])
def test_a_returned_view_shares_writes_on_every_call(cut, given):
    def run(function):
        table = paddle.arange(9.0).reshape([3, 3]).clone()
        view = function(given(table))
        table.add_(paddle.ones([3, 3]))
        seen = view.tolist()
        view.scale_(2.0)
        return seen, table.tolist(), view.is_contiguous()

    static = to_static(cut)
    assert [run(static) for _ in range(3)] == [run(cut)] * 3
    assert static.get_traced_count() == 1


def test_results_that_are_views_of_each_other_and_their_gradients():
    def parts(x):
        y = x * x
        return y[0], y[:, 1]

    def run(function):
        x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]], stop_gradient=False)
        row, column = function(x)
        row.scale_(3.0)
        column.sum().backward()
        return column.tolist(), x.grad.tolist()

    static = to_static(parts)
    assert [run(static) for _ in range(3)] == [([12, 16], [[0, 12], [0, 8]])] * 3


def test_a_view_at_a_tensors_position_follows_its_own_row():
    static = to_static(lambda table, row: table[row])
    with pytest.warns(EagerFallbackWarning, match="view"):
        for row in range(3):
            table = paddle.zeros([3])
            view = static(table, paddle.to_tensor(row))
            table.add_(paddle.arange(3.0))
            assert view.item() == row


def test_threads_may_make_the_first_calls_together(tmp_path):
    """The collector's callbacks let another thread in while Python builds a syntax tree."""
    source = "def f(x):\n" + "    if x.ndim == 0:\n        x = x + (1 * (1 * (1 * 1)))\n" * 20 + "    return x\n"
    (tmp_path / "f.py").write_text(source)
    scope = {}
    exec(compile(source, str(tmp_path / "f.py"), "exec"), scope)
    static, start = to_static(scope["f"]), threading.Barrier(4)

    def call(value):
        start.wait()
        return static(paddle.to_tensor(value)).item()

    gc.callbacks.append(lambda *_: time.sleep(1e-4))
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(call, range(4))) == [20, 21, 22, 23]
    finally:
        gc.callbacks.pop()
    assert gc.isenabled()


@pytest.mark.parametrize("intruder", ["signal", "finalizer"])
def test_a_handler_may_read_and_save_at_any_moment_of_a_first_call(intruder):
    def program(x):
        if x.sum() > 0:
            total.add_(x)
        else:
            total.add_(x * 100)
        return total * 2

    def save(*_):
        paddle.save(total, io.BytesIO())
        seen.append(total.tolist())

    def intrude(frame, event, argument):
        if event == "call" and next(calls) == moment:
            if intruder == "signal":
                raised.append(moment)
                signal.raise_signal(signal.SIGUSR1)
            else:
                garbage = Box()
                garbage.value = garbage
                weakref.finalize(garbage, save)
                del garbage
                gc.set_threshold(1)

    def run():
        sys.setprofile(intrude)
        try:
            return static(x)
        finally:
            sys.setprofile(None)
            gc.set_threshold(*thresholds)

    x, thresholds = paddle.ones([1]), gc.get_threshold()
    previous = signal.signal(signal.SIGUSR1, save)
    try:
        for moment in (-1, -1):  # the second counts the calls once nothing is cold  # noqa: B007
            total, static, calls = paddle.zeros([1]), to_static(program, full_graph=True), itertools.count()
            run()
        count = next(calls)
        for moment in range(1, count, count // 12):  # noqa: B007
            total, static, calls = paddle.zeros([1]), to_static(program, full_graph=True), itertools.count()
            seen, raised = [], []
            first = run()
            gc.collect(1)
            assert [first.item(), static(x).item(), static(-x).item()] == [2, 4, -196]
            assert all(each in ([0], [1], [2], [-98]) for each in seen) and len(seen) >= len(raised)
            assert static.get_traced_count() <= 2
    finally:
        signal.signal(signal.SIGUSR1, previous)
