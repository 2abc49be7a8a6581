"""Image classifier: worker DataLoader, warm-up + cosine schedule, clipping, eval with a metric."""

import json

import numpy as np
import paddle
import paddle.nn as nn
import paddle.nn.functional as F
from paddle.io import DataLoader, Dataset
from paddle.vision import transforms as T

rng = np.random.RandomState(0)
PATTERNS = rng.rand(4, 12, 12, 3)


class Shapes(Dataset):
    def __init__(self, n):
        self.labels = rng.randint(0, 4, n).astype("int64")
        self.images = (0.6 * PATTERNS[self.labels] + 0.4 * rng.rand(n, 12, 12, 3)).astype("float32")
        self.transform = T.Compose([T.Transpose(), T.Normalize([0.5] * 3, [0.25] * 3)])

    def __getitem__(self, i):
        return self.transform(self.images[i]), self.labels[i : i + 1]

    def __len__(self):
        return len(self.labels)


def attr(*shape):
    return paddle.ParamAttr(initializer=nn.initializer.Assign((0.2 * rng.randn(*shape)).astype("float32")))


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2D(3, 8, 3, padding=1, weight_attr=attr(8, 3, 3, 3), bias_attr=False),
            nn.BatchNorm2D(8),
            nn.ReLU(),
            nn.MaxPool2D(2),
        )
        self.conv = nn.Conv2D(8, 8, 3, stride=2, padding="SAME", groups=2, weight_attr=attr(8, 4, 3, 3))
        self.pool = nn.AdaptiveAvgPool2D(2)
        self.fc = nn.Linear(32, 4, weight_attr=attr(32, 4))

    def forward(self, x):
        x = F.hardswish(self.conv(self.stem(x)))
        return self.fc(paddle.flatten(self.pool(x), 1))


def main():
    paddle.set_device("cpu")
    train = DataLoader(Shapes(52), batch_size=16, num_workers=2, drop_last=True)
    valid = DataLoader(Shapes(21), batch_size=8)
    net = Net()
    cosine = paddle.optimizer.lr.CosineAnnealingDecay(0.05, T_max=8)
    sched = paddle.optimizer.lr.LinearWarmup(cosine, warmup_steps=3, start_lr=0.01, end_lr=0.05)
    opt = paddle.optimizer.Momentum(
        sched,
        0.9,
        parameters=net.parameters(),
        weight_decay=paddle.regularizer.L2Decay(1e-2),
        grad_clip=nn.ClipGradByGlobalNorm(1.0),
    )
    losses, lrs = [], []
    for _ in range(3):
        net.train()
        for x, y in train():
            loss = F.cross_entropy(net(x), y)
            loss.backward()
            opt.step()
            opt.clear_grad()
            losses.append(float(loss))
            lrs.append(opt.get_lr())
            sched.step()

    net.eval()
    metric, valid_losses = paddle.metric.Accuracy(topk=(1, 2)), []
    with paddle.no_grad():
        for x, y in valid:
            logits = net(x)
            metric.update(metric.compute(logits, y))
            valid_losses.append(nn.CrossEntropyLoss()(logits, y).item())
    print(
        json.dumps(
            {
                "losses": losses,
                "lrs": lrs,
                "valid_losses": valid_losses,
                "accuracy": [float(a) for a in metric.accumulate()],
                "metric_names": metric.name(),
                "batches": [len(train), len(valid)],
                "last_batch": x.shape,
                "label_dtype": str(y.dtype),
                "running_variance": net.stem[1]._variance.tolist(),
                "state_keys": list(net.state_dict()),
                "param_names": [p.name for p in net.parameters()],
                "eval_stop_gradient": int(logits.stop_gradient),
            }
        )
    )


if __name__ == "__main__":
    main()
