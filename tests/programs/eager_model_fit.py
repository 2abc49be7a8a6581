"""The high-level API: paddle.Model with fit, evaluate, predict, callbacks, save and load."""

import json
import os
import tempfile

import numpy as np
import paddle
from paddle import nn
from paddle.static import InputSpec

rng = np.random.RandomState(4)
CENTERS = rng.randn(3, 10)


class Blobs(paddle.io.Dataset):
    def __init__(self, n):
        self.y = rng.randint(0, 3, (n, 1)).astype("int64")
        self.x = (CENTERS[self.y[:, 0]] + 1.5 * rng.randn(n, 10)).astype("float32")

    def __getitem__(self, i):
        return self.x[i], self.y[i]

    def __len__(self):
        return len(self.x)


class History(paddle.callbacks.Callback):
    def __init__(self):
        super().__init__()
        self.losses, self.lrs, self.eval_losses, self.keys = [], [], [], []

    def on_train_batch_end(self, step, logs=None):
        self.losses.append(float(np.ravel(logs["loss"])[0]))
        self.keys = sorted(logs)

    def on_epoch_begin(self, epoch, logs=None):
        self.lrs.append(self.model._optimizer.get_lr())

    def on_eval_end(self, logs=None):
        self.eval_losses.append(float(np.ravel(logs["loss"])[0]))


def build():
    net = nn.Sequential(("hidden", nn.Linear(10, 16)), ("act", nn.Tanh()), ("out", nn.Linear(16, 3)))
    for p in net.parameters():
        p.set_value((0.3 * rng.randn(*p.shape)).astype("float32"))
    model = paddle.Model(net, InputSpec([None, 10], "float32", "x"), InputSpec([None, 1], "int64", "y"))
    sched = paddle.optimizer.lr.StepDecay(0.03, step_size=4, gamma=0.7)
    model.prepare(
        paddle.optimizer.Adam(sched, parameters=model.parameters()),
        nn.CrossEntropyLoss(),
        paddle.metric.Accuracy(),
    )
    return model


train, valid = Blobs(60), Blobs(25)
model, history = build(), History()
stopper = paddle.callbacks.EarlyStopping(
    "loss", mode="min", patience=2, min_delta=0.5, verbose=0, save_best_model=False
)
with tempfile.TemporaryDirectory() as folder:
    model.fit(
        train,
        valid,
        batch_size=16,
        epochs=8,
        shuffle=False,
        verbose=0,
        save_dir=folder,
        save_freq=2,
        callbacks=[history, stopper],
    )
    files = sorted(os.listdir(folder))
    restored = build()
    restored.load(os.path.join(folder, "final"), reset_optimizer=True)

result = restored.evaluate(valid, batch_size=10, verbose=0)
(logits,) = restored.predict(valid, batch_size=10, stack_outputs=True, verbose=0)
info = restored.summary()
print(
    json.dumps(
        {
            "losses": history.losses,
            "lrs": history.lrs,
            "eval_losses": history.eval_losses,
            "log_keys": history.keys,
            "files": files,
            "result_keys": sorted(result),
            "final_loss": float(np.ravel(result["loss"])[0]),
            "final_acc": float(result["acc"]),
            "predictions": logits.argmax(1).tolist(),
            "total_params": int(info["total_params"]),
            "trainable_params": int(info["trainable_params"]),
        }
    )
)
