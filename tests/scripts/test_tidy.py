import json
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2]
CLASHING = "namespace {{ constexpr int limit = 1; }}\nint {}() {{ return limit; }}\n"
FAULTY = "inline int twice(int value) { return value - value; }\n"

pytestmark = pytest.mark.skipif(not shutil.which("clang-tidy-22"), reason="needs `scripts/install-packages lint`")


def tidy(folder, **texts):
    shutil.copy(SOURCE / ".clang-tidy", folder)
    (folder / "core").mkdir()
    (folder / "core/faulty.h").write_text("#pragma once\n" + FAULTY)
    files = [folder / f"core/{name}.cpp" for name in texts]
    for file in files:
        file.write_text(texts[file.stem])
    command = f"c++ -I{folder} -Wall -Werror -o object -c"
    entries = [{"directory": str(folder), "file": str(file), "command": f"{command} {file}"} for file in files]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    return subprocess.run([SOURCE / "scripts/tidy", ".", "2", *files], cwd=folder, capture_output=True, text=True)


def test_files_may_share_a_private_name(tmp_path):
    result = tidy(tmp_path, first=CLASHING.format("first"), second=CLASHING.format("second"), third="")
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.parametrize("second", ["", CLASHING.format("second")])
@pytest.mark.parametrize(
    ("third", "place"),
    [
        ("\n" + FAULTY, "third.cpp:2:"),
        ('#include "core/faulty.h"\n', "faulty.h:2:"),
        ("namespace { constexpr int unused = 1; }", "third.cpp:1:"),
    ],
)
def test_a_finding_fails_and_names_its_own_file_and_line(tmp_path, second, third, place):
    result = tidy(tmp_path, first=CLASHING.format("first"), second=second, third=third, fourth="")
    assert result.returncode == 1
    assert f"core/{place}" in result.stdout
