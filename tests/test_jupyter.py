"""What a notebook's user sees, in a real kernel."""

import base64
import re
import zlib

import numpy as np
import paddle
import pytest
import treescope
from jupyter_client.manager import KernelManager
from paddle import nn

TIMEOUT = 300
TRAINING = """
import numpy as np

class Points(paddle.io.Dataset):
    def __len__(self):
        return 240

    def __getitem__(self, index):
        x = np.float32([index / 240, 1])
        return x, x[:1] * 3

model = paddle.Model(paddle.nn.Sequential(paddle.nn.Linear(2, 200), paddle.nn.Linear(200, 1)))
model.prepare(paddle.optimizer.Adam(0.01, parameters=model.parameters()), paddle.nn.MSELoss())
"""


class Kernel:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def messages(self, code, watch=lambda message: None):
        found = []

        def receive(message):
            found.append(message["content"] | {"kind": message["msg_type"]})
            watch(found[-1])

        self.client.execute_interactive(code, output_hook=receive, timeout=TIMEOUT, stop_on_error=False)
        return found

    def run(self, code):
        """The data of the cell's result, if it has one."""
        found = self.messages(code)
        assert not [each for each in found if each["kind"] == "error"]
        return next((each["data"] for each in found if each["kind"] == "execute_result"), None)

    def value(self, code):
        return eval(self.run(code)["text/plain"])


@pytest.fixture(scope="module")
def kernel():
    manager = KernelManager(ip="127.0.0.1")
    manager.kernel_spec_manager.kernel_dirs = []  # this interpreter, whatever kernels are installed
    manager.start_kernel()
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(TIMEOUT)
        started = Kernel(manager, client)
        started.run("import sys, jax, paddle\nfrom paddle_jax import engine")
        yield started
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.mark.slow
def test_a_trivial_cell_compiles_nothing_and_displays_load_on_demand(kernel):
    kernel.run(
        "events = []\n"
        "jax.monitoring.register_event_duration_secs_listener(lambda name, *_, **__: events.append(name))"
    )
    assert kernel.run("paddle.to_tensor([1.0, 2.0]) * 2 + 1").keys() == {"text/plain"}
    assert kernel.value("'treescope' in sys.modules") is False
    assert "text/html" in kernel.run("paddle.nn.Linear(8, 8)(paddle.rand([4, 8])).tanh()")
    assert "text/html" in kernel.run("paddle.nn.Linear(8, 8)")
    compiles = "sum('backend_compile' in name for name in events)"
    assert kernel.value(f"{compiles}, engine.stats().compiles") == (0, 0)
    assert kernel.value(f"jax.jit(lambda x: x + 1)(1); {compiles}") == 1


def test_redefining_a_static_function(kernel):
    for factor in (2, 3, 2):
        kernel.run(
            "@paddle.jit.to_static(full_graph=True)\n"
            "def scaled(x):\n"
            "    if x.sum() > 0:\n"
            f"        x = x * {factor}\n"
            "    return x\n"
        )
        found = kernel.value(
            "[scaled(paddle.to_tensor(x)).item() for x in (1.0, -1.0)], scaled.get_traced_count()"
        )
        assert found == ([factor, -1], 1)


def test_rerunning_a_cell_that_trains_shows_live_bars(kernel):
    for _ in range(2):
        found = kernel.messages(TRAINING + "model.fit(Points(), batch_size=8, epochs=2)")
        assert "error" not in [each["kind"] for each in found]
        bars = {each["transient"]["display_id"]: each["data"] for each in found if "transient" in each}
        assert len(bars) == 2 and "update_display_data" in [each["kind"] for each in found]
        for bar in bars.values():
            assert '<progress value="30" max="30"' in bar["text/html"] and "loss: " in bar["text/plain"]
        assert "step 30/30" not in "".join(each.get("text", "") for each in found)


@pytest.mark.slow
@pytest.mark.parametrize("prepare", ["", "paddle.jit.to_static(model.network)"], ids=["eager", "to_static"])
def test_interrupting_training(kernel, prepare):
    kernel.run(TRAINING + prepare)
    for wait in (1, 4, 9):
        seen = []

        def interrupt(message, seen=seen, wait=wait):
            if message["kind"] == "display_data":
                seen.append(message)
                if len(seen) == wait:
                    kernel.manager.interrupt_kernel()

        found = kernel.messages("model.fit(Points(), batch_size=8, epochs=10**6)", interrupt)
        assert [each["ename"] for each in found if each["kind"] == "error"] == ["KeyboardInterrupt"]
    kernel.run("model.fit(Points(), batch_size=8, epochs=3, verbose=0)")
    assert kernel.value("float(model.evaluate(Points(), batch_size=240, verbose=0)['loss'][0])") < 0.05


def unpacked(page):
    """Treescope's HTML, which is deflated inside the page."""
    pieces = re.findall(r'<script type="application/octet-stream"\s*>([\w+/=]+)</script>', page)
    return "".join(zlib.decompress(base64.b64decode(each)).decode() for each in pieces)


def test_names_are_escaped():
    class Odd(nn.Linear):
        def extra_repr(self):
            return "<i>setting</i>"

    Odd.__name__ = "<u>Odd</u>"
    layer = nn.Sequential(("<b>child</b>", Odd(2, 3)))
    layer.register_buffer("<em>buffer</em>", paddle.ones([1]))
    page = layer._repr_mimebundle_()["text/html"]
    for tag in ("i>setting", "u>Odd", "b>child", "em>buffer"):
        assert f"<{tag}" not in page + unpacked(page) and f"&lt;{tag.replace('>', '&gt;')}" in unpacked(page)
    assert "9 trainable" in unpacked(page)


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int64", "bfloat16", "float16", "float64", "complex64"])
def test_every_dtype_has_a_picture(dtype):
    page = unpacked(
        paddle.to_tensor(np.arange(24).reshape(2, 3, 4) % 2).astype(dtype)._repr_mimebundle_()["text/html"]
    )
    assert f"shape=[2, 3, 4], dtype={dtype}" in page and "mean 0.5, std 0.5, 0 to 1" in page


def test_a_large_tensor_gives_a_small_page():
    page = paddle.to_tensor(np.random.default_rng(0).random((2000, 2000), "float32"))._repr_mimebundle_()[
        "text/html"
    ]
    assert len(page) < 80_000 and "in a sample of" in unpacked(page)


def test_odd_tensors_and_containers():
    assert "20 NaN or infinite" in unpacked(paddle.full([20], np.nan)._repr_mimebundle_()["text/html"])
    tree = {"layer": nn.Linear(2, 3), "one": paddle.ones([]), "none": paddle.ones([0])}
    text = treescope.render_to_text(tree)
    assert all(each in text for each in ("Linear(in_features=2", "Tensor(shape=[],", "Tensor(shape=[0],"))
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program()):
            for name, shape in (("free", [None, 50]), ("fixed", [4, 50])):
                assert paddle.static.data(name, shape)._repr_mimebundle_() == {}
    finally:
        paddle.disable_static()


def test_explaining_draws_a_picture_of_the_cells_lines(kernel):
    found = kernel.messages("import time\nwith paddle.explaining():\n    time.sleep(0.2)  # <b>")
    (shown,) = [each["data"] for each in found if each["kind"] == "display_data"]
    assert "time.sleep(0.2)  # &lt;b&gt;" in shown["text/html"] and "your Python" in shown["text/plain"]
