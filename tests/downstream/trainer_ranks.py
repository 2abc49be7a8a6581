"""What each rank runs for paddleformers' jobs on several ranks, whose names are the arguments.

A job loads a model from Hugging Face's layout, trains up to a checkpoint, resumes from it with a new model and
Trainer, and saves the result in Hugging Face's layout.
"""

import json
import sys
from pathlib import Path

import paddle
import paddle.distributed as dist
from harness import forbid_other_hosts
from jobs.paddleformers_jobs import ON_RANKS, TOKENS, UNFUSED, trainer_of, training_arguments
from paddleformers import transformers
from paddleformers.transformers.configuration_utils import LlmMetaConfig


def new_trainer(name, options, last_step=None):
    dist.destroy_process_group()  # or the arguments would keep the last job's groups
    copies = dist.get_world_size()
    for kind in ("tensor", "pipeline"):
        copies //= options.get(f"{kind}_model_parallel_size", 1)
    # The library clips across ranks only with `amp_master_grad`, which needs `bf16`. On a CPU that is float32.
    own = {key: each for key, each in options.items() if not key.startswith("virtual")}
    arguments = training_arguments(name, bf16=True, per_device_train_batch_size=2 // copies, **own)
    config = transformers.LlamaConfig.from_pretrained(ON_RANKS[name][0])
    LlmMetaConfig.set_llm_config(config, arguments)
    config.update({key: options[key] for key in options.keys() - own.keys()})
    # With "eager" attention, the library's pipeline is not causal unless it is given a mask.
    config.update(UNFUSED | {"_attn_implementation": "sdpa", "max_sequence_length": TOKENS.shape[1] - 1})
    is_pipeline = arguments.pipeline_model_parallel_size > 1
    kind = transformers.LlamaForCausalLMPipe if is_pipeline else transformers.LlamaForCausalLM
    return trainer_of(kind.from_pretrained(ON_RANKS[name][0], config=config), arguments, last_step)


def run(name):
    *_, before, after = ON_RANKS[name]
    with paddle.utils.unique_name.guard():
        trainer, first = new_trainer(name, before, last_step=3)
        trainer.train()
    dist.barrier()
    with paddle.utils.unique_name.guard():
        trainer, second = new_trainer(name, after)
        trainer.train(resume_from_checkpoint=f"{name}/checkpoint-3")
        trainer.save_model(last_fc_to_hf=True)
    if dist.get_rank() == 0:
        Path(name, "losses.json").write_text(json.dumps(first + second))


if __name__ == "__main__":
    sys.addaudithook(forbid_other_hosts)
    for each in sys.argv[1:]:
        run(each)
