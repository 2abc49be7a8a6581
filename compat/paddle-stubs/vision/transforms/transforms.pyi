# Written by `python -m tests.api.stubs`.
from paddle.vision.transforms import functional
from typing import Any
from paddle.vision.transforms import BaseTransform as BaseTransform
from paddle.vision.transforms import BrightnessTransform as BrightnessTransform
from paddle.vision.transforms import CenterCrop as CenterCrop
from paddle.vision.transforms import ColorJitter as ColorJitter
from paddle.vision.transforms import Compose as Compose
from paddle.vision.transforms import ContrastTransform as ContrastTransform
from paddle.vision.transforms import Grayscale as Grayscale
from paddle.vision.transforms import HueTransform as HueTransform
from paddle.vision.transforms import Normalize as Normalize
from paddle.vision.transforms import Pad as Pad
from paddle.vision.transforms import RandomAffine as RandomAffine
from paddle.vision.transforms import RandomCrop as RandomCrop
from paddle.vision.transforms import RandomErasing as RandomErasing
from paddle.vision.transforms import RandomHorizontalFlip as RandomHorizontalFlip
from paddle.vision.transforms import RandomPerspective as RandomPerspective
from paddle.vision.transforms import RandomResizedCrop as RandomResizedCrop
from paddle.vision.transforms import RandomRotation as RandomRotation
from paddle.vision.transforms import RandomVerticalFlip as RandomVerticalFlip
from paddle.vision.transforms import Resize as Resize
from paddle.vision.transforms import SaturationTransform as SaturationTransform
from paddle.vision.transforms import ToTensor as ToTensor
from paddle.vision.transforms import Transpose as Transpose
_check_input: Any
paddle: Any
F = functional
