"""usage: run_peer.py PEER version | run_peer.py PEER train|predict ROWS MODEL TIMINGS THREADS [KEY=VALUE]..."""

import hashlib
import importlib
import json
import sys
import tempfile
from pathlib import Path

import protocol


def main(peer: str, step: str, *words: str) -> None:
    adapter = importlib.import_module(f"{peer}_adapter")
    if step == "version":
        # The harness hashes all of this output, so an edited adapter is a new version.
        loaded = {Path(getattr(module, "__file__", None) or "") for module in sys.modules.values()}
        code = b"".join(file.read_bytes() for file in sorted(loaded) if file.parent == Path(protocol.__file__).parent)
        print(adapter.version(), hashlib.sha256(code).hexdigest(), sep="\n")
        return
    rows, model, timings, threads, *settings = words
    with tempfile.TemporaryDirectory(dir=Path(timings).parent) as scratch:
        options = dict(setting.split("=", 1) for setting in settings)
        job = protocol.Job(Path(rows), model, Path(scratch), int(threads), options)
        getattr(adapter, step)(job)
    Path(timings).write_text(json.dumps(job.seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
