"""Each data set against what real Paddle read from the same made-up files."""

import gzip
import os
import pickle
import random
import sys
import types
from pathlib import Path

import numpy as np
import paddle
import pytest
from PIL import Image

from tests.data import samples
from tests.data.samples import tar, write, zipped


def plain(item):
    if isinstance(item, list | tuple):
        return [type(item).__name__, *map(plain, item)]
    return [item.mode, np.asarray(item)] if isinstance(item, Image.Image) else item


def items(dataset, at_most=8):
    return len(dataset), [plain(dataset[index]) for index in range(min(len(dataset), at_most))]


@pytest.fixture
def reads_as_paddle(same_as_paddle):
    return lambda read, **options: same_as_paddle(lambda paddle: read(), modes=("host",), **options)


def small(image):
    return np.asarray(image)[:2, :3]


@pytest.mark.parametrize("backend", ["pil", "cv2"])
def test_image_sets(reads_as_paddle, tmp_path, backend):
    digits, flowers = write(tmp_path, samples.mnist()), write(tmp_path, samples.flowers())
    ten, hundred, voc = write(tmp_path, {"10": samples.cifar(10), "100": samples.cifar(100), "voc": samples.voc()})
    sets, options = paddle.vision.datasets, {"backend": backend, "download": False}
    made = [
        sets.MNIST(*digits, **options),
        sets.FashionMNIST(*digits, "TEST", small, **options),
        sets.Cifar10(ten, **options),
        sets.Cifar10(ten, "test", small, **options),
        *(sets.Cifar100(hundred, mode, small, **options) for mode in ("train", "test")),
        *(sets.Flowers(*flowers, mode, **options) for mode in ("train", "valid", "test")),
        *(sets.VOC2012(voc, mode, **options) for mode in ("train", "valid", "test")),
    ]
    reads_as_paddle(lambda: ([items(each, 3) for each in made], made[0].images[99], made[0].labels[99]))


def test_folders(reads_as_paddle, tmp_path):
    names = ["dog/2.PNG", "dog/10.png", "dog/old/1.jpg", "cat/a.bmp", "cat/notes.txt", "empty/x.npy", "top.png"]
    write(tmp_path, {name: samples.picture(name, () if "bmp" in name else (3,)) for name in names})
    sets, root = paddle.vision.datasets, str(tmp_path)
    labelled = sets.DatasetFolder(root)
    made = [
        labelled,
        sets.ImageFolder(root, transform=small),
        sets.DatasetFolder(root, os.path.basename, [".TXT"]),
    ]
    reads_as_paddle(lambda: ([*map(items, made)], labelled.classes, labelled.class_to_idx, labelled.targets))


@pytest.mark.parametrize(
    "make",
    [
        lambda folder: paddle.vision.datasets.MNIST(download=False),
        lambda folder: paddle.vision.datasets.Cifar10(folder, mode="valid", download=False),
        lambda folder: paddle.vision.datasets.VOC2012(folder, backend="tensor", download=False),
        lambda folder: paddle.vision.datasets.Cifar100(f"{folder}/none", download=False),
        lambda folder: paddle.vision.datasets.DatasetFolder(folder),
        lambda folder: paddle.vision.datasets.ImageFolder(folder),
        lambda folder: paddle.vision.set_image_backend(None),
        lambda folder: paddle.vision.image_load(folder, "skimage"),
        lambda folder: paddle.text.WMT14(folder, download=False),
        lambda folder: paddle.text.Imikolov(folder, "words", download=False),
        lambda folder: paddle.audio.datasets.ESC50(split=6),
        lambda folder: paddle.audio.datasets.TESS(n_folds=2, split=3),
        lambda folder: paddle.batch(list, 0),
    ],
    ids=range(13),
)
def test_bad_arguments(same_as_paddle, tmp_path, make):
    same_as_paddle.raises(lambda paddle: make(str(tmp_path)))


def test_housing_and_corpora(reads_as_paddle, tmp_path):
    files = {"housing": samples.housing(), "imdb": tar(samples.imdb()), "ptb": tar(samples.treebank())}
    housing, imdb, treebank = write(tmp_path, files)
    for mode in ("train", "test"):
        made = [
            paddle.text.UCIHousing(housing, mode, download=False),
            paddle.text.Imdb(imdb, mode, cutoff=1, download=False),
            paddle.text.Imikolov(treebank, "ngram", 4, mode, 1, download=False),
            paddle.text.Imikolov(treebank, "SEQ", -1, mode, 1, download=False),
            paddle.text.Imikolov(treebank, "SEQ", 4, mode, 2, download=False),
        ]
        reads_as_paddle(lambda made=made: ([*map(items, made)], made[1].word_idx, made[2].word_idx))


def named(ids, numbering):
    """Paddle numbers some vocabularies in the order of a set, which changes from run to run."""
    return [{index: name for name, index in numbering.items()}[each] for each in ids]


@pytest.mark.parametrize("mode", ["train", "test"])
def test_movielens(reads_as_paddle, tmp_path, mode):
    data = paddle.text.Movielens(*write(tmp_path, {"ml": zipped(samples.movielens())}), mode, 0.4, 3, False)
    rows = [
        (*row[:5], named(row[5], data.categories_dict), named(row[6], data.movie_title_dict), row[7])
        for row in map(data.__getitem__, range(len(data)))
    ]
    reads_as_paddle(lambda: rows)


def test_conll(reads_as_paddle, tmp_path):
    data = paddle.text.Conll05st(*write(tmp_path, samples.conll()), download=False)
    words, verbs, labels = data.get_dict()
    rows = [(*data[index][:-1], named(data[index][-1], labels)) for index in range(len(data))]
    reads_as_paddle(lambda: (rows, words, verbs, sorted(labels), labels["O"], Path(data.get_embedding()).name))


def test_translation(reads_as_paddle, tmp_path, cache):
    old, new = write(tmp_path, {"14": tar(samples.wmt14()), "16": tar(samples.wmt16())})
    (cache / "dataset/wmt16").mkdir(parents=True)  # real Paddle writes its vocabularies there
    made = [paddle.text.WMT14(old, mode, 5, download=False) for mode in ("train", "test", "gen")]
    reads_as_paddle(lambda: ([*map(items, made)], made[0].get_dict(), made[0].get_dict(reverse=True)))
    for mode, lang, size in (("train", "en", 6), ("test", "de", 7), ("val", "en", 50)):
        data = paddle.text.WMT16(new, mode, size, size, lang, download=False)
        reads_as_paddle(lambda data=data, lang=lang: (data.src_ids, data.get_dict(lang)))


def test_wmt16_numbers_the_target_with_its_own_vocabulary(tmp_path):
    data = paddle.text.WMT16(*write(tmp_path, {"16": tar(samples.wmt16())}), "test", 9, 6)
    assert [*data.get_dict("de", reverse=True).values()] == ["<s>", "<e>", "<unk>", "hund", "ein", "läuft"]
    assert [each.tolist() for each in data[0]] == [[0, 4, 2, 5, 1], [0, 2, 2, 5], [2, 2, 5, 1]]


def test_sounds(reads_as_paddle, cache, monkeypatch):
    sets = paddle.audio.datasets
    write(cache / "dataset", samples.esc50() | samples.tess())
    for module in ("esc50", "tess"):  # real Paddle keeps copies of the folder's name
        if holder := sys.modules.get(f"paddle.audio.datasets.{module}"):
            monkeypatch.setattr(holder, "DATA_HOME", str(cache / "dataset"), raising=False)
    rows = [
        items(sets.ESC50(split=2), 2),
        items(sets.ESC50("dev", 1, "spectrogram", n_fft=32, hop_length=16)),
        items(sets.ESC50("dev", 3, "melspectrogram", n_fft=64, hop_length=32, n_mels=4)),
        sorted(items(sets.TESS("dev", n_folds=1))[1], key=lambda row: row[-1]),
    ]
    rows = paddle.utils.map_structure(lambda each: each.numpy() if paddle.is_tensor(each) else each, rows)
    reads_as_paddle(lambda: (rows, sets.ESC50.label_list, sets.TESS.label_list), rtol=1e-3)


def test_sounds_are_downloaded_and_dealt_into_folds(server):
    def archive(name, files):
        return dict(zip(("url", "md5"), server.offer(name, zipped(files))))

    assert paddle.audio.datasets.ESC50("dev", archive=archive("esc.zip", samples.esc50())).labels == [0, 35]
    tess = archive("tess.zip", samples.tess())
    folds = [paddle.audio.datasets.TESS(mode, 3, 1, archive=tess).labels for mode in ("train", "dev")]
    assert folds == [[2, 5], [0, 6]] and len(server.requests) == 2


def test_esc50s_table_as_a_spreadsheet_saves_it(cache):
    files, name = samples.esc50(), "ESC-50-master/meta/esc50.csv"
    table = "\ufeff" + files[name].replace("\n", "\r\n") + ",,,,,,\r\n"
    write(cache / "dataset", files | {name: table})
    assert paddle.audio.datasets.ESC50().labels == [7, 14, 21, 28]
    write(cache / "dataset", {name: table + "Total,16,105,,,,"})
    with pytest.raises(ValueError, match=r"line 9 .*Total"):
        paddle.audio.datasets.ESC50()


def test_reader_decorators(reads_as_paddle):
    def numbers():
        return iter(range(7))

    def read():
        random.seed(0)
        readers = [
            paddle.batch(numbers, 3),
            paddle.batch(numbers, 3.0, drop_last=True),
            paddle.batch(list, 2),
            paddle.reader.shuffle(numbers, 4),
            paddle.reader.chain(paddle.reader.firstn(numbers, 2), paddle.reader.cache(numbers)),
            paddle.reader.map_readers(pow, numbers, numbers),
        ]
        return [list(each()) for each in readers]

    reads_as_paddle(read)


def test_published_files_are_downloaded_once(server, monkeypatch, cache):
    from paddle_jax.dataset import cifar, mnist, uci_housing
    from paddle_jax.dataset._files import Published

    def offered(name, content):
        return Published(*server.offer(name, content), "set")

    for mode in ("train", "test"):
        monkeypatch.setitem(mnist._FILES, mode, [offered(*each) for each in samples.mnist(3).items()])
    for classes in (10, 100):
        monkeypatch.setitem(cifar._FILES, classes, offered(f"c{classes}", samples.cifar(classes)))
    monkeypatch.setattr(uci_housing, "_FILE", offered("housing", samples.housing().encode()))

    digits = paddle.vision.MNIST(transform=paddle.vision.transforms.ToTensor())
    images, labels = next(iter(paddle.io.DataLoader(digits, batch_size=3)))
    old_images, old_labels = zip(*paddle.dataset.mnist.test()())
    np.testing.assert_allclose(old_images, images.numpy().reshape(3, 784) * 2 - 1, atol=1e-6)
    assert labels.tolist() == [[each] for each in old_labels]
    for data, reader in (
        (paddle.vision.Cifar10(mode="test"), cifar.test10),
        (paddle.vision.Cifar100(), cifar.train100),
    ):
        np.testing.assert_allclose([row for row, _ in reader()()], [row / 255 for row, _ in data.data], atol=1e-6)
    assert len([*paddle.reader.firstn(cifar.train10(cycle=True), 9)()]) == 9
    np.testing.assert_allclose(
        [np.concatenate(row) for row in uci_housing.train()()], paddle.text.UCIHousing().data
    )
    assert len(server.requests) == len(os.listdir(cache / "dataset/set")) == 5


def test_cifars_pickles_run_no_code(tmp_path):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    with pytest.raises(ValueError, match="data_batch_1 is not a plain pickle"):
        paddle.vision.Cifar10(*write(tmp_path, {"a": tar({"data_batch_1": pickle.dumps({b"data": Maker()})})}))
    assert not (tmp_path / "ran").exists()


def test_cifar_as_python_2_wrote_it(tmp_path):
    values = samples.pixels(1, 3072)
    content = (
        b"\x80\x02}(U\x04datacnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\nK\x00\x85U\x01b\x87R(K\x01K\x01"
        b"M\x00\x0c\x86cnumpy\ndtype\nU\x02u1K\x00K\x01\x87R(K\x03U\x01|NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\x00tb"
        b"\x89T\x00\x0c\x00\x00" + values.tobytes() + b"tbU\x06labels]K\x06au."
    )
    image, label = paddle.vision.Cifar10(*write(tmp_path, {"a": tar({"data_batch_1": content})}))[0]
    assert np.array_equal(np.asarray(image).transpose(2, 0, 1).ravel(), values[0]) and label == 6


def test_wrong_files_are_named(tmp_path):
    images, labels = write(tmp_path, samples.mnist(3))
    files = {"page": "<html>", "other": tar({"x": "1"}), "cut": Path(images).read_bytes()[:99], "few": "1 2 3"}
    page, other, cut, few = write(tmp_path, files)
    for make, message in [
        (lambda: paddle.vision.MNIST(labels, images), "labels.gz as IDX images"),
        (lambda: paddle.vision.MNIST(cut, labels), "cut as IDX images"),
        (lambda: paddle.vision.MNIST(images, *write(tmp_path, {"n": samples.mnist(2)["labels.gz"]})), "2 labels"),
        (lambda: paddle.vision.Cifar10(other), "no file named data_batch"),
        (lambda: paddle.vision.VOC2012(other), "trainval.txt"),
        (lambda: paddle.vision.Flowers(other, page, page), "page as a MATLAB file"),
        (lambda: paddle.text.Imdb(page), "page as the IMDB"),
        (lambda: paddle.text.WMT14(other, dict_size=5), "src.dict"),
        (lambda: paddle.text.Movielens(page), "page as MovieLens"),
        (lambda: paddle.text.UCIHousing(page), "line 1"),
        (lambda: paddle.text.UCIHousing(few), "records of 14"),
    ]:
        with pytest.raises(ValueError, match=message):
            make()


def test_files_as_people_save_them(tmp_path):
    def windows(text):
        return "\ufeff" + text.replace("\n", "\r\n") + "\r\n"

    def contents(change):
        files = {
            "housing": change(samples.housing()),
            "14": tar({name: change(text) for name, text in samples.wmt14().items()}),
            "imdb": tar({name: change(text) for name, text in samples.imdb().items()}),
        }
        housing, wmt, imdb = write(tmp_path, files)
        made = (
            paddle.text.UCIHousing(housing),
            paddle.text.WMT14(wmt, dict_size=6),
            paddle.text.Imdb(imdb, cutoff=0),
        )
        return [*map(items, made)]

    np.testing.assert_equal(contents(windows), contents(str))
    unzipped = write(tmp_path, {name: gzip.decompress(each) for name, each in samples.mnist(3).items()})
    assert np.array_equal(paddle.vision.MNIST(*unzipped)[2][0], samples.pixels(3, 28, 28)[2])


def test_is_valid_file_is_honoured(tmp_path):
    write(tmp_path, {"a/1.npy": "", "a/2.png": "", "b/1.png": ""})
    options = {"loader": os.path.basename, "is_valid_file": lambda path: Path(path).stem == "1"}
    assert [*paddle.vision.DatasetFolder(tmp_path, **options)] == [("1.npy", 0), ("1.png", 1)]
    assert [*paddle.vision.ImageFolder(tmp_path, extensions=[".png"], **options)] == [["1.png"]]


def test_image_back_ends(tmp_path, monkeypatch):
    (path,), rgb = write(tmp_path, {"a/1.png": samples.picture(0)}), samples.pixels(5, 7, 3)
    monkeypatch.setitem(sys.modules, "cv2", types.SimpleNamespace(imread={path: rgb[..., ::-1]}.get))
    monkeypatch.setattr(paddle.vision.image, "_backend", paddle.vision.get_image_backend())
    assert paddle.vision.get_image_backend() == "pil" and np.array_equal(paddle.vision.image_load(path), rgb)
    assert np.array_equal(paddle.vision.image_load(path, "tensor").numpy(), rgb.transpose(2, 0, 1))
    paddle.vision.set_image_backend("cv2")
    assert np.array_equal(paddle.vision.image_load(path), rgb[..., ::-1])
    assert np.array_equal(paddle.vision.ImageFolder(tmp_path)[0][0], rgb)


def test_voc_can_be_sent_to_a_worker(tmp_path):
    data = paddle.vision.VOC2012(*write(tmp_path, {"voc": samples.voc()}), backend="cv2")
    np.testing.assert_equal(pickle.loads(pickle.dumps(data))[2], data[2])
