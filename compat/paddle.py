"""Makes `import paddle` give paddle_jax. A single file, so that it shares no path with real Paddle."""

import _paddle_compat

_paddle_compat.install()
