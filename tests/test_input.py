import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile
from pathlib import Path

import pytest

import cooccur

TEXT = "---END.OF.DOCUMENT---\nThe café owl\n\nmet the café\n---END.OF.DOCUMENT--- 2\nthe end\n"
DATA = TEXT.encode()
DOCUMENTS = ["The café owl  met the café", "the end"]


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def tarred(data):
    out, member = io.BytesIO(), tarfile.TarInfo("./notes/a.txt")
    member.size = len(data)
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


PACKED = {
    "a.gz": gzip.compress(DATA[:30]) + gzip.compress(DATA[30:]),
    "a.bz2": bz2.compress(DATA),
    "a.xz": lzma.compress(DATA),
    "a.zip": zipped({"d/": b"", "d/a.gz": gzip.compress(DATA), "__MACOSX/._a": b"\0", ".x": b"no"}),
    "a.tar.gz": tarred(DATA),
}
SAVED = {
    "b[1] é #2.txt": DATA,
    "bom.txt": TEXT.encode("utf-8-sig"),
    "windows.txt": DATA.replace(b"\n", b"\r\n"),
    "old-mac.txt": DATA.replace(b"\n", b"\r"),
    "unpacked-by-the-browser.gz": DATA,
    "no-last-line-end.txt": DATA[:-1],
}


@pytest.mark.parametrize("name", [*PACKED, *SAVED])
def test_any_form_gives_the_same_documents(name):
    Path(name).write_bytes((PACKED | SAVED)[name])
    Path("clean").write_bytes(DATA)
    assert cooccur.read_documents(name) == DOCUMENTS
    assert cooccur.run("owl", name, runner="inline").rows == cooccur.run("owl", "clean").rows


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings(encoding, refused):
    Path("a.txt").write_bytes(TEXT.encode(encoding))
    assert cooccur.read_documents("a.txt", encoding=encoding) == DOCUMENTS
    message = refused("rank", "owl", "a.txt")
    assert "a.txt is not utf-8" in message and f"--encoding {encoding}" in message


def test_a_folder():
    for name in [
        "b.txt",
        "a/c.txt",
        "_notes",
        ".hidden",
        ".git/x",
        "_SUCCESS",
        "Thumbs.db",
        "~$a.docx",
    ]:
        path = Path("corpus", name)
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_text(name)
    Path("corpus/empty").touch()
    if os.name != "nt":  # where a link needs a privilege
        Path("corpus/a/loop").symlink_to("..")
    assert cooccur.read_documents("corpus") == ["_notes", "a/c.txt", "b.txt"]


def test_shipped_corpora():
    table = cooccur.addresses()
    assert (table.year.min(), table.notna().all(axis=None)) == (1790, True)
    assert len(cooccur.read_documents("bill-of-rights")) == 10
    assert len(cooccur.read_documents("addresses-modern", documents="file")) == sum(
        table.year >= 1945
    )


BAD = {
    "empty.txt": (b"", "is empty"),
    "blank.txt": (b" \n...\n", "has no words"),
    "picture.png": (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
    "zeros.bin": (b"owl\0\0\0", "binary"),
    "half-a-letter.txt": ("owl é".encode()[:-1], "not utf-8"),
    "essay.docx": (zipped({"[Content_Types].xml": b"<owl/>"}), "plain text"),
    "hole.zip.gz": (gzip.compress(PACKED["a.zip"][:40] + PACKED["a.zip"][70:]), "damaged"),
    **{name: (data[:-9], "cut short") for name, data in PACKED.items()},
}


@pytest.mark.parametrize("runner", ["direct", "local"])
@pytest.mark.parametrize("name", BAD)
def test_bad_files_are_named(name, runner, refused):
    data, cause = BAD[name]
    Path(name).write_bytes(data)
    Path("out.txt").write_text("earlier")
    message = refused("rank", "owl", name, "--runner", runner, "--output", "out.txt")
    assert name in message and cause in message
    assert Path("out.txt").read_text() == "earlier"


def test_limits(monkeypatch, refused):
    monkeypatch.setattr("cooccur.corpus.text.MAX_DOCUMENT_BYTES", 2**19)
    monkeypatch.setattr("cooccur.direct.engine.MAX_RUN_BYTES", 2**21)
    Path("long").write_text("x" * 2**22)
    assert "without a space" in refused("rank", "x", "long")
    assert "--documents line" in refused("rank", "x", "long", "--runner", "inline")
