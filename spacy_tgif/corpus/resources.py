"""How many processes the machine has room for, within a container's limits."""

from contextlib import suppress
from pathlib import Path

import psutil
from joblib import cpu_count

_CONTROL_GROUPS = Path("/sys/fs/cgroup")
_MEMORY_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")  # Of their versions 2 and 1.
_BYTES_FOR_A_PROCESS = 1_200_000_000  # Its peak on the longest document.


def count_processes() -> int:
    """Return one for each core, or as many as fit in memory beside this one."""
    memory = psutil.virtual_memory().total
    for name in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):  # There is no such file, or it says "max".
            memory = min(memory, int((_CONTROL_GROUPS / name).read_text()))
    return max(1, min(cpu_count(), memory // _BYTES_FOR_A_PROCESS - 1))
