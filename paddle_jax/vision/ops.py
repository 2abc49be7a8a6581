"""Ops for detection."""

from ._suppression import nms

__all__ = ["nms"]
