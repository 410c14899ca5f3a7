"""The start of the command, and of `python -m hatsolver`."""

import gc
import os
import sys

from hatsolver.cli.signals import interruptions


def main() -> None:
    """A signal ends it quietly from here on, even while the commands are still being imported."""
    try:
        interruptions.catch()
        gc.set_threshold(50_000)  # most of a short run is imports, which make no garbage
        _open_closed_streams()
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # numpy then loads faster, and starts no threads
        if sys.argv[1:2] in (["solve"], ["number"], ["optimize"]):
            from hatsolver.processes.pool import start_ahead

            start_ahead()
        from hatsolver.cli.main import run

        run()
    finally:
        interruptions.ignore()  # the clean-up is short, and must not be cut shorter
        gc.freeze()  # nor is any worth looking for on the way out
        if interruptions.received:
            sys.exit(128 + interruptions.received)


def _open_closed_streams() -> None:
    """`>&-` then discards the output, and no file or pipe can take the number that it freed."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115


if __name__ == "__main__":
    main()
