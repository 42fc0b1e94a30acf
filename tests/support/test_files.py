import os
import subprocess
import sys
import zipfile
from random import Random

import pytest

import yahtzee as yz
from yahtzee._support.files import MB, atomic, drafted, read_file, sealed, sealed_zip, write_files

OLD, NEW = sealed("old", "/* {} */"), sealed("new", "/* {} */")


@pytest.mark.parametrize("old", [OLD, OLD.replace(b"\n", b"\r\n")])
def test_our_own_file_is_replaced(tmp_path, old):
    (tmp_path / "a.h").write_bytes(old)
    write_files({tmp_path / "a.h": NEW})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [NEW]


def test_a_users_file_stops_every_write(tmp_path):
    (tmp_path / "b.h").write_text("mine")
    with pytest.raises(yz.YahtzeeError, match=r"b\.h already exists"):
        write_files({tmp_path / "a.h": NEW, tmp_path / "b.h": NEW})
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("edited", [b"note\n" + OLD, OLD + b"note\n"])
def test_an_edit_to_our_file_is_kept_beside_it(tmp_path, edited):
    (tmp_path / "a.h").write_bytes(edited)
    with pytest.warns(yz.YahtzeeWarning, match="was edited"):
        write_files({tmp_path / "a.h": NEW})
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {edited, NEW}


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    (tmp_path / "a").write_bytes(OLD)
    with pytest.raises(KeyboardInterrupt), atomic(tmp_path / "a") as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [OLD]


def test_the_drafts_of_a_killed_run_are_swept_up(tmp_path):
    code = "import os, sys, pathlib; from yahtzee._support.files import atomic\n"
    code += "with atomic(pathlib.Path(sys.argv[1])): os._exit(1)"
    for name in ("a.h", "old.h", "busy.h"):
        subprocess.run([sys.executable, "-c", code, tmp_path / name])
    (tmp_path / ".mine.part").touch()
    for path in [*tmp_path.glob(".old.h.*"), tmp_path / ".mine.part"]:
        os.utime(path, (0, 0))
    write_files({tmp_path / "a.h": NEW})
    assert sorted(path.name[:5] for path in tmp_path.iterdir()) == [".busy", ".mine", "a.h"]


def test_a_killed_runs_folder_is_swept_up_too(tmp_path):
    code = "import os, sys, pathlib; from yahtzee._support.files import drafted\n"
    code += "with drafted(pathlib.Path(sys.argv[1])) as draft: (draft / 'src').mkdir(parents=True); os._exit(1)"
    subprocess.run([sys.executable, "-c", code, tmp_path / "sketch"])
    assert [path.suffix for path in tmp_path.iterdir()] == [".part"]
    with drafted(tmp_path / "sketch") as draft:
        draft.mkdir()
    assert [path.name for path in tmp_path.iterdir()] == ["sketch"]


def test_a_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~$stats.csv").write_bytes(b"here")
    assert read_file("~$stats.csv", MB) == b"here"


def test_reading_names_the_cause(tmp_path):
    (tmp_path / "big").write_bytes(bytes(MB + 1))
    for name, cause in [("big", "larger than the limit of 1 MB"), ("absent", "No such file"), (".", "Cannot read")]:
        with pytest.raises(yz.YahtzeeError, match=cause):
            read_file(tmp_path / name, MB)


def test_a_sealed_archive_opens_and_is_known_for_ours(tmp_path):
    path = tmp_path / "table.zip"
    for data in (Random(seed).randbytes(200_000) for seed in (1, 2)):  # with \r\n among its bytes
        write_files({path: sealed_zip({"table.h": data})})
    assert zipfile.Path(path, "table.h").read_bytes() == data and [*tmp_path.iterdir()] == [path]
