"""What a candidate's processes may use between them, and measuring it."""

import contextlib
import os
import resource
import stat

MAX_PROCESSES = 32
MAX_THREADS = 256
MAX_SCRATCH_BYTES = 100_000_000
MAX_SCRATCH_FILES = 10_000
MAX_OPEN_FILES = 1024
TOO_MANY = f"it had more than the limit of {MAX_PROCESSES} processes or {MAX_THREADS} threads"


def limit_this_process(memory: int) -> None:
    limits = {
        resource.RLIMIT_DATA: memory,  # Node crashes under RLIMIT_AS, as it reserves space that it never uses.
        resource.RLIMIT_FSIZE: MAX_SCRATCH_BYTES,
        resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    for kind, amount in limits.items():
        with contextlib.suppress(ValueError):  # A lower hard limit is already in force.
            resource.setrlimit(kind, (amount, amount))


def excess(processes: set[int], scratch: str, memory: int) -> str:
    """The limit that they have passed, if any. The kernel's own limits hold only for each process and each file."""
    threads = [thread for pid in processes for thread in _entries(f"/proc/{pid}/task")]
    if len(threads) > MAX_THREADS:
        return TOO_MANY
    # A process whose first thread has ended shows its memory and files only under its other threads.
    places = list({os.path.dirname(thread): thread for thread in threads}.values())
    # The first sum is quick, but counts a page once for each process that shares it.
    if _bytes(places, "status", b"RssAnon:") > memory and _bytes(places, "smaps_rollup", b"Pss:") > memory:
        return f"it used more than the limit of {memory // 2**20:,} MB of memory"
    if _is_overfull(scratch, places):
        return f"its scratch folder passed the limit of {MAX_SCRATCH_BYTES // 10**6} MB or {MAX_SCRATCH_FILES:,} files"
    return ""


def _entries(folder: str) -> list[str]:
    try:
        return [f"{folder}/{name}" for name in os.listdir(folder)]
    except OSError:  # The process has just ended.
        return []


def _bytes(places: list[str], table: str, row: bytes) -> int:
    total = 0
    for place in places:
        with contextlib.suppress(OSError), open(f"{place}/{table}", "rb") as lines:
            total += sum(int(line.split()[1]) * 1024 for line in lines if line.startswith(row))
    return total


def _is_overfull(scratch: str, places: list[str]) -> bool:
    sizes, files, folders = {}, 0, [scratch]
    for descriptor in (path for place in places for path in _entries(f"{place}/fd")):
        with contextlib.suppress(OSError):
            status = os.stat(descriptor)
            if stat.S_ISREG(status.st_mode) and not status.st_nlink:  # Deleted, but still taking space.
                sizes[status.st_ino] = status.st_blocks * 512
    while folders and files <= MAX_SCRATCH_FILES:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    files += 1
                    with contextlib.suppress(FileNotFoundError):
                        sizes[entry.inode()] = entry.stat(follow_symlinks=False).st_blocks * 512
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:  # A folder that cannot be measured could hold anything.
            return True
    return files > MAX_SCRATCH_FILES or sum(sizes.values()) > MAX_SCRATCH_BYTES


def remove_scratch(scratch: str) -> None:
    """However deep it is, and whatever its permissions: each folder is moved to the top before it is emptied."""
    folders = [scratch]
    with contextlib.suppress(OSError):
        for folder in folders:
            for entry in list(os.scandir(folder)):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, 0o700)
                    folders.append(f"{scratch}/{os.urandom(8).hex()}")
                    os.rename(entry.path, folders[-1])
                else:
                    os.unlink(entry.path)
        for folder in reversed(folders):
            os.rmdir(folder)
