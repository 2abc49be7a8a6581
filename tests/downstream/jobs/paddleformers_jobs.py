"""paddleformers: tiny language models that train, are saved and loaded, and generate."""

import atexit
import functools
import json
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np
import paddle
from harness import is_chosen
from safetensors.numpy import load_file

TOKENS = np.random.RandomState(0).randint(3, 96, (16, 13))
UNFUSED = {"fuse_rms_norm": False, "fuse_swiglu": False, "fuse_linear": False, "_attn_implementation": "eager"}
FUSED = {"fuse_rms_norm": True, "fuse_swiglu": True, "fuse_linear": True, "_attn_implementation": "flashmask"}
# Above 2**20 elements in a weight, below which stage 3 of sharding leaves it whole.
WIDE = {"intermediate_size": 2**15 + 2, "num_hidden_layers": 1}
DEEP = {"num_hidden_layers": 4, "tie_word_embeddings": True}


def drawn(name, shape):
    return np.random.RandomState(zlib.crc32(name.encode())).standard_normal(shape)


def seeded(model):
    for name, parameter in model.named_parameters():
        if not parameter.stop_gradient:
            parameter.set_value((0.1 * drawn(name, parameter.shape) + ("norm" in name)).astype("float32"))
    return model


def tiny(family, options):
    from paddleformers import transformers

    config = getattr(transformers, f"{family}Config")(
        vocab_size=96, hidden_size=32, intermediate_size=64, num_hidden_layers=2, num_attention_heads=4,
        num_key_value_heads=2, head_dim=8, max_position_embeddings=64, pad_token_id=0, bos_token_id=1,
        eos_token_id=2, dtype="float32",
    )  # fmt: skip
    for name, value in options.items():
        setattr(config, name, value)
    return seeded(getattr(transformers, f"{family.removesuffix('Text')}ForCausalLM")(config))


def trained(model, steps=8):
    optimizer = paddle.optimizer.AdamW(
        3e-3, parameters=model.parameters(), grad_clip=paddle.nn.ClipGradByGlobalNorm(1.0)
    )
    losses = []
    for step in range(steps):
        batch = paddle.to_tensor(TOKENS[step % 2 :: 4])
        loss = model(input_ids=batch[:, :-1], labels=batch[:, 1:], return_dict=True).loss
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(loss.item())
    return losses


def behaviour(model):
    model.eval()
    prompt = paddle.to_tensor(TOKENS[:2, :5])
    tokens, scores = model.generate(prompt, max_new_tokens=10, decode_strategy="greedy_search", use_cache=True)
    logits = model(input_ids=prompt, return_dict=True).logits
    return {"logits": logits.numpy(), "tokens": tokens.numpy(), "scores": scores.numpy()}


def saved_weights(folder):
    """One number for each weight in the files, which depends on its name and on the place of every element."""
    weights = {name: each for file in Path(folder).glob("*.safetensors") for name, each in load_file(file).items()}
    names = sorted(name for name in weights if "_tmp." not in name)  # Paddle also saves its temporaries
    return [drawn(name, weights[name].shape).ravel() @ weights[name].ravel() for name in names]


def life_cycle(family, options, folder):
    model = tiny(family, options)
    losses = trained(model)
    model.save_pretrained(folder)
    loaded = type(model).from_pretrained(folder, **options)
    return {"losses": losses, "saved": saved_weights(folder), **behaviour(loaded)}


def same_as(name):
    """For options that real Paddle's CPU build cannot run, and that must not change the numbers."""

    def mark(case):
        case.same_as = name
        return case

    return mark


def case_llama(folder):
    return life_cycle("Llama", UNFUSED, folder)


@same_as("llama")
def case_llama_fused(folder):
    return life_cycle("Llama", FUSED, folder)


class Sentences(paddle.io.Dataset):
    def __len__(self):
        return len(TOKENS)

    def __getitem__(self, index):
        return {"input_ids": TOKENS[index, :-1], "labels": TOKENS[index, 1:]}


def training_arguments(folder, **changes):
    from paddleformers.trainer import TrainingArguments

    usual = functools.partial(
        TrainingArguments,
        output_dir=folder, device="cpu", max_steps=6, per_device_train_batch_size=2, gradient_accumulation_steps=2,
        learning_rate=3e-3, warmup_steps=2, weight_decay=0.01, logging_steps=1, save_steps=3, report_to=[],
        disable_tqdm=True, dataloader_shuffle=False,
    )  # fmt: skip
    return usual(**changes)


def trainer_of(model, arguments, last_step=None):
    """A Trainer, and the list in which its losses appear."""
    from paddleformers.trainer import Trainer, TrainerCallback

    losses = []

    class Losses(TrainerCallback):
        def on_log(self, args, state, control, logs=None, **kwargs):
            losses.extend([logs["loss"]] if "loss" in logs else [])
            control.should_training_stop |= state.global_step == last_step

    return Trainer(model=model, args=arguments, train_dataset=Sentences(), callbacks=[Losses()]), losses


def case_llama_trainer(folder, options=UNFUSED):
    model = tiny("Llama", options)
    trainer, losses = trainer_of(model, training_arguments(folder, amp_master_grad=False))
    trainer.train()
    return {"losses": losses, **behaviour(model)}


def case_llama_trainer_wide(folder):
    return case_llama_trainer(folder, UNFUSED | WIDE)


def case_llama_trainer_deep(folder):
    return case_llama_trainer(folder, UNFUSED | DEEP)


TENSOR, PIPELINE = {"tensor_model_parallel_size": 2}, {"pipeline_model_parallel_size": 2}
STAGE = {number: {"sharding": f"stage{number}"} for number in (1, 2, 3)}
RECOMPUTE = {"recompute_granularity": "full", "recompute_method": "uniform", "recompute_num_layers": 1}
# The job in one process, the number of ranks, and the Trainer's arguments before and after its checkpoint.
ON_RANKS = {
    "data": ("llama_trainer", 2, {}, {}),
    "stage1": ("llama_trainer", 2, STAGE[1], STAGE[1]),
    "stage1_uncut": ("llama_trainer", 2, *[STAGE[1] | {"split_param": False}] * 2),
    "stage2": ("llama_trainer", 2, STAGE[2], STAGE[2] | RECOMPUTE),
    "stage3": ("llama_trainer_wide", 2, STAGE[3], STAGE[3]),
    "tensor": ("llama_trainer", 2, TENSOR, TENSOR | {"sequence_parallel": True}),
    "pipeline": ("llama_trainer", 2, PIPELINE, PIPELINE | RECOMPUTE),
    "interleaved": ("llama_trainer_deep", 2, *[PIPELINE | {"virtual_pipeline_model_parallel_size": 2}] * 2),
    "tensor_then_stage2": ("llama_trainer", 2, TENSOR, STAGE[2]),
    "tensor_and_pipeline": ("llama_trainer", 4, TENSOR | PIPELINE, TENSOR | STAGE[1]),
    "four_stages": ("llama_trainer_deep", 4, {"pipeline_model_parallel_size": 4}, PIPELINE | STAGE[1]),
}
MODELS = {"llama_trainer": {}, "llama_trainer_wide": WIDE, "llama_trainer_deep": DEEP}


@functools.cache
def launched(ranks):
    """The folder in which one launch has run every such job, as importing the library takes longer than any."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    chosen = [name for name, job in ON_RANKS.items() if job[1] == ranks and is_chosen(f"llama_trainer_{name}")]
    for model in {ON_RANKS[name][0] for name in chosen}:
        tiny("Llama", UNFUSED | MODELS[model]).save_pretrained(str(folder / model))
    launcher = [sys.executable, "-m", "paddle.distributed.launch", "--nproc_per_node", str(ranks)]
    subprocess.run([*launcher, Path(__file__).parent.with_name("trainer_ranks.py"), *chosen], cwd=folder)
    return folder


def on_ranks(name):
    @same_as(ON_RANKS[name][0])
    def case(folder):
        from paddleformers.transformers import LlamaForCausalLM

        made = launched(ON_RANKS[name][1]) / name
        losses = json.loads((made / "losses.json").read_text())
        return {"losses": losses, **behaviour(LlamaForCausalLM.from_pretrained(str(made), **UNFUSED))}

    return case


globals().update({f"case_llama_trainer_{name}": on_ranks(name) for name in ON_RANKS})


@same_as("llama_trainer")
def case_llama_trainer_fused(folder):
    return case_llama_trainer(folder, FUSED)


def case_llama_lazy_loading(folder):
    model = tiny("Llama", UNFUSED)
    model.save_pretrained(folder, save_checkpoint_format="")
    loaded = type(model).from_pretrained(folder, load_checkpoint_format="", low_cpu_mem_usage=True, **UNFUSED)
    return behaviour(loaded)


def case_llama_packed(folder, options=UNFUSED):
    """Two documents in each row, neither of which may see the other."""
    model, batch = tiny("Llama", options), paddle.to_tensor(TOKENS[:2])
    ends = paddle.to_tensor([[5] * 5 + [12] * 7, [8] * 8 + [12] * 4], "int32")[:, None, :, None]
    loss = model(batch[:, :-1], labels=batch[:, 1:], attn_mask_startend_row_indices=ends, return_dict=True).loss
    loss.backward()
    return {"loss": loss.numpy(), "gradient": model.model.embed_tokens.weight.grad.numpy()}


@same_as("llama_packed")
def case_llama_packed_fused(folder):
    return case_llama_packed(folder, FUSED)


@same_as("llama")
def case_llama_sdpa(folder):
    return life_cycle("Llama", UNFUSED | {"_attn_implementation": "sdpa"}, folder)


def case_safetensors(folder):
    from safetensors import paddle as files

    weights = {"wide": paddle.to_tensor(drawn("a", (3, 5))), "half": paddle.to_tensor(drawn("b", 7)).bfloat16()}
    files.save_file(weights, f"{folder}/weights.safetensors")
    loaded = files.load_file(f"{folder}/weights.safetensors"), files.load(files.save(weights))
    return {f"{name}_{i}": way[name].astype("float32").numpy() for i, way in enumerate(loaded) for name in weights}


def case_llama_beams(folder):
    model = tiny("Llama", UNFUSED)
    model.eval()
    prompt = paddle.to_tensor(TOKENS[:2, :5])
    tokens, scores = model.generate(prompt, max_new_tokens=6, decode_strategy="beam_search", num_beams=3)
    # With one candidate, sampling does not depend on the random stream.
    sampled, _ = model.generate(prompt, max_new_tokens=6, decode_strategy="sampling", top_k=1, top_p=0.9)
    return {"tokens": tokens.numpy(), "scores": scores.numpy(), "sampled": sampled.numpy()}


def case_llama_recompute(folder):
    return {"losses": trained(tiny("Llama", UNFUSED | RECOMPUTE | {"use_cache": False}))}


def case_llama_lora(folder):
    from paddleformers.peft import LoRAConfig, LoRAModel

    model = LoRAModel(tiny("Llama", UNFUSED), LoRAConfig(target_modules=[".*q_proj.*", ".*v_proj.*"], r=4))
    model.mark_only_lora_as_trainable()
    losses = trained(seeded(model))
    model.merge()
    return {"losses": losses, **behaviour(model.model)}


def case_phi3(folder):
    return life_cycle("Phi3", UNFUSED, folder)


def case_gemma3(folder):
    return life_cycle("Gemma3Text", UNFUSED, folder)


def case_ernie4_5(folder):
    return life_cycle("Ernie4_5", UNFUSED, folder)


@same_as("ernie4_5")
def case_ernie4_5_fused(folder):
    return life_cycle("Ernie4_5", FUSED | {"apply_rope_fusion": True}, folder)
