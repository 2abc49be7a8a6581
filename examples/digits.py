"""Trains a small convolutional net on handwritten digits. This is an ordinary Paddle script.

The data is the test set of "Optical Recognition of Handwritten Digits" (E. Alpaydin and C. Kaynak, UCI Machine
Learning Repository), which scikit-learn ships: 1,797 images of 8 by 8 pixels.
"""

import time

import numpy as np
import paddle
import paddle.nn.functional as F
from paddle import nn
from paddle.io import DataLoader, Dataset
from sklearn.datasets import load_digits

EPOCHS, HELD_OUT = 15, 360


class Digits(Dataset):
    def __init__(self, images, labels):
        self.images = images[:, None].astype("float32") / 16
        self.labels = labels[:, None].astype("int64")

    def __getitem__(self, index):
        return self.images[index], self.labels[index]

    def __len__(self):
        return len(self.labels)


def block(channels_in, channels_out):
    return nn.Conv2D(channels_in, channels_out, 3, padding=1), nn.BatchNorm2D(channels_out), nn.ReLU()


@paddle.no_grad()
def evaluate(net, loader):
    net.eval()
    accuracy = paddle.metric.Accuracy()
    for images, labels in loader:
        accuracy.update(accuracy.compute(net(images), labels))
    return accuracy.accumulate()


def main():
    paddle.seed(0)
    np.random.seed(0)
    digits = load_digits()
    test, train = np.split(np.random.permutation(len(digits.target)), [HELD_OUT])
    training = DataLoader(
        Digits(digits.images[train], digits.target[train]), batch_size=32, shuffle=True, drop_last=True
    )
    held_out = DataLoader(Digits(digits.images[test], digits.target[test]), batch_size=120)

    net = nn.Sequential(
        *block(1, 32), *block(32, 64), nn.MaxPool2D(2), nn.Flatten(), nn.Dropout(0.3), nn.Linear(64 * 4 * 4, 10)
    )
    schedule = paddle.optimizer.lr.CosineAnnealingDecay(2e-3, T_max=EPOCHS * len(training))
    optimizer = paddle.optimizer.AdamW(schedule, parameters=net.parameters())

    for epoch in range(1, EPOCHS + 1):
        net.train()
        start, losses = time.perf_counter(), []
        for images, labels in training:
            loss = F.cross_entropy(net(images), labels)
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            schedule.step()
            losses.append(float(loss))
        step_ms = 1000 * (time.perf_counter() - start) / len(losses)
        accuracy = evaluate(net, held_out)
        print(f"epoch {epoch:2}/{EPOCHS}: loss {np.mean(losses):.4f}, {step_ms:.1f} ms a step", end=", ")
        print(f"held-out accuracy {accuracy:.1%}", flush=True)
    print(f"accuracy on {HELD_OUT} held-out digits: {accuracy:.1%}")


if __name__ == "__main__":
    main()
