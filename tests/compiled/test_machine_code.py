"""Kept machine code and tables, tried on a small package of its own that shares our plumbing."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT

KERNEL = """
from yahtzee._compiled.decorators import kernel
from yahtzee.part import bonus

@kernel
def total(points):
    return points + bonus()
"""
PART = """
from yahtzee._compiled.decorators import step

@step
def bonus():
    return {}
"""
TABLE = """
from yahtzee._support.cache import cached

def total(points):
    def build():
        from yahtzee.part import bonus
        return (points + bonus(),)

    return cached("total", points, build)[0]
"""
EDIT = f"open('yahtzee/part.py', 'w').write({PART.format(100)!r})"
SLOW_TO_COMPILE = """
import time, numba.extending
numba.extending.overload(bonus)(lambda: time.sleep(1))
"""
RESTART = "Restart Python"
COMPILING = "Compiling for this machine"


class Package:
    def __init__(self, folder):
        self.folder = folder
        for part in ("_compiled", "_support"):
            shutil.copytree(
                ROOT / "yahtzee" / part, folder / "yahtzee" / part, ignore=shutil.ignore_patterns("*.kernel")
            )
        for name in ("__init__.py", "__init__.pyi"):
            shutil.copy(ROOT / "yahtzee" / name, folder / "yahtzee")
        self.write("whole", KERNEL)
        self.write("part", PART.format(35))

    def write(self, module, code):
        (self.folder / "yahtzee" / f"{module}.py").write_text(code)

    def run(self, before="pass", **options):
        """What the kernel gives, and whether it had to be compiled."""
        code = (
            f"import sys; sys.stderr.isatty = lambda: True; {before}\nfrom yahtzee.whole import total\nprint(total(63))"
        )
        env = os.environ | {"NUMBA_CACHE_DIR": str(self.folder / "kept"), "YAHTZEE_CACHE": str(self.folder / "kept")}
        command = [sys.executable, "-B", "-c", code]
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stderr
        self.told = done.stderr
        return int(done.stdout), COMPILING in done.stderr


@pytest.fixture
def package(tmp_path):
    return Package(tmp_path)


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    package = Package(tmp_path_factory.mktemp("first"))
    assert package.run() == (98, True)
    return package.folder / "kept"


@pytest.fixture
def kept_code(package, first_run):
    """The package has been run before."""
    return shutil.copytree(first_run, package.folder / "kept")


@pytest.mark.slow
def test_code_is_kept_until_something_that_it_imports_changes(package, kept_code):
    package.write("bystander", "# a comment")
    assert package.run() == (98, False)
    package.write("part", PART.format(50))
    assert package.run() == (113, True)
    assert len(list(kept_code.rglob("*.kernel"))) == 1


@pytest.mark.slow
def test_a_kernel_edited_under_a_running_process_is_not_kept(package):
    assert package.run(f"import yahtzee.whole; {EDIT}") == (98, True)
    assert package.told.count(RESTART) == 1
    assert package.run() == (163, True)
    assert RESTART not in package.told


@pytest.mark.parametrize(
    "before",
    [
        f"import yahtzee.part; {EDIT}",
        f"import importlib, yahtzee.part; {EDIT}; importlib.reload(yahtzee._support.sources)",
        f"import yahtzee.part as part; part.bonus = lambda: {EDIT} and 35",
    ],
    ids=["before the work", "and reloaded", "during the work"],
)
def test_a_table_edited_under_a_running_process_is_not_kept(package, before):
    package.write("whole", TABLE)
    assert package.run(before)[0] == 98
    assert package.told.count(RESTART) == 1
    assert package.run()[0] == 163


def test_new_code_that_loads_late_is_not_kept_under_the_old_stamp(package):
    package.write("whole", TABLE)
    assert package.run(f"from yahtzee.whole import total; total(0); del sys.modules['yahtzee.part']; {EDIT}")[0] == 163
    package.write("part", PART.format(35))
    assert package.run()[0] == 98


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ("os.remove('yahtzee/part.py')", True),
        ("open('yahtzee/new.py', 'w')", True),
        ("open('yahtzee/games.csv.gz', 'w')", True),
        ("os.mkdir('yahtzee/.ipynb_checkpoints'); open('yahtzee/.ipynb_checkpoints/part-checkpoint.py', 'w')", False),
    ],
)
def test_a_file_that_comes_or_goes_is_an_edit_unless_it_is_an_editors_copy(package, change, counts):
    package.write("whole", TABLE)
    assert package.run(f"import os, yahtzee.part; {change}")[0] == 98
    assert (RESTART in package.told) == counts == (not list(package.folder.rglob("*.yahtzee-cache")))


@pytest.mark.slow
def test_processes_that_start_together_compile_once(package):
    package.write("part", f"{PART.format(35)}\n{SLOW_TO_COMPILE}")
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(package.run, ["pass", "pass"])) == [(98, False), (98, True)]
    assert [path.suffix for path in (package.folder / "kept").iterdir() if path.is_file()] == [".kernel"]


@pytest.mark.slow
@pytest.mark.parametrize("room", [0, 4096])
def test_a_full_disk_never_leaves_old_code_in_use(package, kept_code, room):
    resource = pytest.importorskip("resource")
    package.write("part", PART.format(0))
    assert package.run(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))) == (63, True)
    assert package.run() == (63, True)


@pytest.mark.slow
def test_damaged_code_is_compiled_again(package, kept_code):
    (kept,) = kept_code.rglob("*.kernel")
    data = bytearray(kept.read_bytes())
    data[len(data) // 2] ^= 1
    kept.write_bytes(data)
    assert package.run() == (98, True)
    assert package.run() == (98, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change", ["del caching.CompileResultCacheImpl", "caching.CompileResultCacheImpl.reduce = None"]
)
def test_if_numbas_insides_change_it_compiles_in_every_run(package, change):
    assert package.run(f"import numba; from numba.core import caching; {change}")[0] == 98
    assert not list(package.folder.rglob("*.kernel"))
