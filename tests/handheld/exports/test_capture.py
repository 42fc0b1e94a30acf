"""Against a pseudo-terminal that stands in for the handheld."""

import os
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest
import serial
from helpers import hear_ctrl_c, run, run_json

import yahtzee as yz

EXPORT = b"boot\xff\r\n" + yz.sample_export().read_text("utf-8").replace("\n", "\r\n").encode()
TURNS = (
    b"game,turn,player,roll1,keep1,roll2,keep2,roll3,box,points\r\n"
    b"12,1,You,11345,345,23345,2345,23456,large_straight,40\r\n"
    b"heap: 1234\r\n"
    b"12,1,Handheld,12256,-,23466,66,14666,sixes,18\r\n"
)


class Device:
    def __init__(self, out):
        self.out = out
        self.cable, self.terminal = os.openpty()
        self.port = os.ttyname(self.terminal)

    def listen(self, timeout=None):
        arguments = ["capture", self.port, "--out", self.out, *(["--timeout", str(timeout)] if timeout else [])]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([sys.executable, "-m", "yahtzee", *arguments], **pipes, preexec_fn=hear_ctrl_c)
        assert "Listening" in self.process.stderr.readline()

    def send(self, data, pause=0.5):
        os.write(self.cable, data)
        time.sleep(pause)

    def finish(self):
        self.printed, said = self.process.communicate(timeout=30)
        assert "Traceback" not in said
        return self.process.returncode, said


@pytest.fixture
def device(tmp_path):
    if not hasattr(os, "openpty"):
        pytest.skip("this system has no pseudo-terminals")
    return Device(tmp_path / "export.txt")


@pytest.mark.slow
def test_a_slow_export_is_saved_raw_even_past_the_timeout(device):
    device.listen(timeout=1.5)
    for start in range(0, len(EXPORT), 97):
        device.send(EXPORT[start : start + 97], pause=0.08)
    code, _ = device.finish()
    assert code == 0
    assert device.out.read_bytes() == EXPORT


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mishap", "exit_code", "cause"),
    [
        (lambda device: None, 2, "No whole export came within 2 seconds"),
        (lambda device: os.close(device.cable), 2, "unplugged"),
        (lambda device: device.process.send_signal(signal.SIGINT), 130, "900 bytes arrived"),
    ],
)
def test_what_arrived_is_kept(device, mishap, exit_code, cause):
    device.listen(timeout=2)
    device.send(EXPORT[:900])
    mishap(device)
    code, said = device.finish()
    assert code == exit_code
    assert cause in said
    assert device.out.read_bytes() == EXPORT[:900]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("timeout", "end", "commands"),
    [
        (None, lambda device: device.process.send_signal(signal.SIGINT), ["grade"]),
        (None, lambda device: device.send(EXPORT, pause=0), ["grade", "stats"]),
        (1, lambda device: None, ["grade"]),
    ],
    ids=["ctrl-c", "export", "typed timeout"],
)
def test_turns_are_shown_and_saved_as_they_come_and_any_end_is_normal(device, timeout, end, commands):
    device.listen(timeout)
    device.send(TURNS, pause=0)
    assert "Game 12, turn 1: Handheld scored 18 in sixes.\n" in iter(device.process.stderr.readline, "")
    assert device.out.read_bytes() == TURNS
    end(device)
    code, said = device.finish()
    assert code == 0 and "Warning" not in said
    assert device.printed.endswith(f"Next: {', and '.join(f'yahtzee {each} {device.out}' for each in commands)}\n")
    assert device.out.read_bytes() == TURNS + EXPORT * ("stats" in commands)
    assert yz.read_log(device.out).turns.points.tolist() == [40, 18]


def capture_while(device, chunks, **timeout):
    """Capture here while the device sends these chunks, 20 a second."""
    done = threading.Event()

    def send():
        for chunk in chunks:
            if not done.wait(0.05):
                device.send(chunk, pause=0)

    sender = threading.Timer(0.1, send)
    sender.start()
    try:
        return yz.capture(device.port, out=device.out, **timeout)
    finally:
        done.set()
        sender.join()


@pytest.mark.parametrize("chatter", [b"heap: 1234\r\n", b"Total Games,9\r\n"])
def test_debug_lines_do_not_put_off_the_timeout(device, chatter):
    with pytest.raises(yz.YahtzeeError, match="No whole export"):
        capture_while(device, [EXPORT[:900], *[chatter] * 100, EXPORT[900:]], timeout=0.5)


def test_a_player_may_think_for_any_time_but_only_once_a_turn_has_come(device, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() * 120)  # two minutes pass in a second
    monkeypatch.setattr("yahtzee.handheld.exports.capture.time", clock)
    with pytest.raises(yz.YahtzeeError, match="within 120 seconds"):
        yz.capture(device.port, out=device.out)
    assert capture_while(device, [TURNS, *[b""] * 35, EXPORT]).read_bytes() == TURNS + EXPORT


def test_a_cable_pulled_after_turns_is_a_normal_end_even_within_an_export(device, capsys):
    def unplug():
        while not device.out.exists():
            time.sleep(0.05)
        os.close(device.cable)

    threading.Thread(target=unplug, daemon=True).start()
    assert capture_while(device, [EXPORT[:900] + TURNS]).read_bytes() == EXPORT[:900] + TURNS
    assert "the export was cut off" in capsys.readouterr().err


def test_an_export_with_holes_hints_at_another_reader(device, capsys):
    capture_while(device, [EXPORT[:900], EXPORT[1100:]], timeout=5)
    assert "is reading the port too" in capsys.readouterr().err


def test_a_second_reader_is_not_taken_for_a_pulled_cable(device):
    thief = subprocess.Popen([sys.executable, "-c", "import os\nwhile True: os.read(0, 99)"], stdin=device.terminal)
    try:
        with pytest.raises(yz.YahtzeeError, match="is reading the port too"):
            capture_while(device, [b"heap: 1234\r\n"] * 20, timeout=0.7)
    finally:
        thief.kill()
        thief.wait()


def test_silence_saves_nothing(device):
    with pytest.raises(yz.YahtzeeError, match="Nothing arrived"):
        yz.capture(device.port, out=device.out, timeout=0.2)
    assert not device.out.exists()


def test_a_busy_port_says_to_close_the_serial_monitor(device):
    with serial.Serial(device.port, exclusive=True), pytest.raises(yz.YahtzeeError, match="Close the Serial Monitor"):
        yz.capture(device.port, out=device.out)


def test_an_existing_file_and_a_missing_port_are_refused(device, tmp_path):
    assert "not there" in run("capture", tmp_path / "absent", "--out", device.out).stderr
    device.out.write_text("mine")
    with pytest.raises(yz.YahtzeeError, match="already exists"):
        yz.capture(device.port, out=device.out)


def test_ports_are_listed():
    assert run_json("capture")["ports"] == yz.serial_ports()
