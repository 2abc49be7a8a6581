"""Static graph: Program/Executor training, checkpoints, and saving the Program itself."""

import json
import os
import tempfile

import numpy as np
import paddle
from paddle import static

paddle.enable_static()
rng = np.random.RandomState(8)
X = rng.randn(8, 10, 5).astype("float32")
Y = (X @ rng.randn(5, 3)).argmax(-1)[..., None].astype("int64")


def attr(name, *shape):
    value = (0.4 * rng.randn(*shape)).astype("float32")
    return paddle.ParamAttr(name=name, initializer=paddle.nn.initializer.Assign(value))


def network():
    x = static.data("x", [None, 5], "float32")
    y = static.data("y", [None, 1], "int64")
    hidden = static.nn.fc(x, 8, weight_attr=attr("w1", 5, 8), bias_attr=attr("b1", 8), activation="tanh")
    logits = paddle.nn.Linear(8, 3, weight_attr=attr("w2", 8, 3), bias_attr=attr("b2", 3))(hidden)
    return x, logits, paddle.nn.functional.cross_entropy(logits, y)


main, startup, test = static.Program(), static.Program(), static.Program()
with static.program_guard(main, startup):
    x, logits, loss = network()
    paddle.optimizer.Momentum(0.1, momentum=0.9).minimize(loss)
with static.program_guard(test, static.Program()):  # shares the weights with `main` by name
    _, _, test_loss = network()

exe = static.Executor(paddle.CPUPlace())
exe.run(startup)


def run(program, steps, fetch=loss):
    return [float(exe.run(program, feed={"x": X[i], "y": Y[i]}, fetch_list=[fetch])[0]) for i in steps]


def weight(name):
    return np.array(static.global_scope().find_var(name).get_tensor())


with tempfile.TemporaryDirectory() as folder:
    first = run(main, range(4))
    static.save(main, os.path.join(folder, "ckpt"))
    saved_files = sorted(os.listdir(folder))
    straight = run(main, range(4, 8))
    static.load(main, os.path.join(folder, "ckpt"), exe)
    resumed = run(main, range(4, 8))

    state = main.state_dict("param")
    paddle.save(state, os.path.join(folder, "final.pdparams"))
    trained_norm = float(np.linalg.norm(weight("w1")))
    exe.run(startup)
    reset_norm = float(np.linalg.norm(weight("w1")))
    main.set_state_dict(paddle.load(os.path.join(folder, "final.pdparams")), static.global_scope())
    restored_norm = float(np.linalg.norm(weight("w1")))

    paddle.save(main, os.path.join(folder, "main.json"))
    reloaded = paddle.load(os.path.join(folder, "main.json"))
    reloaded_params = sorted(p.name for p in reloaded.global_block().all_parameters())

    static.save_inference_model(os.path.join(folder, "infer"), [x], [logits], exe, program=main)
    program, feeds, fetches = static.load_inference_model(os.path.join(folder, "infer"), exe)
    (served,) = exe.run(program, feed={feeds[0]: X[0, :3]}, fetch_list=fetches)

print(
    json.dumps(
        {
            "first": first,
            "straight": straight,
            "resumed": resumed,
            "test_losses": run(test, [0, 0, 1], test_loss),
            "saved_files": saved_files,
            "state_keys": sorted(state),
            "w1_norms": [trained_norm, reset_norm, restored_norm],
            "reloaded_type": type(reloaded).__name__,
            "reloaded_params": reloaded_params,
            "feeds": feeds,
            "served": served.tolist(),
            "logits_shape": list(logits.shape),
        }
    )
)
