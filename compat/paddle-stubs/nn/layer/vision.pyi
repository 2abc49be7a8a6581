# Written by `python -m tests.api.stubs`.
from paddle.nn import ChannelShuffle as ChannelShuffle
from paddle.nn import Layer as Layer
from paddle.nn import PixelShuffle as PixelShuffle
from paddle.nn import PixelUnshuffle as PixelUnshuffle
from paddle.nn import functional as functional
