"""Static graph: accumulate gradients over micro-batches in persistable variables; compare with one big batch."""

import json

import numpy as np
import paddle
from paddle import static

paddle.enable_static()
rng = np.random.RandomState(9)
MICRO, LR = 4, 0.2
X = rng.randn(3, MICRO, 5, 6).astype("float32")
Y = np.sin(X.sum(-1, keepdims=True) / 2).astype("float32")
W1, W2 = (0.4 * rng.randn(6, 8)).astype("float32"), (0.4 * rng.randn(8, 1)).astype("float32")


def network(tag):
    x, y = static.data("x", [-1, 6]), static.data("y", [-1, 1])
    params = [
        static.create_parameter(
            w.shape, "float32", name=f"{tag}_w{i}", default_initializer=paddle.nn.initializer.Assign(w)
        )
        for i, w in enumerate((W1, W2))
    ]
    out = paddle.matmul(paddle.tanh(x @ params[0]), params[1])
    return paddle.mean(paddle.nn.functional.square_error_cost(out, y)), params


exe = static.Executor(paddle.CPUPlace())

big, big_startup = static.Program(), static.Program()
with static.program_guard(big, big_startup):
    big_loss, _ = network("big")
    _, params_grads = paddle.optimizer.SGD(LR).minimize(big_loss)
first_grad = {p.name: g for p, g in params_grads}["big_w0"]
exe.run(big_startup)
big_losses, big_grads = [], []
for xs, ys in zip(X, Y):
    value, grad = exe.run(big, {"x": xs.reshape(-1, 6), "y": ys.reshape(-1, 1)}, [big_loss, first_grad])
    big_losses.append(float(value))
    big_grads.append(float(np.linalg.norm(grad)))

main, startup = static.Program(), static.Program()
with static.program_guard(main, startup):
    loss, params = network("acc")
    flush = static.data("flush", [1], "float32")  # 1 on the last micro-batch of a step, otherwise 0
    grads = static.gradients([loss], params)
    totals = []
    for i, (p, g) in enumerate(zip(params, grads)):
        buffer = static.create_parameter(
            p.shape, "float32", name=f"sum_{i}", default_initializer=paddle.nn.initializer.Constant(0.0)
        )
        buffer.stop_gradient = True
        total = buffer + g / MICRO
        paddle.assign(p - LR * flush * total, output=p)
        paddle.assign(total * (1 - flush), output=buffer)
        totals.append(paddle.linalg.norm(total))
exe.run(startup)
micro_losses, running_norms = [], []
for xs, ys in zip(X, Y):
    for k in range(MICRO):
        feed = {"x": xs[k], "y": ys[k], "flush": np.array([k == MICRO - 1], "float32")}
        value, norm = exe.run(main, feed=feed, fetch_list=[loss, totals[0]])
        micro_losses.append(float(value))
        running_norms.append(float(norm))

final = {n: np.array(static.global_scope().find_var(n).get_tensor()) for n in ("big_w0", "acc_w0", "sum_0")}
paddle.disable_static()
print(
    json.dumps(
        {
            "big_losses": big_losses,
            "big_grad_norms": big_grads,
            "micro_losses": micro_losses,
            "running_grad_norms": running_norms,
            "weight_norms": [float(paddle.to_tensor(w).norm()) for w in final.values()],
            "same_weights": int(np.allclose(final["big_w0"], final["acc_w0"], atol=1e-5)),
            "dynamic_again": int(paddle.in_dynamic_mode()),
        }
    )
)
