from pathlib import Path

import pytest

MOCK = Path(__file__).parent / "mock"


@pytest.fixture(scope="session")
def mock_sketch():
    """Writes a mock V1 or V2 into a folder, after any change to the text of its main tab."""

    def write(parent, firmware, change=lambda text: text):
        folder = parent / f"Yahtzee_{firmware}"
        (folder / "art" / "empty").mkdir(parents=True)
        (folder / "art" / "logo.bin").write_bytes(bytes(range(256)))
        (folder / "Owner.ino").write_bytes((MOCK / "Owner.ino").read_bytes())
        text = (MOCK / "game.ino").read_text() + (MOCK / f"{firmware}.ino").read_text()
        if firmware == "v2":
            text = text.replace("<EEPROM.h>\n", '<EEPROM.h>\n#include "vtable.h"\n')
            (folder / "vtable.h").write_text("#error The old table must go.\n")
        changed = change(text)
        (folder / f"{folder.name}.ino").write_bytes(changed if isinstance(changed, bytes) else changed.encode())
        return folder

    return write
