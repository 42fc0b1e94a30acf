"""Reading within a size limit, and writing without losing anything.

A generated file ends in a *seal*, a comment with its checksum. That is how a later run knows which
files it may replace: never one without a seal, and an edited one only after keeping a copy.
"""

import os
import re
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import BinaryIO

from yahtzee._support.errors import YahtzeeError, warn, wrong_type

PathLike = str | os.PathLike[str]
MB = 1 << 20
C_COMMENT = "/* {} */"
HTML_COMMENT = "<!-- {} -->"
JSON_COMMENT = '"comment":" {} "}}'  # JSON has no comments, so this is an object's last member, and closes it

_SEAL = re.compile(rb"^\S+ Written by yahtzee, checksum ([0-9a-f]{8}) \S+\n", re.MULTILINE)
_LARGEST_SEALED = 64 * MB
_DRAFT = re.compile(r"\.(.+)\.[0-9a-f]{8}\.part")
_LONGEST_WRITE = 3600  # seconds


def user_path(path: PathLike) -> Path:
    """With ~ expanded, but not in a file's name, such as Excel's ~$stats.xlsx."""
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("A file", "given by its path", path)
    path = Path(path)
    if len(path.parts) == 1 and path.suffix:
        return path
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's own way fails on an unknown user)


def read_stream(stream: BinaryIO | BufferedIOBase, name: str, limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise YahtzeeError(f"{name} is larger than the limit of {limit // MB} MB.")
    return data


def read_file(path: PathLike, limit: int) -> bytes:
    """The bytes of a user's file, refused if there are more than `limit`."""
    try:
        with user_path(path).open("rb") as stream:
            return read_stream(stream, str(path), limit)
    except OSError as error:
        raise YahtzeeError(f"Cannot read {path}: {error.strerror or error}.") from None


def read_input(path: PathLike, limit: int) -> tuple[bytes, str]:
    """The bytes and the short name of a user's file, or of standard input for "-"."""
    if not isinstance(path, str) or path != "-":
        return read_file(path, limit), Path(path).name
    if sys.stdin is None:
        raise YahtzeeError("There is no standard input to read.")
    return read_stream(sys.stdin.buffer, "Standard input", limit), "standard input"


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A hidden place to make a file or a folder in, which then appears at `path` whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _sweep_drafts(path)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        with suppress(OSError):
            _delete(draft)


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    with drafted(path) as draft, draft.open("wb") as stream:
        yield stream


def _sweep_drafts(path: Path) -> None:
    """Delete what killed runs left: any draft of this path, and old drafts of its neighbours."""
    for draft in path.parent.glob(".*.part"):
        with suppress(OSError):
            ours = _DRAFT.fullmatch(draft.name)
            if ours and (ours[1] == path.name or time.time() - draft.stat().st_mtime > _LONGEST_WRITE):
                _delete(draft)


def _delete(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft)
    else:
        draft.unlink()


def sealed(text: str, comment: str) -> bytes:
    """The text and its seal. `comment` is the file type's comment, with {} for the words."""
    data = (text.replace("\r\n", "\n").rstrip("\n") + "\n").encode(errors="replace")
    return data + _seal(data, comment)


def sealed_zip(files: Mapping[str, bytes]) -> bytes:
    """An archive with no dates. Its comment, which ends a zip file, is the seal."""
    import zipfile  # it is slow to import

    stream = BytesIO()
    room = len(_seal(b"", C_COMMENT))
    with zipfile.ZipFile(stream, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
        archive.comment = b"\n" * (1 + room)
    start = stream.getvalue()[:-room]
    return start + _seal(start.replace(b"\r\n", b"\n"), C_COMMENT)


def sealed_png(picture: bytes) -> bytes:
    """The seal follows the picture's last chunk, where viewers stop reading."""
    start = picture + b"\n"
    return start + _seal(start.replace(b"\r\n", b"\n"), C_COMMENT)


def _seal(data: bytes, comment: str) -> bytes:
    return comment.format(f"Written by yahtzee, checksum {zlib.crc32(data):08x}").encode() + b"\n"


def check_free(path: Path) -> bool:
    """Refuse a path that holds a file of the user's. True if it holds one of ours that they edited."""
    for folder in path.parents:
        if os.path.lexists(folder) and not folder.is_dir():
            raise YahtzeeError(f"Cannot write {path}: {folder} is not a folder.")
    if not os.path.lexists(path):
        return False
    small_file = path.is_file() and path.stat().st_size <= _LARGEST_SEALED
    data = read_file(path, _LARGEST_SEALED).replace(b"\r\n", b"\n") if small_file else b""
    seals = list(_SEAL.finditer(data))
    if not seals:
        raise YahtzeeError(f"{path} already exists and is left as it is. Move it, or choose another place.")
    seal = seals[-1]
    added_below = seal.end() < len(data)
    changed_above = int(seal[1], 16) != zlib.crc32(data[: seal.start()])
    return added_below or changed_above


def check_writable(path: Path) -> None:
    """Find out before long work that its result could not be saved."""
    check_free(path)
    folder = next(folder for folder in path.absolute().parents if folder.exists())
    if not os.access(folder, os.W_OK):
        raise YahtzeeError(f"Cannot write to {folder}: permission denied.")


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write every file before any takes its place, and never over a user's own."""
    try:
        edited = [path for path in files if check_free(path)]
        with ExitStack() as drafts:
            for path in edited:
                copy = path.with_stem(f"{path.stem}-edited-{zlib.crc32(path.read_bytes()):08x}")
                files = {**files, copy: path.read_bytes()}
                warn(f"{path} was edited; that version is kept as {copy.name}.")
            for path, data in files.items():
                stream = drafts.enter_context(atomic(path))
                stream.write(data)
                stream.flush()
    except OSError as error:
        where = error.filename2 or Path(error.filename or next(iter(files))).parent
        raise YahtzeeError(f"Cannot write to {where}: {error.strerror or error}.") from None
