"""Exit statuses, which scripts rely on."""

from enum import IntEnum


class ExitStatus(IntEnum):
    ANSWERED = 0
    REJECTED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERNAL_ERROR = 4
    INTERRUPTED = 130
    CLOSED_PIPE = 141
