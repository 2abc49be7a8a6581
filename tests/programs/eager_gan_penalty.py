"""Wasserstein GAN with a gradient penalty, a custom PyLayer, and layer and tensor hooks."""

import json

import numpy as np
import paddle
import paddle.nn as nn
from paddle.autograd import PyLayer

rng = np.random.RandomState(3)


def sample(*shape):
    return paddle.to_tensor(rng.randn(*shape), dtype="float32")


class DampedTanh(PyLayer):
    """tanh whose backward is deliberately not the true derivative."""

    @staticmethod
    def forward(ctx, x, damping):
        y = paddle.tanh(x)
        ctx.save_for_backward(y)
        ctx.damping = damping
        return y

    @staticmethod
    def backward(ctx, dy):
        (y,) = ctx.saved_tensor()
        return dy * (1 - ctx.damping * paddle.square(y))


class Generator(nn.Layer):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(4, 4 * 4 * 4)
        self.up = nn.Conv2DTranspose(4, 1, 4, stride=2, padding=1)

    def forward(self, z):
        return DampedTanh.apply(self.up(nn.functional.silu(self.fc(z)).reshape([-1, 4, 4, 4])), 0.5)


class Rows(nn.Layer):
    def forward(self, x):  # nn.Flatten has no second derivative in Paddle 3.3.1
        return x.reshape([x.shape[0], -1])


gen = Generator()
critic = nn.Sequential(
    nn.Conv2D(1, 4, 3, stride=2, padding=1),
    nn.LeakyReLU(0.2),
    Rows(),
    nn.Linear(64, 8),
    nn.Tanh(),
    nn.Linear(8, 1, bias_attr=False),
)
for p in gen.parameters() + critic.parameters():
    p.set_value(0.2 * sample(*p.shape))
opt_g = paddle.optimizer.Adam(2e-3, beta1=0.5, beta2=0.9, epsilon=1e-5, parameters=gen.parameters())
opt_c = paddle.optimizer.RMSProp(2e-3, parameters=critic.parameters())

activations, fake_grads = [], []
handle = critic[1].register_forward_post_hook(lambda layer, args, out: activations.append(float(out.abs().mean())))
gen.register_forward_pre_hook(lambda layer, args: (args[0] * 1.5,))
gen.fc.weight.register_hook(lambda g: g.clip(-0.01, 0.01))


def penalty(real, fake):
    alpha = paddle.to_tensor(rng.rand(real.shape[0], 1, 1, 1).astype("float32"))
    mixed = (alpha * real + (1 - alpha) * fake).detach()
    mixed.stop_gradient = False
    score = critic(mixed)
    (g,) = paddle.grad(score, mixed, grad_outputs=paddle.ones_like(score), create_graph=True, retain_graph=True)
    return ((paddle.sqrt(paddle.sum(g.flatten(1) ** 2, axis=1) + 1e-12) - 1) ** 2).mean()


log = {"critic": [], "penalty": [], "generator": []}
for step in range(5):
    real, fake = 0.3 * sample(6, 1, 8, 8) + 0.5, gen(sample(6, 4))
    for p in critic.parameters():
        p.trainable = True
    gp = penalty(real, fake)
    loss_c = critic(fake.detach()).mean() - critic(real).mean() + 10 * gp
    opt_c.clear_grad()
    loss_c.backward()
    opt_c.step()

    for p in critic.parameters():
        p.trainable = False
    fake.register_hook(lambda g: fake_grads.append(float(g.norm())))
    loss_g = nn.functional.softplus(-critic(fake)).mean()
    opt_g.clear_grad()
    loss_g.backward()
    opt_g.step()
    handle.remove()
    for key, value in zip(log, (loss_c, gp, loss_g)):
        log[key].append(value.item())

print(
    json.dumps(
        {
            **log,
            "activations": activations,
            "fake_grads": fake_grads,
            "hooked_grad_max": float(gen.fc.weight.grad.abs().max()),
            "up_grad_norm": float(gen.up.weight.grad.norm()),
        }
    )
)
