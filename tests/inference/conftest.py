import pytest


@pytest.fixture(scope="module")
def small_files(tmp_path_factory):
    from tests.inference.models import Small, export

    model = Small()
    return model, export(model, tmp_path_factory.mktemp("small"), [None, 3, None, None])


@pytest.fixture
def model(small_files):
    return small_files[0]


@pytest.fixture
def config(small_files):
    """A fresh Config of `model`."""
    return type(small_files[1])(small_files[1])


@pytest.fixture(params=["host", "compiled"])
def each_path(request):
    from paddle_jax import engine

    with engine.using_mode(request.param):
        yield request.param
