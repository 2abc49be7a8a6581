"""What the jobs and the zoos share. It runs under real Paddle too."""

import json
import re
import shutil
import socket
import zlib
from pathlib import Path

import numpy as np

KEPT = 32
OUTPUT_TOLERANCE = 1e-3
# If set, a job leaves what it serves in this folder.
exports_folder = None
# Drawing a large model's weights takes longer than running it, so all are cut from these.
NOISE = np.random.default_rng(0).standard_normal(1_000_003).astype("float32")
# The jobs that were asked for by name.
chosen = set()


def is_chosen(job):
    return not chosen or job in chosen


def forbid_the_network(event, arguments):
    """An audit hook."""
    if event == "socket.getaddrinfo" or (event == "socket.connect" and arguments[0].family != socket.AF_UNIX):
        raise RuntimeError(f"A library tried to reach {arguments}")


def forbid_other_hosts(event, arguments):
    """An audit hook for a rank, which reaches the others over loopback."""
    if event in ("socket.getaddrinfo", "socket.connect"):
        address = arguments if event == "socket.getaddrinfo" else arguments[1]
        if address[0] not in ("127.0.0.1", "localhost"):
            forbid_the_network(event, arguments)


def noise(name, shape):
    """Normal numbers that depend on `name` alone."""
    start, size = zlib.crc32(name.encode()) % (len(NOISE) // 2), int(np.prod(shape))
    return np.resize(NOISE[start : start + size], size).reshape(shape)


def seeded(model):
    """Replace the initial weights, which Paddle and paddle_jax draw differently. None is left at zero."""
    for name, weight in model.named_parameters():
        shape = tuple(weight.shape)
        if sum(size > 1 for size in shape) > 1:
            values = noise(name, shape) * np.float32((shape[0] if len(shape) == 2 else np.prod(shape[1:])) ** -0.5)
        else:
            values = noise(name, shape) * np.float32(0.1) + (weight.numpy() == 1).all()
        weight.set_value(np.asarray(values, str(weight.dtype).removeprefix("paddle.")))
    return model


def summary(result):
    """The shape, and the values; of a large array, a sample and its root mean square."""
    flat = np.asarray(result, float).ravel()
    if flat.size > KEPT:
        flat = np.append(flat[np.linspace(0, flat.size - 1, KEPT).astype(int)], np.sqrt(np.mean(flat**2)))
    return {"shape": list(np.shape(result)), "values": [float(f"{each:.8g}") for each in flat]}


def error(got, want):
    """The largest difference of two summaries, as a share of the largest wanted value."""
    if got["shape"] != want["shape"]:
        return np.inf
    differences = np.abs(np.subtract(got["values"], want["values"]))
    return differences.max(initial=0) / np.abs(want["values"]).max(initial=1e-30)


def within(tolerance):
    """For a job whose training magnifies rounding, as batch statistics of tiny images do."""

    def mark(job):
        job.tolerance = tolerance
        return job

    return mark


def descend(model, loss_of, steps=4, rate=1e-2):
    """The losses of a few steps with momentum."""
    import paddle

    clip = paddle.nn.ClipGradByGlobalNorm(1.0)
    optimizer, losses = paddle.optimizer.Momentum(rate, parameters=model.parameters(), grad_clip=clip), []
    for _ in range(steps):
        loss = loss_of()
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(loss.item())
    return losses


def leave_for_paddle(folder, runs):
    """Write pairs of inputs and outputs beside `folder/model.json`, as tests/graph/in_paddle.py reads them."""
    for number, (inputs, outputs) in enumerate(runs):
        files = {f"input_{i}": each for i, each in enumerate(inputs)}
        np.savez(Path(folder, f"run{number}.npz"), **files, **{f"output_{i}": n for i, n in enumerate(outputs)})
    is_random = bool(re.search(r'"1\.(uniform|gaussian|randint)"', Path(folder, "model.json").read_text()))
    Path(folder, "case.json").write_text(json.dumps({"random": is_random, "rtol": 0, "share": OUTPUT_TOLERANCE}))


def served(prefix, *inputs):
    """What a predictor makes of the inputs, which come in the export's order or as one dict by name."""
    from paddle import inference

    config = inference.Config(f"{prefix}.json", f"{prefix}.pdiparams")
    config.disable_mkldnn()
    config.disable_glog_info()
    predictor = inference.create_predictor(config)
    names = predictor.get_input_names()
    given = inputs[0] if isinstance(inputs[0], dict) else dict(zip(names, inputs, strict=True))
    for name in names:
        predictor.get_input_handle(name).copy_from_cpu(np.ascontiguousarray(given[name]))
    predictor.run()
    outputs = [predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()]
    if exports_folder is not None:
        exports_folder.mkdir(parents=True, exist_ok=True)
        for suffix in (".json", ".pdiparams"):
            shutil.copy(f"{prefix}{suffix}", exports_folder / f"model{suffix}")
        leave_for_paddle(exports_folder, [([given[name] for name in names], outputs)])
    return outputs


def exported(model, *specs, prefix="export/model"):
    """Save a model for inputs of these shapes and dtypes, and return where."""
    import paddle

    model.eval()
    specs = [paddle.static.InputSpec(*each) for each in specs]
    paddle.jit.save(paddle.jit.to_static(model, input_spec=specs, full_graph=True), prefix)
    return prefix
