import io
import sys

import numpy as np
import paddle
import pytest

from paddle_jax.vision.models import _pretrained
from tests.data.samples import write, zipped
from tests.oracle import floats

HUBCONF = '''
dependencies = ["paddle"]

def net(width=2):
    """A small net."""
    from hub_neighbour import Linear
    return Linear(width, 3)

def _hidden(): pass
'''
REPOSITORY = {"hubconf.py": HUBCONF, "hub_neighbour.py": "from paddle.nn import Linear"}


def saved(state):
    paddle.save(state, stream := io.BytesIO())
    return stream.getvalue()


def test_a_local_repository(tmp_path):
    write(tmp_path, REPOSITORY)
    before = list(sys.path)
    assert paddle.hub.list(tmp_path, source="local") == ["net"]
    assert paddle.hub.help(tmp_path, "net", source="local") == "A small net."
    assert paddle.hub.load(tmp_path, "net", source="local", width=5).weight.shape == [5, 3]
    assert sys.path == before and "hubconf" not in sys.modules


@pytest.mark.parametrize(
    ("hubconf", "model", "kind", "message"),
    [
        (HUBCONF, "other", RuntimeError, "no function 'other'"),
        (HUBCONF, 1, ValueError, "name of a function"),
        (HUBCONF.replace('"paddle"', '"no_such_module"'), "net", RuntimeError, "dependencies: no_such_module"),
        ("import no_such_module", "net", RuntimeError, "cannot be imported"),
        (None, "net", RuntimeError, "no hubconf.py"),
    ],
)
def test_bad_repositories(tmp_path, hubconf, model, kind, message):
    write(tmp_path, {"hubconf.py": hubconf} if hubconf else {})
    with pytest.raises(kind, match=message):
        paddle.hub.load(tmp_path, model, source="local")


def test_a_hosted_repository_is_cached_until_reloaded(server, cache, monkeypatch):
    monkeypatch.setattr(paddle.hub, "_HOSTS", {"github": ("main", server.url + "/{owner}/{name}/{branch}.zip")})
    for branch in ("main", "release/1"):
        server.offer(
            f"me/nets/{branch}.zip", zipped({f"nets-x/{name}": each for name, each in REPOSITORY.items()})
        )
    assert paddle.hub.list("me/nets") == paddle.hub.list("me/nets:release/1") == ["net"]
    server.offer("me/nets/main.zip", zipped({"nets-x/hubconf.py": "def newer(): pass"}))
    server.faults = [404]
    with pytest.raises(RuntimeError, match="404"):
        paddle.hub.list("me/nets", force_reload=True)
    assert paddle.hub.list("me/nets") == ["net"]
    assert paddle.hub.list("me/nets", force_reload=True) == ["newer"]
    assert sorted(each.name for each in (cache / "hub").iterdir()) == ["me_nets_main", "me_nets_release_1"]
    for repository, source in (("me/nets", "gitlab"), ("nets", "github")):
        with pytest.raises(ValueError, match="source"):
            paddle.hub.list(repository, source)


def test_load_state_dict_from_url(server, cache, tmp_path):
    weight = floats(2, 3)
    content = saved({"w": paddle.to_tensor(weight)})
    url, md5 = server.offer("net.pdparams", content)
    zip_url, _ = server.offer("net.zip", zipped({"inner.pdparams": content}))
    loaded = [
        paddle.hub.load_state_dict_from_url(f"{url}?raw=1", check_hash=md5),
        paddle.hub.load_state_dict_from_url(url, tmp_path, file_name="mine", map_location="cpu"),
        paddle.hub.load_state_dict_from_url(zip_url, map_location="numpy"),
    ]
    assert [type(each["w"]) for each in loaded] == [paddle.Tensor, paddle.Tensor, np.ndarray]
    assert all(np.array_equal(each["w"], weight) for each in loaded)
    assert (cache / "hub/checkpoints/net.pdparams").exists() and (tmp_path / "mine").exists()
    with pytest.raises(RuntimeError, match="checksum"):
        paddle.hub.load_state_dict_from_url(url, check_hash="0" * 32)


def test_pretrained_weights_are_loaded_but_for_a_head_of_another_size(server, monkeypatch):
    state = paddle.vision.models.squeezenet1_1().state_dict()
    monkeypatch.setattr(_pretrained, "WEIGHTS", {"squeezenet1_1": server.offer("net.pdparams", saved(state))})
    loaded = paddle.vision.models.squeezenet1_1(pretrained=True).state_dict()
    assert all(np.array_equal(loaded[name], state[name]) for name in state)
    with pytest.warns(UserWarning, match="Skip loading for _conv9"):
        tuned = paddle.vision.models.squeezenet1_1(pretrained=True, num_classes=3).state_dict()
    assert np.array_equal(tuned["_conv.weight"], state["_conv.weight"]) and len(server.requests) == 1
    with pytest.raises(AssertionError, match=r"no weights for mobilenet_v1_x0\.25"):
        paddle.vision.models.mobilenet_v1(pretrained=True, scale=0.25)


def test_each_builder_asks_for_its_own_weights(monkeypatch):
    asked = {}
    for name, builder in vars(paddle.vision.models).items():
        if callable(builder) and name[0].islower():
            scope = builder.__globals__
            for kind in [key for key in scope if key in vars(paddle.vision.models) and key[0].isupper()]:
                monkeypatch.setitem(scope, kind, lambda *args, **kwargs: None)
            monkeypatch.setitem(scope, "with_weights", lambda model, key, pretrained: pretrained and key)
            if "make_layers" in scope:
                monkeypatch.setitem(scope, "make_layers", lambda *args: None)
            asked[name] = builder(pretrained=True)
    assert all(key.removesuffix("_x1.0") == name for name, key in asked.items())
    assert {*asked.values()} - {"vgg11", "vgg13"} == {*_pretrained.WEIGHTS}
