"""What people wait for, beside release 411b151 in the same run. Each is installed from a wheel, as a user has it.

Commands count wall time. A first run has no cache and no machine code. The release comes from the git history.
"""

import io
import subprocess
import tarfile
import tempfile
from pathlib import Path

import yahtzee as yz
from benchmarks.installed import ROOT, Installed
from benchmarks.measure import timed

RELEASE = "411b151"
_CPU_SECONDS = """
import yahtzee as yz
print(min({work}.cpu_seconds for _ in range({runs})))
"""
KERNELS = {
    "The value table, CPU time": _CPU_SECONDS.format(work="yz.solve(cache=False)", runs=8),
    "1,000,000 optimal games, CPU time": _CPU_SECONDS.format(work="yz.simulate('optimal', 10**6)", runs=3),
}


def released(folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "source", filter="data")
    return Installed(folder, folder / "source")


def speed_row(measure, packages, seconds):
    """The two take turns, so that a busy spell on the machine falls on both."""
    now, then = map(min, zip(*([seconds(package) for package in packages] for _ in range(3)), strict=True))
    return measure, f"{now:.2f} s", f"{RELEASE} {then:.2f} s", f"{then / now:.2f}× as fast"


def first_run(package, name):
    package.forget()
    return timed(lambda: package.command(name), runs=1).wall


def rows():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        packages = now, _ = Installed(Path(folder, "now")), released(Path(folder, "then"))
        for measure, code in KERNELS.items():
            yield speed_row(measure, packages, lambda package, code=code: float(package.python("-c", code)))
        for name in ("advise", "stats"):
            yield speed_row(f"A first `{name}`", packages, lambda package, name=name: first_run(package, name))
        for package in packages:
            package.forget()
        first, before, second, again = (package.report(yz.sample_export()) for package in packages * 2)
        for measure, seconds, which, theirs in [
            ("The owner's page, in a first report", first.owners_page, "first report", before.seconds),
            ("A first report", first.seconds, "first", before.seconds),
            ("A second report", second.seconds, "second", again.seconds),
        ]:
            yield measure, f"{seconds:.0f} s", f"{RELEASE}'s {which} {theirs:.0f} s", f"{seconds / theirs:.2f}× as long"
        yield "A first report's memory, all processes together", f"{first.memory / 1e9:.2f} GB"
        yield "Its disk cache", f"{sum(path.stat().st_size for path in now.cache.glob('*.*')) / 1e6:,.0f} MB"
