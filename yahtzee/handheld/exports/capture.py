"""Saving an export, and the turns that are played before it, straight from the serial port."""

import errno
import os
import re
import time
from contextlib import suppress
from math import inf
from pathlib import Path

import serial
from serial.tools.list_ports import comports

from yahtzee._support.errors import YahtzeeError
from yahtzee._support.files import PathLike, atomic, check_writable, user_path, write_files
from yahtzee._support.progress import tell
from yahtzee.handheld.exports.export import SIZE_LIMIT, read_exports
from yahtzee.handheld.exports.lines import LINE_START
from yahtzee.people.reading.captured import TURN

_BAUD = 115_200
_RASPBERRY_PI = 0x2E8A  # USB vendor
_START = b"CATEGORY STATS,"
_END = b"END CSV DATA"
_END_LINE = re.compile(_END + rb"[^\r\n]*(?:\r\n|\n|\r[^\n])")
_LOOK_BACK = 8192  # bytes; an export is under 4 KB
_USUAL_WAIT = 120  # seconds
_LINGER = 0.3  # seconds of silence after which the END marker needs no line end
_LONGEST_START = 100  # bytes of a line that tell which it is
_OTHER_READER = "another program, such as the Serial Monitor, is reading the port too"
_OR_PLAY = "After `yahtzee install`, you can play first, and every turn is saved."


def serial_ports() -> dict[str, str]:
    """This machine's serial ports, with their descriptions."""
    return {port.device: port.description for port in sorted(comports())}


def capture(port: str | None = None, *, out: PathLike, timeout: float | None = None) -> Path:
    """Save what the handheld sends, as it comes, until an export ends. Whatever goes wrong, what has arrived is saved.

    Once a turn has come, Ctrl-C or a pulled cable is a normal end. With no `timeout`, it waits two minutes for the
    export or the first turn, and for later turns without limit.
    """
    file = _File(user_path(out))
    check_writable(file.path)
    received = file.received
    with _open(port or _only_handheld()) as line:
        tell(f"Listening on {line.port}. On the handheld choose Tools, Export Stats. {_OR_PLAY}")
        try:
            trouble = _listen(line, file, timeout)
        except OSError:  # pyserial's own errors too
            trouble = "The connection was lost; was the cable unplugged?"
        except KeyboardInterrupt:
            if not _turns_in(received):
                raise
            trouble = None
        finally:
            if received:
                file.save()
                tell(f"{len(received):,} bytes arrived and are in {file.path}.")
    if _has_ended(received):
        if not _is_clean(received):
            tell(f"Warning: the export did not arrive clean. If {_OTHER_READER}, close it and capture again.")
    elif not _turns_in(received):
        kept = f"What arrived is kept in {file.path}." if received else "Nothing arrived."
        raise YahtzeeError(f"{trouble} {kept}")
    elif _START in received:
        tell("Warning: the export was cut off. Capture it again, to another file.")
    elif trouble:
        tell(trouble)
    return file.path


def commands_for(path: Path) -> list[str]:
    """The commands that have something to read in a capture."""
    received = bytearray(path.read_bytes())
    finds = {"grade": _turns_in(received), "stats": _has_ended(received)}
    return [command for command, found in finds.items() if found]


class _File:
    """What has arrived, and the file that it goes to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.received = bytearray()
        self._is_ours = False

    def save(self) -> None:
        if self._is_ours:
            try:
                with atomic(self.path) as stream:
                    stream.write(self.received)
            except OSError as error:
                raise YahtzeeError(f"Cannot write to {self.path}: {error.strerror or error}.") from None
        else:
            write_files({self.path: bytes(self.received)})
            self._is_ours = True


def _listen(line: serial.Serial, file: _File, given: float | None) -> str | None:
    """Read until an export has ended, or else say why not."""
    received = file.received
    timeout = _USUAL_WAIT if given is None else given
    deadline = time.monotonic() + timeout
    lines_seen: set[str] = set()
    searched = 0  # bytes, in whole lines, that were searched for turns
    has_turns = False
    hint = f"If {_OTHER_READER}, close it."
    while time.monotonic() < deadline:
        chunk = _read(line)
        if chunk is None:
            hint = f"Bytes were taken before they could be read, so {_OTHER_READER}. Close it."
            continue
        received += chunk
        if b"\n" in chunk:
            turns, searched = _turns_in(received[searched:]), received.rfind(b"\n") + 1
            if turns:
                with suppress(YahtzeeError):  # the next turn tries again, and so does the end
                    file.save()  # an evening's games must outlive a closed window or a flat battery
                if not has_turns:
                    tell("Turns are arriving. To finish, press Ctrl-C, or choose Tools, Export Stats.")
                tell("\n".join(turns))
                has_turns = True
                timeout = inf if given is None else given  # a person may think for any time
                deadline = time.monotonic() + timeout
        recent = received[-len(chunk) - _LOOK_BACK :]
        if _has_ended(recent) and (not chunk or _END_LINE.search(recent, recent.rfind(_START))):
            return None
        if len(received) >= SIZE_LIMIT:
            return "The port sent a great deal, but no export."
        lines = set(LINE_START.findall(received[-len(chunk) - _LONGEST_START :].decode("latin-1")))
        if not lines <= lines_seen:  # a slow export gets its time, but debug lines do not
            lines_seen |= lines
            deadline = time.monotonic() + timeout
    if has_turns:
        return f"No further turn came within {timeout:g} seconds."
    return f"No whole export came within {timeout:g} seconds. {hint}"


def _turns_in(received: bytearray) -> list[str]:
    """The turns in its whole lines, in words."""
    lines = re.sub(r"[^\n -~]", "", received.decode("latin-1")).split("\n")[:-1]
    turns = [turn.groups() for turn in map(TURN.search, lines) if turn]
    return [
        f"Game {game}, turn {turn}: {player} scored {points} in {box.replace('_', ' ')}."
        for game, turn, player, *_, box, points in turns
    ]


def _read(line: serial.Serial) -> bytes | None:
    """What has come, or None if another program got to it first."""
    waiting = line.in_waiting  # this fails once the cable is out
    try:
        return line.read(waiting or 1)
    except serial.SerialException as error:
        if "multiple access" not in str(error):  # pyserial tells it only in words
            raise
        return None


def _is_clean(received: bytearray) -> bool:
    try:
        return not read_exports(bytes(received))[-1].warnings
    except YahtzeeError:
        return False


def _has_ended(received: bytearray) -> bool:
    return 0 <= received.rfind(_START) < received.rfind(_END)


def _only_handheld() -> str:
    found = [port.device for port in comports() if port.vid == _RASPBERRY_PI]
    if len(found) != 1:
        raise YahtzeeError(f"Found {len(found) or 'no'} RP2040 boards, so name the port. {_ports_text()}")
    return found[0]


def _open(port: str) -> serial.Serial:
    try:
        return serial.Serial(port, _BAUD, timeout=_LINGER, exclusive=True)
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        # Windows reports a port in use as a PermissionError, and only in the message.
        if number in (errno.EBUSY, errno.EAGAIN) or (os.name == "nt" and "PermissionError" in str(error)):
            hint = "It is busy. Close the Serial Monitor, or whatever else is using it."
        elif number == errno.EACCES:
            hint = "Permission is denied. On Linux, join the dialout group."
        else:
            hint = f"It is not there, or is no serial port. {_ports_text()}"
        raise YahtzeeError(f"Cannot open {port}. {hint}") from None


def _ports_text() -> str:
    return f"The ports are: {', '.join(serial_ports()) or 'none'}."
