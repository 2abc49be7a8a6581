"""`aoa_config`: the statements with which paddleformers saves and loads Hugging Face's layout."""

import paddle
import pytest

from tests.oracle import floats

SHAPES = {"q": (2, 8), "k": (2, 4), "v": (2, 4), "w.0.a": (2, 3), "w.1.a": (2, 3), "cube": (2, 3, 4)}
HEADS = "num_heads=4, num_key_value_groups = 2"
CASES = {
    "grouped": [f"q, k, v -> qkv, fused_qkv, {HEADS}"],
    "regrouped": [f"q, k, v -> qkv, fused_qkv_old, {HEADS}", f"qkv -> x, y, z, fused_qkv, {HEADS}"],
    "halves": ["k^T, v^T -> kv, fused_ffn", "q -> gate, up, fused_ffn", "gate^T -> gate", "up^T -> up"],
    "layers": ["w.$LAYER_ID.a^T -> layer.$LAYER_ID.b", "q -> _"],
    "lists": ["w.*.a -> joined, axis=0", "q -> part[0:4], axis=1"],
    "casts": ["cube -> turned, permute='[1, 2, 0]'", "q -> half, dtype='float16'"],
}


def model(paddle, shapes=SHAPES):
    layer = paddle.nn.Layer()
    for name, shape in shapes.items():
        owner = layer
        *path, last = name.split(".")
        for part in path:
            owner = owner._sub_layers.get(part) or owner.add_sublayer(part, paddle.nn.Layer())
        initializer = paddle.nn.initializer.Assign(floats(*shape, seed=name))
        owner.add_parameter(last, owner.create_parameter(shape, default_initializer=initializer))
    return layer


@pytest.mark.parametrize("name", CASES)
def test_statements(same_as_paddle, name):
    def case(paddle):
        weights = model(paddle).full({"aoa_statements": CASES[name]})
        return dict(
            sorted((key, each.numpy()) for key, each in weights if "_tmp." not in key)
        )  # Paddle leaks these

    same_as_paddle(case, modes=("host",))


def test_loading_undoes_the_reversed_statements(tmp_path):
    statements = [f"a^T, b^T, c^T -> q, fused_qkv, {HEADS}", "x.$LAYER_ID^T -> w.$LAYER_ID.a"]
    statements += ["y -> z, permute='[1, 2, 0]'", "z -> cube, src_dtype='float64', dst_dtype='float32'"]
    source, target, config = model(paddle), model(paddle), {"aoa_statements": statements}
    saved = dict(source.full(config | {"aoa_config_reverse": True}))
    assert list(saved) == ["a", "b", "c", "k", "v", "x.0", "x.1", "y"] and saved["y"].shape == [4, 2, 3]
    paddle.save(saved, str(tmp_path / "model.safetensors"), safetensors=True)
    for parameter in target.parameters():
        parameter.set_value(paddle.zeros_like(parameter))

    def load(*statements):
        config = {"aoa_statements": statements}
        paddle.distributed.load_state_dict(
            target.sharded_state_dict(), tmp_path, aoa_config=config, safetensors=True
        )

    with pytest.raises(AssertionError, match="'k' is float32"):
        load(*statements, "a -> k")
    with pytest.raises(ValueError, match="absent"):
        load("absent -> k")
    with pytest.raises(NotImplementedError, match="colour"):
        load("a -> k, colour=1")
    assert not target.q.any()
    load(*statements)
    assert all(a.equal_all(b) for a, b in zip(source.parameters(), target.parameters()))


def test_an_optimizer_names_its_slots_after_the_weights(same_as_paddle):
    def case(paddle):
        layer = model(paddle, {"w.0.a": (2, 3)})
        optimizer = paddle.optimizer.AdamW(parameters=layer.parameters())
        layer.parameters()[0].square().sum().backward()
        optimizer.step()
        state = optimizer.sharded_state_dict(layer.sharded_state_dict())
        return {key: (each.local_tensor, list(each.global_shape)) for key, each in sorted(state.items())}

    same_as_paddle(case, modes=("host",))
