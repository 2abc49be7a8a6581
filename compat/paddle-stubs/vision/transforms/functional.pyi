# Written by `python -m tests.api.stubs`.
from paddle.static import Variable as _Variable
from paddle.vision.transforms import functional_cv2
from paddle.vision.transforms import functional_tensor
from typing import Any
from paddle.static import Variable as Variable
_is_numpy_image: Any
_is_pil_image: Any
_is_tensor_image: Any
from paddle.vision.transforms import adjust_brightness as adjust_brightness
from paddle.vision.transforms import adjust_contrast as adjust_contrast
from paddle.vision.transforms import adjust_hue as adjust_hue
from paddle.vision.transforms import adjust_saturation as adjust_saturation
from paddle.vision.transforms import affine as affine
from paddle.vision.transforms import center_crop as center_crop
from paddle.vision.transforms import crop as crop
from paddle.vision.transforms import erase as erase
from paddle.vision.transforms import hflip as hflip
from paddle.vision.transforms import normalize as normalize
from paddle.vision.transforms import pad as pad
paddle: Any
from paddle.vision.transforms import perspective as perspective
from paddle.vision.transforms import resize as resize
from paddle.vision.transforms import rotate as rotate
from paddle.vision.transforms import to_grayscale as to_grayscale
from paddle.vision.transforms import to_tensor as to_tensor
from paddle.vision.transforms import vflip as vflip
F_cv2 = functional_cv2
F_t = functional_tensor
Value = _Variable
