"""Ops for detection."""

from .. import _lazy
from ._boxes import box_coder, distribute_fpn_proposals, prior_box, yolo_box
from ._conv_norm_activation import ConvNormActivation
from ._deformable import DeformConv2D, deform_conv2d
from ._files import decode_jpeg, read_file
from ._regions import PSRoIPool, RoIAlign, RoIPool, psroi_pool, roi_align, roi_pool
from ._suppression import generate_proposals, matrix_nms, nms
from ._yolo_loss import yolo_loss

__all__ = [
    "ConvNormActivation",
    "DeformConv2D",
    "PSRoIPool",
    "RoIAlign",
    "RoIPool",
    "box_coder",
    "decode_jpeg",
    "deform_conv2d",
    "distribute_fpn_proposals",
    "generate_proposals",
    "matrix_nms",
    "nms",
    "prior_box",
    "psroi_pool",
    "read_file",
    "roi_align",
    "roi_pool",
    "yolo_box",
    "yolo_loss",
]
__getattr__ = _lazy.loader(__name__)
