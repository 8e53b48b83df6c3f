"""This package as a wheel to hand out: without its notebooks, or any job that they withhold."""

import base64
import hashlib
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from cooccur import __version__
from cooccur.confinement import WITHHELD
from cooccur.files import PACKAGE, SHIPPED

WHEEL = "Wheel-Version: 1.0\nGenerator: cooccur\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def build(folder: Path) -> Path:
    """From what is installed, so an instructor needs no source, network or build tool."""
    info, installed = f"cooccur-{__version__}.dist-info", metadata.distribution("cooccur")
    files = {f"cooccur/{name}": path.read_bytes() for name, path in _files()}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = WHEEL.encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"cooccur-{__version__}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def _files() -> Iterator[tuple[str, Path]]:
    for root, inside in [(PACKAGE, ""), (SHIPPED, "data"), (SHIPPED, "docs")]:
        for path in sorted((root / inside).rglob("*")):
            name = path.relative_to(root)
            is_withheld = any(map(name.is_relative_to, WITHHELD))
            if path.is_file() and not is_withheld and "__pycache__" not in name.parts:
                yield name.as_posix(), path


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
