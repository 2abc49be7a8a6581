"""What ordinary habits cost a training loop.

    python benchmarks/habits.py [--only NAME ...]

Each figure is the time of a loop with the habit, less the time that its added work takes alone, over the time of
the plain loop. The two loops take turns. Run it on an idle machine.
"""

import argparse
import statistics
import time

import paddle
from workloads import data, in_paddle

from paddle_jax import engine

EPOCH = 8


class Loop:
    """The plain loop, which reads its loss after each update."""

    options = staticmethod(dict)

    def __init__(self, name):
        self.net, self.batches = in_paddle.model(name), data.batches(name) * (EPOCH // 4)
        self.optimizer = in_paddle.optimizer(name, self.net, **self.options())

    def update(self, loss):
        loss.backward()
        self.optimizer.step()
        self.optimizer.clear_grad()

    def step(self, i, x, labels):
        self.update(loss := in_paddle.loss_of(self.net, x, labels))
        float(loss)

    def epoch(self):
        for i, batch in enumerate(self.batches):
            self.step(i, *batch)

    def added_work(self):
        pass


class ReadingTheLossFirst(Loop):
    def step(self, i, x, labels):
        float(loss := in_paddle.loss_of(self.net, x, labels))
        self.update(loss)


class LoggingRarely(Loop):
    total, count = 0.0, 0

    def step(self, i, x, labels):
        self.update(loss := in_paddle.loss_of(self.net, x, labels))
        self.total, self.count = self.total + loss.detach(), self.count + 1
        if self.count % 100 == 0:
            float(self.total)
            self.total = 0.0


class ASmallerLastBatch(Loop):
    def step(self, i, x, labels):
        rows = len(x) - 3 * (i == EPOCH - 1)
        super().step(i, x[:rows], labels[:rows])


class Accumulating(Loop):
    def step(self, i, x, labels):
        loss = in_paddle.loss_of(self.net, x, labels) / 4
        self.update(loss) if i % 4 == 3 else loss.backward()
        float(loss)


class Clipping(Loop):
    options = staticmethod(lambda: {"grad_clip": paddle.nn.ClipGradByGlobalNorm(1.0)})


class AveragingWeights(Loop):
    averages = None

    @paddle.no_grad()
    def average(self):
        weights = self.net.parameters()
        self.averages = [0.99 * old + 0.01 * new for old, new in zip(self.averages or weights, weights)]

    def step(self, i, x, labels):
        self.update(loss := in_paddle.loss_of(self.net, x, labels))
        self.average()
        float(loss)

    def added_work(self):
        for _ in self.batches:
            self.average()
            engine.synchronize()


class Evaluating(Loop):
    @paddle.no_grad()
    def added_work(self):
        self.net.eval()
        for x, labels in self.batches[:2]:
            float(paddle.metric.accuracy(self.net(paddle.to_tensor(x)), paddle.to_tensor(labels[:, None])))
        self.net.train()

    def epoch(self):
        super().epoch()
        self.added_work()


def seconds(work):
    start = time.perf_counter()
    work()
    engine.synchronize()
    return time.perf_counter() - start


def settled(loop):
    """Once an epoch has run without the interpreter, or nothing more is found worth compiling."""
    for _ in range(40):
        before = engine.stats().interpreted
        seconds(loop.epoch), seconds(loop.added_work)
        engine.wait_for_compiler()
        if engine.stats().interpreted == before:
            break
    return loop


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=data.CLASSIFIERS, default=["mlp", "lenet", "transformer"])
    parser.add_argument("--seconds", type=float, default=3.0, help="for each habit and workload")
    options = parser.parse_args()
    plain = {name: settled(Loop(name)) for name in options.only}
    print(f"| Habit | {' | '.join(plain)} |\n|{'---|' * (1 + len(plain))}")
    for habit in Loop.__subclasses__():
        cells = []
        for name, base in plain.items():
            loop, ratios = settled(habit(name)), []
            deadline = time.perf_counter() + options.seconds
            while len(ratios) < 3 or time.perf_counter() < deadline:
                ratios.append((seconds(loop.epoch) - seconds(loop.added_work)) / seconds(base.epoch))
            cells.append(f"{statistics.median(ratios):.2f}")
        title = "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in habit.__name__)
        print(f"| {title.strip().capitalize()} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
