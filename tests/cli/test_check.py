import codecs
import json
import os
import re
import textwrap

import paddle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paddle_jax._cli import main
from paddle_jax._cli.check import differences, sources
from paddle_jax._cli.check.names import Names
from paddle_jax._unsupported import unsupported
from tests.data.samples import write
from tests.processes import run


@pytest.fixture(autouse=True)
def stand_in(monkeypatch):
    monkeypatch.setattr(paddle.nn, "Chip", unsupported("paddle.nn.Chip", "Use a Layer."), raising=False)


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes files, checks their folder, and returns the exit code and the findings."""
    monkeypatch.chdir(tmp_path)

    def run_check(files, *options):
        write(tmp_path, files)
        capsys.readouterr()
        code = main(["check", ".", "--json", *options])
        return code, json.loads(capsys.readouterr().out)["findings"]

    return run_check


def problems(findings, *fields):
    return [tuple(each[field] for field in fields) for each in findings if each["is_problem"]]


# Each program runs every line. The name is that of the one problem, if there is one.
PROGRAMS = {
    "clean": ("import paddle\npaddle.nn.Linear(2, 3)(paddle.ones([2])).sum(dim=0).backward()", None),
    "attribute": ("import paddle\npaddle.nn.functional.nope(1).more", "paddle.nn.functional.nope"),
    "module": ("import paddle.nope.deep", "paddle.nope.deep"),
    "alias": ("import paddle.nn.functional as G\nG.relu, G.nope", "paddle.nn.functional.nope"),
    "own name": ("import paddle_jax as pd\npd.engine.stats\npd.nope", "paddle.nope"),
    "from": ("from paddle.nn import Linear, Nope as N\nN(), N()", "paddle.nn.Nope"),
    "from a module": ("from paddle import nn as layers\nlayers.Nope", "paddle.nn.Nope"),
    "private path": ("from paddle.nn.layer.conv import _ConvNd", None),
    "assigned": ("import paddle\nF = paddle.nn.functional\nG = F\nG.nope", "paddle.nn.functional.nope"),
    "star": ("from paddle.nn import *\nLinear(1, 1, nope=2)", "paddle.nn.Linear"),
    "star lacks it": (
        "from paddle.nn import *\ndef f(a): return a, later, len, Nope\nlater = 1\nf(1)",
        "paddle.nn.Nope",
    ),
    "two stars": ("from paddle.nn import *\nfrom math import *\nsqrt(2)", None),
    "by text": ("import importlib\ngetattr(importlib.import_module('paddle.nn'), 'Nope')", "paddle.nn.Nope"),
    "with a default": ("import paddle\ngetattr(paddle, 'nope', None)", None),
    "in a function": ("def f():\n    return nn.Nope\nfrom paddle import nn\nf()", "paddle.nn.Nope"),
    "in an f-string": ("import paddle\nf'{paddle.nope}'", "paddle.nope"),
    "in text": ("import paddle  # paddle.nope\n'paddle.nope'", None),
    "parameter": ("from paddle import nn\ndef f(nn): nn.real\nf(1), (lambda nn: nn.real)(1)", None),
    "rebound": ("from paddle import nn\nimport math as nn\nnn.pi\n[paddle.real for paddle in [1]]", None),
    "class scope": (
        "from paddle import nn\nclass A:\n    nn = 1\n    def f(self): nn.Nope\nA().f()",
        "paddle.nn.Nope",
    ),
    "branches": (
        "import sys\nif sys.path:\n    import paddle as m\nelse:\n    import math as m\nm.nope",
        "paddle.nope",
    ),
    "method": ("import paddle\nx = paddle.ones([1])\nx.abs().nope()", "paddle.Tensor.nope"),
    "no longer a tensor": ("import paddle\nx = paddle.ones([1])\nif True:\n    x = x.numpy()\nx.tobytes()", None),
    "object": ("from paddle import inference\nc = inference.Config()\nc.nope()", "paddle.inference.Config.nope"),
    "object's own": ("import paddle\nlayer = paddle.nn.Linear(1, 1)\nlayer.weight, layer.bias", None),
    "keyword": ("import paddle\npaddle.ones([1], nope=1)", "paddle.ones"),
    "method's keyword": ("import paddle\npaddle.ones([1]).abs(nope=1)", "paddle.Tensor.abs"),
    "aliases": ("import paddle\nx = paddle.ones([1])\npaddle.add(input=x, other=x, out=x), x.reshape(1, 1)", None),
    "other names": ("import paddle\npaddle.finfo(type='float32')", None),
    "stand-in": ("from paddle.nn import Chip\nChip()", "paddle.nn.Chip"),
    "stand-in's subclass": ("import paddle\nclass A(paddle.nn.Chip): pass\nA()", "paddle.nn.Chip"),
    "stand-in as a type": ("from paddle.nn import Chip\ndef f(a: Chip): isinstance(a, (int, Chip))\nf(1)", None),
    "annotation": ("import paddle\ndef f(a: paddle.Nope): pass", "paddle.Nope"),
    "postponed": ("from __future__ import annotations\nimport paddle\ndef f(a: paddle.Nope): pass", None),
    "type checking": ("import typing\nif typing.TYPE_CHECKING:\n    from paddle import Nope", None),
    "try": ("try:\n    from paddle.nope import a\nexcept ImportError:\n    a = None", None),
    "try, then used": (
        "try:\n    import paddle\nexcept ImportError:\n    paddle = None\npaddle.nope",
        "paddle.nope",
    ),
    "try for another error": (
        "import paddle\ntry:\n    paddle.nope\nexcept ImportError:\n    pass",
        "paddle.nope",
    ),
    "try that raises": ("try:\n    import paddle.nope\nexcept Exception:\n    raise SystemError", "paddle.nope"),
    "defined under try": ("import paddle\ntry:\n    def f(): paddle.nope\nexcept:\n    pass\nf()", "paddle.nope"),
    "unneeded fallback": (
        "try:\n    from paddle import nn\nexcept ImportError:\n    from paddle.nope import nn",
        None,
    ),
    "needed fallback": ("try:\n    import paddle.nope\nexcept ImportError:\n    import paddle.nor", "paddle.nor"),
    "suppress": ("import contextlib, paddle\nwith contextlib.suppress(RuntimeError):\n    paddle.nn.Chip()", None),
    "hasattr": (
        "import paddle\nhasattr(paddle, 'a') and paddle.a\n1 if hasattr(paddle, 'abs') else paddle.b",
        None,
    ),
    "early return": (
        "import paddle\ndef f():\n    if not hasattr(paddle, 'a'):\n        return\n    paddle.a\nf()",
        None,
    ),
    "other hardware": ("import paddle\nif paddle.is_compiled_with_xpu():\n    paddle.nope", None),
}


@pytest.mark.parametrize("case", PROGRAMS)
def test_the_verdict_is_what_running_shows(check, case):
    source, name = PROGRAMS[case]
    code, findings = check({"a.py": source})
    assert problems(findings, "name") == ([(name,)] if name else []) and code == bool(name)
    if name:
        with pytest.raises((AttributeError, ImportError, NameError, TypeError, NotImplementedError, SystemError)):
            exec(source, {})
    else:
        exec(source, {})


def test_the_text_form(check, capsys):
    source = """\
        import paddle
        try:
            import paddle.old
        except ImportError:
            pass
        paddle.nn.Chip()
        x = paddle.ones([1], nope=1) + paddle.nope
    """
    check({"a.py": textwrap.dedent(source), "b.py": "import paddle\ngetattr(paddle, 'old', 0)"})
    assert main(["check", "a.py", "."]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "a.py:3:12: note: missing, but guarded: paddle.old: is not in paddle_jax (and 1 more place)",
        "a.py:6:1: problem: unsupported: paddle.nn.Chip: Use a Layer.",
        "a.py:7:5: problem: argument: paddle.ones: takes no argument `nope`",
        "a.py:7:32: problem: missing: paddle.nope: is not in paddle_jax",
        "2 files checked: 3 problems, 2 notes",
    ]


def test_differences_are_notes_from_the_manual(check):
    files = {"a.py": "from paddle import load as fetch\nfetch('file')"}
    code, findings = check(files)
    assert code == 0 and {(each["kind"], each["name"], each["line"]) for each in findings} == {
        ("differs", "paddle.load", 2)
    }
    page = " ".join(differences._PAGES[1].read_text().split())
    assert all(each["message"] in page for each in findings) and check(files, "--strict")[0] == 1


def test_corner_cases_are_noted_only_if_asked_for(check):
    files = {"a.py": "import paddle\npaddle.erfinv(x)\npaddle.nn.Embedding(4, 2)\npaddle.save({}, 'file')"}
    assert check(files) == (0, [])
    assert {each["name"] for each in check(files, "--all")[1]} == {"paddle.erfinv", "paddle.save"}


def test_how_the_page_of_differences_is_read(check, monkeypatch, tmp_path):
    page = """
## Maths
- `abs`, `Tensor.cos` and `max_pool*`: A. `sin` is only mentioned.
- `argsort(axis=0)` B. Unlike `tan`,
  on two lines.
## Vision
- `pad`: C.
## Paddle's surprises that are kept
- `exp`: D.
"""
    source = """import paddle, paddle.nn.functional as F
paddle.abs(x), paddle.cos(x), F.max_pool2d(x), paddle.sin(x), paddle.tan(x), paddle.exp(x)
paddle.argsort(x), paddle.argsort(x, 0), F.pad(x), paddle.vision.transforms.pad(x)
"""
    monkeypatch.setattr(differences, "_PAGES", [tmp_path / "page.md"])
    found = [(each["name"], each["message"][-13:]) for each in check({"page.md": page, "a.py": source})[1]]
    assert found == [
        *((name, "ly mentioned.") for name in ("paddle.abs", "paddle.cos", "paddle.nn.functional.max_pool2d")),
        ("paddle.argsort", "on two lines."),
        ("paddle.vision.transforms.pad", "`pad`: C."),
    ]


@pytest.mark.slow
def test_most_lines_of_the_page_reach_a_name():
    page = differences.Page(Names(), with_corner_cases=True)
    bullets = {each.text for each in page.entries}
    reached = {each.text for each in page.entries if "*" in each.name or page.meant(each.name, each.heading)}
    assert len(reached) > 0.8 * len(bullets) > 80


def test_a_name_that_the_project_adds_is_not_missing(check):
    patch = "import paddle\npaddle.Tensor.mine = len\nsetattr(paddle.nn, 'Mine', 1)"
    assert check({"a.py": "import paddle\npaddle.ones([1]).mine(), paddle.nn.Mine", "z.py": patch}) == (0, [])


def test_files_as_people_save_them(check):
    source = "# 模型\nimport paddle\npaddle.nope('\\d')\n"
    files = {
        "bom.py": codecs.BOM_UTF8 + source.encode(),
        "crlf.py": source.replace("\n", "\r\n"),
        "gbk.py": source.replace("# ", "# coding: gbk ").encode("gbk"),
        "long.py": source + "x = " + " + ".join(["1"] * 2000),
        os.fsdecode(b"\xc4\xa3 x.py"): source,
    }
    assert problems(check(files)[1], "file", "line", "name") == [(each, 3, "paddle.nope") for each in files]


def test_an_unreadable_file_does_not_stop_the_rest(check, monkeypatch, tmp_path):
    monkeypatch.setattr(sources, "MAX_SOURCE_BYTES", 10_000)
    os.mkfifo(tmp_path / "pipe.py")
    (tmp_path / "loop").symlink_to(tmp_path)
    files = {
        "a.py": "import paddle\nprint 'old'",
        "b.py": "import paddle".encode("utf-16"),
        "c.py": "import paddle\nx = '模型'".encode("gbk"),
        "d.py": "import paddle\n" * 1000,
        "e.py": "import paddle\nx = " + "(" * 500,
        "f.ipynb": "<html>",
        "g.py": "import paddle.nope",
        "unrelated.py": "print 'old'",
    }
    code, findings = check(files)
    assert code == 1 and [each["file"] for each in findings] == [*files]
    assert problems(findings, "kind") == [("unreadable",)] * 6 + [("missing",)] and findings[0]["line"] == 2


def notebook(*cells):
    code = [{"cell_type": "code", "source": each.splitlines(True)} for each in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "paddle.text"}, *code], "nbformat": 4})


def test_notebooks(check):
    cells = [
        "!pip install a \\\n  b (it's\n%matplotlib inline\npip install c\nimport paddle as pd\npd.abs?\npd.a",
        "%%time\nfiles = !ls\nfor each in files:\n    !echo {each}\n    %time y = pd.b()\n",
        "%%bash\npd.no thing",
        "  text = '''\n  %s\n  ''' % (1\n  % pd.c)\n  await pd.d",
        "def broken(:",
        "%%writefile train.py\n%timeit -n 3 pd.f",
    ]
    assert problems(check({"a.ipynb": "\ufeff" + notebook(*cells)})[1], "cell", "line", "name") == [
        (2, 7, "paddle.a"),
        (3, 5, "paddle.b"),
        (5, 4, "paddle.c"),
        (5, 5, "paddle.d"),
        (6, 1, None),
        (7, 2, "paddle.f"),
    ]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*"%!?=\\\n (')#x", "%%time", "%time ", "pip ", "if x:", "\0"]), max_size=12))
def test_any_cell_is_parsed_or_reported(tmp_path_factory, pieces):
    (path,), reported = write(tmp_path_factory.getbasetemp(), {"any.ipynb": notebook("".join(pieces))}), []
    assert len(sources.parse(path, reported.append)) + len(reported) == 1


def test_environments_are_left_out_unless_named(check, capsys):
    others = [
        "env/lib/a.py",
        "conda/a.py",
        ".git/a.py",
        "x/site-packages/a.py",
        ".ipynb_checkpoints/a.py",
        "a.txt",
    ]
    files = dict.fromkeys([*others, "src/a.py"], "import paddle.nope") | {
        "env/pyvenv.cfg": "",
        "conda/conda-meta/a": "",
    }
    assert problems(check(files)[1], "file") == [("src/a.py",)]
    assert [main(["check", path]) for path in ("x/site-packages", "a.txt", "none", "conda/conda-meta")] == [
        1,
        1,
        2,
        2,
    ]
    assert "no file or folder 'none'" in capsys.readouterr().err


@pytest.mark.slow
def test_nothing_of_the_projects_runs_even_where_it_shadows_paddle(tmp_path):
    marks = "open('ran', 'w')\n"
    uses = "import helper, paddle.nn, paddle.mine, paddle._cli.__main__\npaddle.nn.Linear"
    write(
        tmp_path, {"paddle/__init__.py": marks, "paddle/mine.py": marks, "helper.py": marks, "a.py": marks + uses}
    )
    done = run("-m", "paddle_jax._cli", "check", ".", cwd=tmp_path, check=False)
    assert re.findall(r"missing: (\S+):", done.stdout) == ["paddle.mine", "paddle._cli.__main__"]
    assert done.returncode == 1 and not (tmp_path / "ran").exists()
