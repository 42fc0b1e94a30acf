import subprocess
import sys

import pytest

from yahtzee._support.sources import sources_of


def names(module):
    return {source.name for source in sources_of(module)}


def test_a_solved_table_depends_on_scoring_and_not_on_the_log_reader():
    assert {"values.py", "turn.py", "scoring.py", "boxes.py", "lanes.py"} <= names("yahtzee.core.solver.values")
    assert "log_reader.py" not in names("yahtzee.core.solver.values") | names("yahtzee.play.games.loop")


def test_the_recordings_count_for_what_is_made_from_them():
    assert "v1-hard.csv.gz" in names("yahtzee.play.games.loop") - names("yahtzee.core.solver.values")


@pytest.mark.parametrize("module", ["yahtzee.handheld.v1.tuning", "yahtzee.handheld.tables.fitting"])
def test_every_file_that_python_loads_is_counted(module):
    code = f"import sys, {module}; print(*(name for name in sys.modules if name.startswith('yahtzee.')))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    counted = {".".join(source.with_suffix("").parts) for source in sources_of(module)}
    missed = [name for name in loaded if not any(path.endswith(name) or f"{name}." in path for path in counted)]
    assert len(loaded) > 20 and not missed
