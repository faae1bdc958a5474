import json
import subprocess
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "bench/speed-ratios"


def write_cell(folder, place, method, times, threads=1, status="ok"):
    for seed, (train, predict) in enumerate(times):
        record = {
            "cell": {"dataset": "toy", "dataset_place": 0, "method": method, "method_place": place},
            "method": method.split(",")[0],
            "status": status,
            "threads": threads,
            "train": {"read_seconds": 1, "work_seconds": train - 1, "wall_seconds": 1000},
            "predict": {"load_seconds": 0.5, "work_seconds": predict - 0.5, "wall_seconds": 1000},
            "model_bytes": 3 * 2**20,
            "accuracy": 0.5,
        }
        (folder / f"{place}-{seed}.json").write_text(json.dumps(record))


def test_a_ratio_is_to_the_fastest_rival_that_finished_on_equal_threads(tmp_path):
    records = tmp_path / "records"
    records.mkdir()
    write_cell(records, 0, "dyad", [(2, 1), (90, 90), (1, 0.5)])
    write_cell(records, 1, "dyad, 2 threads", [(1, 0.5)], threads=2)
    write_cell(records, 2, "learns-fast", [(10, 8)])
    write_cell(records, 3, "answers-fast", [(20, 3)])
    write_cell(records, 4, "stopped", [(1, 1)], status="over_time")
    assert subprocess.check_output([SCRIPT, tmp_path], text=True).splitlines()[2:] == [
        "| `toy` | `dyad` | 2.00 (**5.0**) | 1.00 (**3.0**) | 3 | 50.0 |",
        "| `toy` | `dyad, 2 threads` | 1.00 | 0.50 | 3 | 50.0 |",
        "| `toy` | `learns-fast` | 10.00 | 8.00 | 3 | 50.0 |",
        "| `toy` | `answers-fast` | 20.00 | 3.00 | 3 | 50.0 |",
        "| `toy` | `stopped` | over time |  |  |  |",
    ]
