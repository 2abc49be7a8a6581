"""Small made-up files in the formats of the published data sets."""

import gzip
import io
import pickle
import struct
import tarfile
import wave
import zipfile

import numpy as np
import scipy.io
from PIL import Image

from tests.oracle import floats, ints


def encoded(content):
    return content.encode() if isinstance(content, str) else content


def tar(files, mode="w:gz"):
    """A member's content may be a TarInfo, which is added as it is."""
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode=mode) as archive:
        for name, content in files.items():
            if isinstance(content, tarfile.TarInfo):
                content.name = name
                archive.addfile(content)
            else:
                member = tarfile.TarInfo(name)
                member.size = len(encoded(content))
                archive.addfile(member, io.BytesIO(encoded(content)))
    return stream.getvalue()


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encoded(content))
    return [str(folder / name) for name in files]


def tree(folder):
    return {str(each.relative_to(folder)): each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def pixels(*shape, seed=0):
    return ints(*shape, high=256, dtype="uint8", seed=seed)


def picture(seed, channels=(3,)):
    """Always a PNG, whatever its name: JPEG decoders differ."""
    Image.fromarray(pixels(5, 7, *channels, seed=seed)).save(stream := io.BytesIO(), "png")
    return stream.getvalue()


def idx(array):
    return gzip.compress(struct.pack(f">{1 + array.ndim}I", 0x800 + array.ndim, *array.shape) + array.tobytes())


def mnist(count=100):
    return {"images.gz": idx(pixels(count, 28, 28)), "labels.gz": idx(pixels(count) % 10)}


def cifar(classes):
    names = ["data_batch_2", "test_batch", "data_batch_1"] if classes == 10 else ["train", "test"]
    key = b"labels" if classes == 10 else b"fine_labels"
    batches = {name: {b"data": pixels(2, 3072, seed=name), key: ints(2, seed=name).tolist()} for name in names}
    return tar({f"cifar-{classes}/{name}": pickle.dumps(each, 2) for name, each in batches.items()})


def matlab(**rows):
    scipy.io.savemat(stream := io.BytesIO(), {name: np.array([row], "uint16") for name, row in rows.items()})
    return stream.getvalue()


def flowers():
    return {
        "102flowers.tgz": tar({f"jpg/image_{number:05}.jpg": picture(number) for number in range(1, 5)}),
        "labels.mat": matlab(labels=[77, 1, 102, 5]),
        "setid.mat": matlab(tstid=[4, 2], trnid=[1], valid=[3]),
    }


def voc():
    sets = {"trainval": "a\nb\nc\n", "train": "a\nc\n", "val": "b\n"}
    files = {f"ImageSets/Segmentation/{name}.txt": each for name, each in sets.items()}
    for name in "abc":
        files |= {f"JPEGImages/{name}.jpg": picture(name), f"SegmentationClass/{name}.png": picture(name, ())}
    return tar({f"VOCdevkit/VOC2012/{name}": each for name, each in files.items()}, "w")


def sound(seed):
    with wave.open(stream := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
        writer.writeframes((3000 * floats(400, seed=seed)).astype("int16").tobytes())
    return stream.getvalue()


def esc50():
    rows = [f"{n}.wav,{n % 5 + 1},{7 * n},dog,True,1,A\n" for n in range(6)]
    table = "filename,fold,target,category,esc10,src_file,take\n" + "".join(rows)
    return {"ESC-50-master/meta/esc50.csv": table} | {f"ESC-50-master/audio/{n}.wav": sound(n) for n in range(6)}


def tess():
    emotions = ["sad", "angry", "ps", "fear"]
    return {f"TESS_Toronto_emotional_speech_set/{each}/OAF_back_{each}.wav": sound(each) for each in emotions}


def housing():
    return "".join(" ".join(f"{each:7.3f}" for each in row) + "\n" for row in floats(11, 14, low=0, high=90))


def imdb():
    reviews = {
        "train/neg/1_1.txt": "A bad film. It's BAD, a bore!<br />",
        "train/pos/0_9.txt": "A good film; a good café\n",
        "train/unsup/2_0.txt": "bore bore bore",
        "test/pos/3_8.txt": "good, not bad",
        "test/neg/4_2.txt": "Not a film",
        "train/urls_pos.txt": "none",
    }
    return {f"aclImdb/{name}": each for name, each in reviews.items()}


def treebank():
    texts = {
        "train": " the cat sat on the <unk> \n the dog sat \n a cat saw the <unk> and the dog and the cat \n",
        "valid": " the end \n",
        "test": " the bird sat \n dog \n",
    }
    return {f"./simple-examples/data/ptb.{name}.txt": each for name, each in texts.items()}


def movielens():
    films = "1::Toy Story (1995)::Animation|Comedy\n7::Misérables, Les (1998)::Drama\n9::A Story (2000)::Comedy\n"
    tables = {
        "movies": films.encode("latin-1"),
        "users": "1::F::1::10::48067\n2::M::56::16::70072\n",
        "ratings": "".join(f"{n % 2 + 1}::{(1, 7, 9)[n % 3]}::{n % 5 + 1}::978300760\n" for n in range(9)),
    }
    return {f"ml-1m/{name}.dat": each for name, each in tables.items()}


def wmt14():
    long = "".join(f"{' le' * source}\t{' the' * target}\n" for source, target in ((78, 80), (79, 1), (1, 81)))
    return {
        "wmt14/src.dict": "<s>\n<e>\n<unk>\nle\nété\nchat\n",
        "wmt14/trg.dict": "<s>\n<e>\n<unk>\nthe\ncat\nsummer\n",
        "wmt14/train/train": f"le chat\tthe cat\nno tab\nété chaud\thot summer\n{long}",
        "wmt14/test/test": "le chien\tthe dog\n",
        "wmt14/gen/gen": "chat\tcat\n",
    }


def wmt16():
    return {
        "wmt16/train": "a dog runs\tein hund läuft\ntwo dog\tzwei hund\nno tab\na dog sits\tein hund sitzt\n",
        "wmt16/test": "a cat runs\teine katze läuft\n",
        "wmt16/val": "two\tzwei\n",
    }


def conll():
    words = "He\nsaid\nit\nrains\nall\nday\nlong\n\nYes\n\n"
    props = "- (A0*) *\nsay (V*) *\n- (A1* (A0*)\nrain * (V*)\n- * (A1*\n- *) *)\n- * *\n\n-\n\n"
    parts = {"words/test.wsj.words.gz": words, "props/test.wsj.props.gz": props}
    archive = {f"conll05st-release/test.wsj/{name}": gzip.compress(each.encode()) for name, each in parts.items()}
    return {
        "tests.tar.gz": tar(archive),
        "words.txt": "<unk>\nbos\nHe\nsaid\nrains\nday\neos\n",
        "verbs.txt": "rain\nsay\n",
        "targets.txt": "B-V\nB-A1\nI-A1\nB-A0\nO\n",
        "emb": "0.1,0.2\n",
    }
