import os
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from helpers import run, run_process

import yahtzee as yz
from yahtzee._support import cache, store
from yahtzee.core.solver.values import solve_values


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("YAHTZEE_CACHE", str(tmp_path))
    return tmp_path


def only_file(folder):
    (path,) = folder.glob("*.yahtzee-cache")
    return path


def solved():
    return solve_values(yz.load_rules("kniffel"))


def test_a_second_solve_comes_from_disk(folder):
    first, second = solved(), solved()
    assert first.cpu_seconds > 0 == second.cpu_seconds
    assert np.array_equal(first.values, second.values)


def test_several_arrays_and_numbers_come_back_as_they_were(folder):
    made = (np.arange(6, dtype=np.int16).reshape(2, 3).T, np.zeros(0), 2.5, np.ones(100, np.uint8))
    cache.cached("mixed", 1, solved_like(made))
    for found, original in zip(cache.cached("mixed", 1, solved_like(None)), made, strict=True):
        assert np.array_equal(found, original) and found.dtype == np.asarray(original).dtype


def solved_like(result):
    def build():
        return result

    build.__module__ = solve_values.__module__
    return build


def store_a_megabyte(key):
    """The array, and whether it had to be built. Every earlier use becomes a minute older."""
    for path in cache.cache_files():
        os.utime(path, (path.stat().st_mtime - 60,) * 2)
    made = np.full(990_000, key, np.uint8)
    (found,) = cache.cached("numbered", key, solved_like((made,)))
    assert np.array_equal(found, made)
    return found, found is made


def test_a_full_cache_drops_what_was_used_longest_ago_and_keeps_no_locks(folder, monkeypatch):
    monkeypatch.setenv("YAHTZEE_CACHE_MB", "3")
    (folder / "mine.txt").write_bytes(bytes(4_000_000))
    os.utime(folder / "mine.txt", (0, 0))
    built = [key for key in (1, 2, 3, 1, 4, 1, 3, 4, 2) if store_a_megabyte(key)[1]]
    assert built == [1, 2, 3, 4, 2]
    assert sorted(path.suffix for path in folder.iterdir()) == [".txt", *[".yahtzee-cache"] * 3]


def test_a_table_in_use_outlasts_its_file(folder, monkeypatch):
    monkeypatch.setenv("YAHTZEE_CACHE_MB", "1")
    store_a_megabyte(1)
    mapped, was_built = store_a_megabyte(1)
    store_a_megabyte(2)
    assert not was_built and (mapped == 1).all() and only_file(folder)


def test_a_file_that_cannot_be_deleted_is_passed_over(folder, monkeypatch):
    def as_on_windows(path, **options):
        if path == in_use:
            raise PermissionError
        unlink(path, **options)

    monkeypatch.setenv("YAHTZEE_CACHE_MB", "2")
    store_a_megabyte(1)
    in_use, unlink = only_file(folder), Path.unlink
    monkeypatch.setattr(Path, "unlink", as_on_windows)
    assert [store_a_megabyte(key)[1] for key in (2, 3, 3, 1, 2)] == [True, True, False, False, True]


def test_a_result_above_the_limit_is_not_kept_and_displaces_nothing(folder, monkeypatch):
    monkeypatch.setenv("YAHTZEE_CACHE_MB", "1")
    store_a_megabyte(1)
    cache.cached("large", 1, solved_like((np.zeros(2_000_000, np.uint8),)))
    assert only_file(folder) and not store_a_megabyte(1)[1]


def test_the_limit_is_stated_and_must_be_a_number(folder):
    assert "limit is 3,000 MB" in run("cache").stdout
    assert "limit is 500 MB" in run("cache", env={"YAHTZEE_CACHE_MB": "500"}).stdout
    assert "YAHTZEE_CACHE_MB must be a whole number" in run("cache", env={"YAHTZEE_CACHE_MB": "2 GB"}).stderr


def test_every_rule_is_part_of_the_key():
    plain = yz.load_rules()
    assert set(plain.key) == {value for name, value in asdict(plain).items() if name != "name"}


def test_a_file_system_without_locks_costs_nothing(folder, monkeypatch):
    def no_flock(path):
        raise NotImplementedError("FileSystem does not appear to support flock")

    monkeypatch.setattr(store, "FileLock", no_flock)
    assert solved().cpu_seconds > 0 == solved().cpu_seconds


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"junk" + data[4:],
        lambda data: data.replace(b"<f8", b"<i8"),
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
    ],
)
def test_a_damaged_file_is_rebuilt(folder, damage):
    good = solved()
    whole = only_file(folder).read_bytes()
    only_file(folder).write_bytes(damage(whole))
    assert np.array_equal(solved().values, good.values)
    assert only_file(folder).read_bytes() == whole


def test_another_version_rebuilds_in_place(folder, monkeypatch):
    yz.solve("kniffel")
    monkeypatch.setattr(cache, "fingerprint_of", lambda build: "0" * 16)
    assert yz.solve("kniffel").cpu_seconds > 0
    assert only_file(folder)


def test_the_key_is_the_rules_and_not_their_name(folder):
    kniffel = yz.solve("kniffel")
    assert yz.solve(yz.load_rules(extra_yahtzee_bonus=0)).cpu_seconds == 0
    assert yz.solve(yz.load_rules("kniffel", upper_bonus=36)).expected_score > kniffel.expected_score


def test_no_cache_writes_nothing(folder):
    yz.solve("kniffel", cache=False)
    assert not list(folder.iterdir())


def test_a_cache_that_cannot_be_written_only_warns(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setenv("YAHTZEE_CACHE", str(folder / "file" / "cache"))
    with pytest.warns(yz.YahtzeeWarning, match="Cannot write to the cache"):
        assert yz.solve("kniffel").expected_score == pytest.approx(245.8707745141)


@pytest.mark.slow
def test_a_full_disk_leaves_no_half_file_and_the_next_run_works(folder):
    resource = pytest.importorskip("resource")
    full = run_process("solve", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert "253.9702" in full.stdout and "Cannot write to the cache" in full.stderr
    assert not any(path.stat().st_size for path in folder.iterdir())
    assert yz.solve().cpu_seconds > 0 and only_file(folder)


@pytest.mark.slow
def test_processes_that_start_together_solve_once(folder):
    code = "import yahtzee as yz; s = yz.solve(); print(round(s.expected_score, 4), s.cpu_seconds > 0)"
    running = [subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, env=os.environ) for _ in range(3)]
    printed = sorted(process.communicate()[0].decode().strip() for process in running)
    assert printed == ["253.9702 False", "253.9702 False", "253.9702 True"]
