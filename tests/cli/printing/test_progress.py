import os
import re
import subprocess

from commands import COMMAND, posix_only
from endless import ENDLESS_SOLVE


def watched(arguments, until, typed=b""):
    """What the command shows on a terminal, up to this text."""
    import pty

    screen, terminal = pty.openpty()
    streams = {"stdin": subprocess.PIPE, "stdout": terminal, "stderr": terminal, "bufsize": 0}
    with subprocess.Popen([*COMMAND, *arguments], **streams) as process:
        try:
            os.close(terminal)
            process.stdin.write(typed)  # and the pipe stays open
            shown = b""
            while until not in shown:
                shown += os.read(screen, 1000)
        finally:
            process.kill()
            os.close(screen)
    return shown


@posix_only
def test_a_terminal_shows_the_search():
    assert re.search(rb"best [0-9,]+ of 2,187", watched(ENDLESS_SOLVE, b"2,187"))


@posix_only
def test_a_batch_has_a_bar_below_its_rows():
    rows = b'{"graph": "K2", "colors": 2}\n' * 2
    shown = watched(["batch", "-"], b"#] 2 of 2 games read so far", rows)
    assert re.search(rb"(^|\r) line +input.*\n +1 +K2 +2 +win", shown)
