__version__ = "0.1.0"
# The release of Paddle whose behaviour this package follows.
PADDLE_VERSION = "3.3.1"
