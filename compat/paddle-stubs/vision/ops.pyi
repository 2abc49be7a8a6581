# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle import in_dynamic_mode
from paddle.nn import Layer as _Layer
from paddle.nn import Parameter
from paddle.nn import Sequential as _Sequential
from typing import Any
from typing import Literal
from typing import Union
from typing import overload
from paddle.nn import BatchNorm2D as BatchNorm2D
from paddle.nn import Conv2D as Conv2D
class ConvNormActivation(_Sequential):
    "A convolution, a norm and an activation; either of the last two may be None.\n\nBy default the padding keeps the image's size at stride 1, and there is a bias only where there is no norm."
    def __init__(self, in_channels: int, out_channels: int, kernel_size: Any = 3, stride: Any = 1, padding: Any = None, groups: int = 1, norm_layer: Any = ..., activation_layer: Any = ..., dilation: Any = 1, bias: Any = None) -> None: ...
class DeformConv2D(_Layer):
    'Applies `deform_conv2d`; the offsets and mask are inputs, not parameters.'
    _deformable_groups: Any
    _dilation: Any
    _groups: Any
    _in_channels: Any
    _kernel_size: Any
    _out_channels: Any
    _padding: Any
    _stride: Any
    bias: Union[Parameter, Any]
    weight: Union[Parameter, Any]
    def __init__(self, in_channels: int, out_channels: int, kernel_size: Any, stride: Any = 1, padding: Any = 0, dilation: Any = 1, deformable_groups: int = 1, groups: int = 1, weight_attr: Any = None, bias_attr: Any = None) -> None: ...
    def forward(self, x: Tensor, offset: Tensor, mask: Tensor | None = None) -> Tensor: ...
from paddle.nn import Layer as Layer
from paddle.fft import LayerHelper as LayerHelper
from paddle.nn.initializer import Normal as Normal
class PSRoIPool(_Layer):
    'Applies `psroi_pool`.'
    _output_size: Any
    _spatial_scale: Any
    def __init__(self, output_size: Any, spatial_scale: float = 1.0) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor: ...
from paddle.nn import ReLU as ReLU
class RoIAlign(_Layer):
    'Applies `roi_align`.'
    _output_size: Any
    _spatial_scale: Any
    def __init__(self, output_size: Any, spatial_scale: float = 1.0) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor, aligned: bool = True) -> Tensor: ...
class RoIPool(_Layer):
    'Applies `roi_pool`.'
    _output_size: Any
    _spatial_scale: Any
    def __init__(self, output_size: Any, spatial_scale: float = 1.0) -> None: ...
    def extra_repr(self) -> str: ...
    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor: ...
from paddle.nn import Sequential as Sequential
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
_add_with_axis: Any
_current_expected_place: Any
def box_coder(prior_box: Tensor, prior_box_var: Tensor | None, target_box: Tensor, code_type: str = 'encode_center_size', box_normalized: bool = True, axis: int = 0, name: str | None = None, *, out: Any = None, dim: int = ...) -> Tensor: 'Each target as offsets from each prior, `[targets, priors, 4]`, or with "decode_center_size" the reverse.\n\nIn decoding, `axis` is the axis of `target_box` along which the priors are repeated.'
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
from paddle.framework import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from paddle.utils import convert_to_list as convert_to_list
from paddle.base import core as core
def decode_jpeg(x: Tensor, mode: str = 'unchanged', name: str | None = None, *, out: Any = None) -> Tensor: 'The CHW uint8 image in the bytes `x`, "unchanged", "gray" or "rgb". It is decoded on the host.'
def deform_conv2d(x: Tensor, offset: Tensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, deformable_groups: int = 1, groups: int = 1, mask: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'A convolution whose taps move by `offset`, a `(dy, dx)` per deformable group and tap, times `mask`.'
def distribute_fpn_proposals(fpn_rois: Tensor, min_level: int, max_level: int, refer_level: int, refer_scale: int, pixel_offset: bool = False, rois_num: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[list[Tensor], Tensor, list[Tensor]]: "Boxes by pyramid level, `floor(log2(sqrt(area) / refer_scale)) + refer_level`.\n\nAlso gives where each box went in the joined levels and, with `rois_num`, each level's count per image."
@overload
def generate_proposals(scores: Tensor, bbox_deltas: Tensor, img_size: Tensor, anchors: Tensor, variances: Tensor, pre_nms_top_n: int = 6000, post_nms_top_n: int = 1000, nms_thresh: float = 0.5, min_size: float = 0.1, eta: float = 1.0, pixel_offset: bool = False, return_rois_num: Literal[False] = False, name: str | None = None, *, out: Any = None) -> Tensor: "A region proposal network's boxes, their scores and their number for each image.\n\nThe best anchors are moved by their deltas, clipped to the image, and thinned by size and by `nms`. An image\nwith none left gets one box of zeros."
@overload
def generate_proposals(scores: Tensor, bbox_deltas: Tensor, img_size: Tensor, anchors: Tensor, variances: Tensor, pre_nms_top_n: int = 6000, post_nms_top_n: int = 1000, nms_thresh: float = 0.5, min_size: float = 0.1, eta: float = 1.0, pixel_offset: bool = False, return_rois_num: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, ...]: ...
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
@overload
def matrix_nms(bboxes: Tensor, scores: Tensor, score_threshold: float, post_threshold: float, nms_top_k: int, keep_top_k: int, use_gaussian: bool = False, gaussian_sigma: float = 2.0, background_label: int = 0, normalized: bool = True, return_index: Literal[False] = False, return_rois_num: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: "Lowers each box's score by its overlap with better ones (SOLOv2) rather than dropping it.\n\nTakes `[images, boxes, 4]` and `[images, classes, boxes]`. Gives rows of class, score and corners, their\nnumber for each image, and their indices among all the boxes."
@overload
def matrix_nms(bboxes: Tensor, scores: Tensor, score_threshold: float, post_threshold: float, nms_top_k: int, keep_top_k: int, use_gaussian: bool = False, gaussian_sigma: float = 2.0, background_label: int = 0, normalized: bool = True, return_index: bool = False, return_rois_num: bool = True, name: str | None = None, *, out: Any = None) -> tuple[Tensor, ...]: ...
def nms(boxes: Tensor, iou_threshold: float = 0.3, scores: Tensor | None = None, category_idxs: Tensor | None = None, categories: Sequence[int] | None = None, top_k: int | None = None, *, out: Any = None) -> Tensor: 'The indices of the `[x1, y1, x2, y2]` boxes that no better box overlaps by more than `iou_threshold`.\n\nThey come best first; without `scores`, earlier is better. With `category_idxs`, boxes compete only within\ntheir category, and those not in `categories` are dropped.'
paddle: Any
def prior_box(input: Tensor, image: Tensor, min_sizes: Any, max_sizes: Any = None, aspect_ratios: Any = ..., variance: Sequence[float] = ..., flip: bool = False, clip: bool = False, steps: Sequence[float] = ..., offset: float = 0.5, min_max_aspect_ratios_order: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: "SSD's anchors for each cell of `input`, as fractions of `image`, and their variances: `[h, w, n, 4]`."
def psroi_pool(x: Tensor, boxes: Tensor, boxes_num: Tensor, output_size: Any, spatial_scale: float = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The mean of each bin over channels of its own: `x` has one per output channel and bin.'
def read_file(filename: Any, name: str | None = None) -> Tensor: "The file's bytes, as a 1-D uint8 tensor."
def roi_align(x: Tensor, boxes: Tensor, boxes_num: Tensor, output_size: Any, spatial_scale: float = 1.0, sampling_ratio: int = -1, aligned: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: 'The mean of bilinear samples in each bin of each `[x1, y1, x2, y2]` box; `boxes_num` counts them by image.\n\nA bin takes `sampling_ratio` samples along each axis, or about one per pixel if that is not positive.'
def roi_pool(x: Tensor, boxes: Tensor, boxes_num: Tensor, output_size: Any, spatial_scale: float = 1.0, name: str | None = None, *, out: Any = None) -> Tensor: 'The largest value in each bin of each box, once that is rounded to pixels. An empty bin gives 0.'
def yolo_box(x: Tensor, img_size: Tensor, anchors: int | Sequence[int] | Tensor, class_num: int, conf_thresh: float, downsample_ratio: int, clip_bbox: bool = True, name: str | None = None, scale_x_y: float = 1.0, iou_aware: bool = False, iou_aware_factor: float = 0.5, *, out: Any = None) -> tuple[Tensor, Tensor]: "A YOLOv3 head's corners in pixels of `img_size`, and its class scores; zeros below `conf_thresh`."
def yolo_loss(x: Tensor, gt_box: Tensor, gt_label: Tensor, anchors: int | Sequence[int] | Tensor, anchor_mask: int | Sequence[int] | Tensor, class_num: int, ignore_thresh: float, downsample_ratio: int, gt_score: Tensor | None = None, use_label_smooth: bool = True, name: str | None = None, scale_x_y: float = 1.0, *, out: Any = None) -> Tensor: "Each image's sum of box, class and objectness losses.\n\n`gt_box` holds centres and sizes as fractions of the image; boxes of size 0 are padding, whatever their label."
in_dygraph_mode = in_dynamic_mode
