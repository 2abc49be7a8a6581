"""Exports one model of each architecture in a zoo, under whatever `import paddle` gives.

    python zoo_export.py LIBRARY RESULTS FOLDER [NAME ...] [--beside OUR RESULTS]

The batch is free. So are the lengths of texts and the sides of images, unless the model then fails to export.
Each model gets a subfolder with its files and its eager results, and a line in RESULTS as in zoo.py. Real Paddle
is given `--beside`, and only tries what we have refused.
"""

import argparse
import gc
import importlib
import sys
import traceback
import warnings
from pathlib import Path

import numpy as np
import paddle
import zoo
from harness import forbid_the_network, leave_for_paddle, seeded

# What the zoos also give a detector is for its loss.
_DETECTOR_INPUTS = ("image", "im_shape", "scale_factor", "img_whwh")


class _CalledError(Exception):
    pass


class _Flat(paddle.nn.Layer):
    """A model whose inputs and outputs are lists of tensors."""

    def __init__(self, model, arguments):
        super().__init__()
        self.model, self.arguments = model, paddle.utils.map_structure(lambda _: 0, arguments)

    def forward(self, tensors):
        args, kwargs = paddle.utils.pack_sequence_as(self.arguments, tensors)
        return zoo.tensors_in(self.model(*args, **kwargs))


def _prepared(build):
    """The model, inputs that are a batch of two, and its results for them."""

    def intercept(layer, args, kwargs):
        args = [{k: n[k] for k in _DETECTOR_INPUTS if k in n} if isinstance(n, dict) else n for n in args]
        raise _CalledError(args, kwargs)

    model, run = build()
    if model.training:
        raise ValueError("this way gives a loss, and the log says why the others fail")
    hook = seeded(model).register_forward_pre_hook(intercept, with_kwargs=True)
    try:
        run()
    except _CalledError as call:
        arguments = call.args
    hook.remove()
    arrays = [each.numpy() for each in paddle.utils.flatten(arguments)]
    arrays = [np.concatenate([each, each[..., ::-1]]) if len(each) == 1 else each for each in arrays]
    flat = _Flat(model, arguments)
    with paddle.no_grad():
        return flat, arrays, [each.numpy() for each in flat(list(map(paddle.to_tensor, arrays)))]


def _spec(array, freedom):
    is_text, is_image = array.dtype.kind == "i", array.ndim == 4
    free = (0,) if freedom == "batch" else (0, 1) if is_text else (0, 2, 3) if is_image else (0,)
    shape = [None if axis in free else size for axis, size in enumerate(array.shape)]
    return paddle.static.InputSpec(shape, array.dtype.name)


def _exported(folder, ways, freedoms):
    """The first of `freedoms` with which the model exports, and why the earlier ones fail."""
    prepared = zoo.first_that_works(ways, lambda build: {"prepared": _prepared(build)})
    if "error" in prepared:
        return {"not run": prepared["error"]}
    (model, arrays, results), refused = prepared["prepared"], {}
    for freedom in freedoms:
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("error", "Only paddle_jax")
                specs = [[_spec(each, freedom) for each in arrays]]
                paddle.jit.save(paddle.jit.to_static(model, specs, full_graph=True), str(folder / "model"))
        except Exception as failure:
            traceback.print_exc()
            refused[freedom] = zoo.described(failure)
        else:
            leave_for_paddle(folder, [(arrays, results)])
            return {"free": freedom, "refused": refused}
    return {"refused": refused}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    parser.add_argument("results", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--beside", type=Path)
    options = parser.parse_args()
    sys.addaudithook(forbid_the_network)
    models = list(importlib.import_module(f"zoos.{options.library}_zoo").models())
    gc.freeze()
    names = options.names or {architecture: name for architecture, name, _ in reversed(models)}.values()
    # PaddleClas's own tool leaves only the batch free.
    wanted = dict.fromkeys(names, ["sizes", "batch"][options.library == "paddleclas" :])
    if options.beside:
        wanted = {name: list(each.get("refused", ())) for name, each in zoo.read(options.beside).items()}
    done = zoo.read(options.results)
    for _, name, ways in models:
        if wanted.get(name) and name not in done:
            zoo.note(options.results, name, _exported, options.folder / name, enumerate(ways), wanted[name])


if __name__ == "__main__":
    main()
