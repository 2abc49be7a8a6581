"""Counts the ops of Paddle 3.3.1 that a graph may use here: `python -m tests.static.paddle_graphs.census`.

The list is Paddle's own: the forward ops of its PIR headers that its build for the CPU has registered.
"""

import re

from paddle_jax._graph.opset.schema import schemas
from paddle_jax.static._paddle_graphs._rules import RULES

# The ops that no exported model of dense tensors on one machine holds, as patterns.
NOT_FOR_INFERENCE = {
    "communication": """all_gather all_reduce all_to_all barrier broadcast c_.* global_.* mp_allreduce_sum
    partial_(allgather|recv|send) reduce reduce_scatter sync_calc_stream""",
    "optimizers and their helpers": """coalesce_tensor decayed_adagrad dgc_.* distributed_fused_lamb_init dpsgd
    ftrl sparse_momentum""",
    "selected rows": ".*_sr get_tensor_from_selected_rows merge_selected_rows",
    "level-of-detail tensors": """attention_lstm beam_search(_decode)? fused_embedding_fc_lstm fused_seqpool_cvm
    fusion_(gru|lstm|seq.*) gru im2sequence lod_reset lstm match_matrix_tensor pyramid_hash sequence_(?!mask).*""",
}
# The file's reader takes these itself.
NOT_OPS = {"data"}


def census():
    groups = {name: [] for name in ("loads", "does not load", *NOT_FOR_INFERENCE)}
    for op in schemas():
        aside = (name for name, each in NOT_FOR_INFERENCE.items() if re.fullmatch("|".join(each.split()), op))
        loads = op in NOT_OPS or op.removesuffix("_") in RULES["PIR"]
        groups["loads" if loads else next(aside, "does not load")].append(op)
    return groups


if __name__ == "__main__":
    found = census()
    for group, ops in found.items():
        print(f"{group}: {len(ops)}", *([] if group == "loads" else ["\n ", *ops]))
    loading, rest = len(found["loads"]), len(found["does not load"])
    print(f"{loading} of {loading + rest} inference ops load ({loading / (loading + rest):.0%}).")
