"""Detector post-processing: box decoding, boolean masks, writes through views, NMS, target assignment."""

import json

import numpy as np
import paddle
import paddle.nn.functional as F

rng = np.random.RandomState(2)
GRID, STRIDE, CLASSES = 5, 8, 3
ys, xs = paddle.meshgrid(paddle.arange(GRID), paddle.arange(GRID))
centers = (paddle.stack([xs, ys], axis=-1).reshape([-1, 2]).astype("float32") + 0.5) * STRIDE
raw = paddle.to_tensor(rng.randn(GRID * GRID, 4 + CLASSES).astype("float32"), stop_gradient=False)


def decode(pred):
    size = paddle.exp(0.3 * pred[:, 2:4]) * 2.5 * STRIDE
    middle = centers + 2 * pred[:, :2]
    boxes = paddle.zeros([pred.shape[0], 4])
    boxes[:, :2] = middle - size / 2
    boxes[:, 2:] = middle + size / 2
    return boxes


def iou(a, b):
    corner1 = paddle.maximum(a[:, None, :2], b[None, :, :2])
    corner2 = paddle.minimum(a[:, None, 2:], b[None, :, 2:])
    inter = (corner2 - corner1).clip(min=0).prod(-1)
    area_a, area_b = (a[:, 2:] - a[:, :2]).prod(-1), (b[:, 2:] - b[:, :2]).prod(-1)
    return inter / (area_a.unsqueeze(1) + area_b.unsqueeze(0) - inter)


def nms(boxes, scores, threshold):
    order, keep = paddle.argsort(scores, descending=True), []
    while order.shape[0] > 0:
        keep.append(int(order[0]))
        if order.shape[0] == 1:
            break
        overlap = iou(boxes[keep[-1]].unsqueeze(0), paddle.gather(boxes, order[1:]))[0]
        order = order[1:][overlap <= threshold]
    return paddle.to_tensor(keep)


# Inference side.
boxes = decode(raw).detach().clone()
boxes[:, 0::2] *= 1.5
boxes.clip_(min=1.0, max=55.0)
first_row = boxes[0]
first_row.add_(paddle.to_tensor([0.5, 0.5, 0.5, 0.5]))  # a view: this changes `boxes`
probs = F.sigmoid(raw[:, 4:]).detach()
scores, labels = probs.max(axis=1), probs.argmax(axis=1)
mask = (scores > 0.6) & ~(boxes[:, 2] - boxes[:, 0] < 18)
kept, kept_scores, kept_labels = boxes[mask], paddle.masked_select(scores, mask), labels[mask]
keep = nms(kept, kept_scores, 0.3)
library_keep = paddle.vision.ops.nms(kept, 0.3, kept_scores)
result = paddle.concat([kept_labels[keep].cast("float32")[:, None], kept_scores[keep][:, None], kept[keep]], 1)
classes, counts = paddle.unique(kept_labels, return_counts=True)
nothing = boxes[scores > 2.0]

# Training side: gradients flow back through the slice assignments in decode().
truth = paddle.to_tensor([[2.0, 3.0, 21.0, 24.0], [17.0, 14.0, 38.0, 37.0]])
predicted = decode(raw)
overlaps = iou(predicted, truth)
matched = overlaps.argmax(1)
matched[overlaps.max(1) < 0.35] = -1
positive = paddle.nonzero(matched >= 0).squeeze(1)
target = paddle.zeros([GRID * GRID, CLASSES])
target[positive, matched[positive]] = 1.0
loss = F.smooth_l1_loss(paddle.index_select(predicted, positive), truth[matched[positive]])
loss += F.binary_cross_entropy_with_logits(raw[:, 4:], target)
loss.backward()
print(
    json.dumps(
        {
            "first_box": boxes[0].tolist(),
            "candidates": int(mask.sum()),
            "count_dtype": str(mask.sum().dtype),
            "keep": keep.tolist(),
            "library_keep": library_keep.tolist(),
            "detections": result[:4].numpy().tolist(),
            "classes": classes.tolist(),
            "counts": counts.tolist(),
            "empty_shape": nothing.shape,
            "with_empty_shape": paddle.concat([nothing, kept]).shape,
            "matched": matched.tolist(),
            "loss": float(loss),
            "loss_shape": loss.shape,
            "grad_l1": raw.grad.abs().sum(0).tolist(),
            "stop_gradient": [int(t.stop_gradient) for t in (predicted, boxes, target)],
        }
    )
)
