import inspect
import subprocess
import sys
from pkgutil import resolve_name

import pytest

from yahtzee.handheld.tables.catalogue import KINDS, published_headers


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_lists_the_options_of_its_maker(name):
    kind = KINDS[name]
    maker = resolve_name(f"yahtzee.handheld.tables.{kind.maker}")
    assert set(inspect.signature(maker).parameters) == set(kind.options)


@pytest.mark.slow
def test_each_header_is_published_under_the_name_that_a_sketch_includes():
    for path, make in published_headers().items():
        assert path.endswith(f"/{make().name}")


def test_the_command_line_reads_the_catalogue_without_loading_its_modules():
    code = "import sys, yahtzee.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "yahtzee.handheld.tables.catalogue" in loaded
    assert not {"numpy", "jinja2"} & set(loaded)
