"""Layers, and the functions behind them."""

from . import functional
from .layers import *
