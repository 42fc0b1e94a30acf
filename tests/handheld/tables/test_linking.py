"""Two files may include the plain vtable.h."""

import subprocess

import pytest
from helpers import need

import yahtzee as yz
from yahtzee.handheld.tables.v2_table import FULL_BYTES

FIRST = '#include "vtable.h"\nint opening(int mask) { return yz_vtable_lookup(mask, 0, 0); }\n'
SECOND = """#include "vtable.h"
int opening(int mask);
int main(void) {
  volatile int mask = 8191;
  return opening(mask) != 25397 || YZ_VPACK[YZ_VOFFSET[mask]] != 25397;
}
"""
DROP_SPARES = ["-fdata-sections", "-Wl,--gc-sections"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("compiler", "flags"),
    [("gcc", ["-std=c99", *DROP_SPARES]), ("g++", ["-std=c++11", *DROP_SPARES]), ("g++", ["-std=c++17"])],
)
def test_two_files_share_one_copy(compiler, flags, tmp_path):
    yz.v2_table().save(tmp_path)
    (tmp_path / "first.c").write_text(FIRST)
    (tmp_path / "second.c").write_text(SECOND)
    strict = ["-pedantic", "-Wall", "-Wextra", "-Werror"]
    subprocess.run([need(compiler), *strict, *flags, "first.c", "second.c", "-o", "both"], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "both"], check=True)
    assert FULL_BYTES < (tmp_path / "both").stat().st_size < 1.2 * FULL_BYTES
