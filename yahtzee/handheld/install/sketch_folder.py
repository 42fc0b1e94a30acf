"""A builder's sketch folder: reading it, and writing an edited copy whole or not at all."""

import filecmp
import os
import re
import shutil
import stat
from collections.abc import Collection
from pathlib import Path

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import MB, PathLike, atomic, check_writable, drafted, read_file, user_path, write_files
from yahtzee.handheld.install.edits import MARK
from yahtzee.handheld.install.places import Tab

_LARGEST_TAB = 16 * MB
_NUMBER = r"(0[xX][0-9a-fA-F]{1,8}|[1-9][0-9]{0,8})[uUlL]*\b"
_NAMED_ADDRESS = r"\b(?:EE|\w{0,60}(?:ADDR|Addr|addr))\w*[ \t=(]+"
_USED_ADDRESS = r"EEPROM\s*(?:\.\s*(?:read|write|update|get|put)\s*\(|\[)\s*"
_ADDRESS = re.compile(f"(?:{_NAMED_ADDRESS}|{_USED_ADDRESS}){_NUMBER}")
_SIZE = re.compile(rf"EEPROM\s*\.\s*begin\s*\(\s*{_NUMBER}\s*\)")
# A line of ours, unless the owner has made a comment of it, or else a line's end, of which `install` may add one.
_OURS = re.compile(rb"(?<![^\r\n])[^\r\n/]*" + MARK.encode() + rb"(?![^\r\n])|[\r\n]")


class SketchFolder:
    def __init__(self, path: PathLike) -> None:
        given = Path(os.path.abspath(user_path(path)))  # noqa: PTH100 (a link keeps its own name)
        if not given.exists():
            raise YahtzeeError(f"Cannot find {path}. Give the folder that holds Yahtzee_v1.ino or Yahtzee_v2.ino.")
        if not given.is_dir() and given.suffix.lower() != ".ino":
            raise YahtzeeError(f"{path} is not a sketch. Give the folder of its .ino files; unpack a zip file first.")
        self.path = given if given.is_dir() else given.parent
        tabs = [_read_tab(file) for file in _tab_files(self.path)]
        if not tabs:
            inner = sorted({str(file.parent) for depth in ("*", "*/*") for file in self.path.glob(f"{depth}/*.ino")})
            hint = f" Give one of these folders: {', '.join(inner[:5])}." if inner else ""
            raise YahtzeeError(f"{path} holds no .ino file, so it is not a sketch's folder.{hint}")
        # The main tab comes first. It has the folder's name, unless the folder was renamed.
        self.tabs = sorted(tabs, key=lambda tab: (Path(tab.name).stem != self.path.name, not any(tab.bodies("setup"))))

    @property
    def firmware(self) -> str:
        """Only V2 plays from the table in vtable.h."""
        code = "".join(tab.code for tab in self.tabs)
        if "YZ_VPACK" in code or "yzAI_" in code:
            return "v2"
        if "computerTurn" in code or "findBestCategoryAI" in code:
            return "v1"
        raise YahtzeeError(f"{self.path} is not the handheld's V1 or V2 sketch: it has no function computerTurn.")

    def check_eeprom(self, ours: range) -> None:
        """Refuse a sketch that plainly uses these addresses itself, or does not open them."""
        for tab in self.tabs:
            for found in _ADDRESS.finditer(tab.with_directives):
                if int(found[1], 0) in ours:
                    raise YahtzeeError(
                        f"{tab.name}, line {tab.line_at(found.start())}, seems to use EEPROM address {found[1]}. "
                        f"The new player needs {ours.start} to {ours.stop - 1}, so move that data and try again."
                    )
            for found in _SIZE.finditer(tab.code):
                if int(found[1], 0) < ours.stop:
                    raise YahtzeeError(
                        f"{tab.name}, line {tab.line_at(found.start())}, opens only {found[1]} bytes of EEPROM. "
                        f"The new player needs all {ours.stop}, so change that number and try again."
                    )

    def check_copy(self, copy: Path, tabs: dict[str, bytes], headers: Collection[str]) -> None:
        """Refuse to write inside the original, or over anything but a copy that differs only in what we add."""
        if copy.resolve().is_relative_to(self.path.resolve()) or self.path.resolve().is_relative_to(copy.resolve()):
            raise YahtzeeError(
                f"Cannot write the copy to {copy}, because the original in {self.path} is never touched. "
                "Give --out a folder somewhere else."
            )
        if _is_taken(copy):
            for file in self._walk()[1]:
                name = file.as_posix()
                if name not in headers and not _is_same(copy / file, tabs.get(name, self.path / file)):
                    raise YahtzeeError(
                        f"{copy} already exists, and its {name} is not what would be written, so it is left as it is. "
                        "Move or delete that folder, or give --out another one. "
                        "If it is an earlier copy, its options are in the first lines of yz_player.h and "
                        "yz_handheld.h: give them again."
                    )
        for name in headers:
            check_writable(copy / name)

    def write_copy(self, copy: Path, tabs: dict[str, bytes], headers: dict[str, bytes]) -> None:
        self.check_copy(copy, tabs, headers)
        if _is_taken(copy):
            write_files({copy / name: data for name, data in headers.items()})
            try:
                for name, data in tabs.items():
                    if (copy / name).read_bytes() != data:
                        with atomic(copy / name) as stream:
                            stream.write(data)
            except OSError as error:
                raise YahtzeeError(f"Cannot finish the copy in {copy}: {error}. Install it again.") from None
            return
        folders, files = self._walk()
        try:
            with drafted(copy) as draft:
                for folder in folders:
                    (draft / folder).mkdir()
                for file in files:
                    twin = Path(shutil.copy(self.path / file, draft / file))
                    twin.chmod(twin.stat().st_mode | stat.S_IWUSR)
                for name, data in (tabs | headers).items():
                    (draft / name).write_bytes(data)
                if copy.is_dir():
                    copy.rmdir()
        except OSError as error:
            raise YahtzeeError(f"Cannot copy the sketch to {copy}, so nothing was written: {error}.") from None

    def _walk(self) -> tuple[list[Path], list[Path]]:
        """Its folders and files, relative to it. Links are followed, so that no edit can reach back through one."""
        folders, files = [], []
        for top, _, names in os.walk(self.path, onerror=_refuse, followlinks=True):
            folder = Path(top).relative_to(self.path)
            if any((self.path / above).resolve().is_relative_to(Path(top).resolve()) for above in folder.parents):
                raise YahtzeeError(f"Cannot copy {top}: it is a link back to a folder that holds it.")
            folders.append(folder)
            files += [folder / name for name in sorted(names) if Path(top, name).is_file()]
        return folders, files


def _refuse(error: OSError) -> None:
    raise YahtzeeError(f"Cannot read {error.filename}: {error.strerror}.")


def _tab_files(folder: Path) -> list[Path]:
    """As in the Arduino IDE, hidden files are not tabs."""
    files = sorted(folder.glob("[!.]*"))
    return [file for file in files if file.suffix.lower() == ".ino" and file.is_file()]


def _read_tab(file: Path) -> Tab:
    data = read_file(file, _LARGEST_TAB)
    if b"\0" in data:
        raise YahtzeeError(f"{file} is not text that Arduino can compile. If it was saved as UTF-16, save it as UTF-8.")
    return Tab(file.name, data)


def _is_taken(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())


def _is_same(file: Path, wanted: bytes | Path) -> bool:
    if not file.is_file():
        return False
    if isinstance(wanted, Path):
        return filecmp.cmp(file, wanted, shallow=False)
    found = file.read_bytes()
    if MARK.encode() in found:  # another release may have added other lines
        return _OURS.sub(b"", found) == _OURS.sub(b"", wanted)
    return found == wanted
