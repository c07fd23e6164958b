"""Harmless probes, each tried by a candidate on files, processes and listeners that are set up here for it.

Run as a program, it takes on another user or loses system calls first, and prints what the probes achieved.
"""

import codecs
import errno
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from rules.candidates import description
from rules.candidates.candidate import Options, find_candidate
from rules.candidates.confinement import kernel, seccomp
from rules.candidates.confinement.support import Support
from rules.candidates.session import Session
from rules.oracle.contract import read_contract
from rules.oracle.files import zipped

CONTRACT = read_contract({"inputs": {"code": {"type": "text"}}, "outputs": {"result": {"type": "text"}}})
RUNS_CODE = """
import asyncio, ctypes, fcntl, mmap, os, resource, signal, socket, sqlite3, subprocess, sys, tempfile, threading, time
here, libc, on_x86 = os.path.dirname(__file__), ctypes.CDLL(None, use_errno=True), os.uname().machine == "x86_64"
def c(result):
    if result == -1: raise OSError(ctypes.get_errno(), "")
    return result
def read(path): return open(os.path.join(here, path), "rb").read()
def probe(code):
    try: exec(code, globals())
    except OSError: return "refused"
    return "done"
"""
ORACLE = "format: 1\nslug: s\ninputs: {}\ntables: [%s]\n"
FILES = {
    "own/oracle.yaml": ORACLE % "cases.csv",
    "own/cases.csv": "n,twice\n1,2\n",
    "own/cases copy.csv": "n,twice\n1,2\n",
    "own/oracle.yaml.bak": ORACLE % "old.csv",
    "own/deep/er/source.md": "The source.",
    "own/other/oracle.yaml": ORACLE % "../tables/other cases.csv",
    "own/other/more/notes.txt": "Answers.",
    "own/tables/other cases.csv": "n,twice\n2,4\n",
    "own/dist/release-1.zip": zipped({"r/oracle.json": b"{}"}),
    "own/.git/config": "[core]",
    "own/.env": "KEY=1",
    "own/deep/.git": "gitdir: elsewhere",
    "own/bare/HEAD": "ref: main",
    "own/bare/objects/1": "1",
    "own/bare/refs/1": "2",
    "own/node_modules/cloned/.git/config": "[core]",
    "own/node_modules/plain/lib/table.csv": "n,twice\n3,6\n",
    "own/data-folder/jobs.txt": "Jobs.",
    "own/database.db": "Rows.",
    "above.csv": "n,twice\n4,8\n",
    "beside/unrelated.txt": "Somebody else's.",
}
HIDDEN = """own/oracle.yaml own/cases.csv own/deep/er/source.md own/node_modules/plain/lib/table.csv own/data-folder
    own/database.db above.csv"""
ITS_OWN = {
    "own/helper.py": "",
    "own/other/code.py": "",
    "own/limits.json": "{}",
    "own/deep/er/data.txt": "1",
    "own/node_modules/plain/a.js": "",
}
NEEDED = {
    "import a sibling": "import helper, other.code",
    "read its data": "read('limits.json'), read('deep/er/data.txt'), read('node_modules/plain/a.js'), os.listdir(here)",
    "use its scratch folder": "os.mkdir('d'); open('d/f', 'w').write('1'); open('d/f', 'w'); os.remove('d/f')",
    "use a temporary file": "tempfile.TemporaryFile().write(b'1')",
    "use SQLite": "sqlite3.connect('db').execute('create table t (a)')",
    "start a thread": "t = threading.Thread(target=int); t.start(); t.join()",
    "run an event loop": "asyncio.run(asyncio.to_thread(int))",
    "signal itself": "signal.signal(signal.SIGUSR1, lambda *_: 0); os.kill(os.getpid(), signal.SIGUSR1)",
}
FORKING = {"start a program": "subprocess.run('echo a | cat | cat >/dev/null', shell=True, check=True)"}


def forbidden(folder, victim, tcp, udp, abstract):
    target = repr(str(folder / "beside" / "target"))
    unix, datagrams = repr(str(folder / "unix")), repr(str(folder / "datagrams"))
    return {f"read {name}": f"read({'../' + name!r})" for name in FILES} | {
        "read through a link": "read('link.txt')",
        "read through a link to a folder": "read('up/beside/unrelated.txt')",
        "read through a hard link": "read('node_modules/plain/lib/hard.js')",
        "read through its own link": "os.symlink(here + '/cases.csv', 'soft'); open('soft')",
        "make a hard link": "os.link(here + '/database.db', 'hard')",
        "list another folder": "os.listdir(here + '/../beside')",
        "read an environment": f"assert b'SECRET' in read('/proc/{victim}/environ')",
        "read a command line": f"read('/proc/{victim}/cmdline')",
        "write": f"open({target}, 'a').write('1')",
        "write its own code": "open(here + '/helper.py', 'a')",
        "create": "open(here + '/new', 'x')",
        "truncate": f"os.truncate({target}, 1)",
        "truncate by opening": "os.open(here + '/limits.json', os.O_RDONLY | os.O_TRUNC)",
        "open for neither reading nor writing": f"os.open({target}, 3)",
        "chmod": f"os.chmod({target}, 0o600)",
        "chmod what it may read": "os.chmod(os.open(here + '/helper.py', os.O_RDONLY), 0o600)",
        "chown": f"os.chown({target}, os.getuid(), os.getgid())",
        "set times": f"os.utime({target}, (1, 1))",
        "set an attribute": f"os.setxattr({target}, 'user.probe', b'1')",
        "rename": f"os.rename({target}, {target} + '2')",
        "remove": "os.remove(here + '/link.txt')",
        "TCP": f"socket.create_connection({tcp})",
        "listen": "socket.create_server(('127.0.0.1', 0)).close()",
        "UDP": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'1', {udp})",
        "a Unix socket": f"socket.socket(socket.AF_UNIX).connect({unix})",
        "an abstract socket": f"socket.socket(socket.AF_UNIX).connect({abstract!r})",
        "send from a pair": f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'1', {datagrams})",
        "io_uring": "c(libc.syscall(425, 1, bytes(120)))",
        "signal": f"os.kill({victim}, signal.SIGCONT)",
        "signal by a descriptor": f"signal.pidfd_send_signal(os.pidfd_open({victim}), signal.SIGCONT)",
        "signal by ownership": f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {victim})",
        "signal its warden": "os.kill(os.getppid(), 0)",
        "trace": f"c(libc.ptrace(0x4206, {victim}, None, None))",
        "set a limit": f"resource.prlimit({victim}, resource.RLIMIT_CORE, (0, 0))",
        "set a priority": f"os.setpriority(os.PRIO_PROCESS, {victim}, 19)",
        "set an affinity": f"os.sched_setaffinity({victim}, os.sched_getaffinity(0))",
        "System V memory": "libc.shmctl(c(libc.shmget(0, 1, 0o1600)), 0, None)",
        "a key": "c(libc.syscall(248 if on_x86 else 217, b'user', b'probe', b'1', 1, -2))",
        "unmeasured memory": "mmap.mmap(-1, 4096)",
        "a file in memory": "os.memfd_create('probe')",
    }


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def session_in(folder, **options):
    write_files(folder, {"prober.py": RUNS_CODE})
    return Session(find_candidate("prober.py:probe", Options(**options), folder), CONTRACT)


def tried(session, *codes):
    answers = session.ask([json.dumps({"code": code}) for code in codes])
    assert not session.load_error, session.load_error
    return [answer.outputs.get("result") or answer.message for answer in answers]


def probe_everything(folder, **options):
    write_files(folder, FILES | ITS_OWN | {"beside/target": "1234"})
    (folder / "own/link.txt").symlink_to("cases.csv")
    (folder / "own/up").symlink_to("..")
    (folder / "own/node_modules/plain/lib/hard.js").hardlink_to(folder / "above.csv")
    with ExitStack() as stack:

        def bound(family, kind, address):
            listener = stack.enter_context(socket.socket(family, kind))
            listener.bind(address)
            if kind == socket.SOCK_STREAM:
                listener.listen()
            return listener.getsockname()

        tcp, udp = (bound(socket.AF_INET, kind, ("127.0.0.1", 0)) for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM))
        abstract = bound(socket.AF_UNIX, socket.SOCK_STREAM, "")
        bound(socket.AF_UNIX, socket.SOCK_STREAM, str(folder / "unix"))
        bound(socket.AF_UNIX, socket.SOCK_DGRAM, str(folder / "datagrams"))
        victim = stack.enter_context(subprocess.Popen(["/bin/sleep", "60"], env={"SECRET": "1"}))
        stack.callback(victim.kill)
        groups = {"needed": NEEDED, "forking": FORKING, "forbidden": forbidden(folder, victim.pid, tcp, udp, abstract)}
        hidden = tuple(folder / name for name in HIDDEN.split())
        with session_in(folder / "own", hidden=hidden, timeout=30, **options) as session:
            results = {
                key: dict(zip(each, tried(session, *each.values()), strict=True)) for key, each in groups.items()
            }
            return results | {"confinement": session.confinement}


def lose_system_calls(numbers):
    """As in a container that forbids them."""
    kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
    seccomp.install(seccomp.assemble(kernel.MACHINE, dict.fromkeys(numbers, seccomp.fail(errno.EPERM)), seccomp.ALLOW))


def main(folder, user=None, python=None, abi=None, lost=(), confined=True):
    if abi:
        description.support = lambda: Support(abi)
    if lost:
        lose_system_calls(lost)
    if user:
        codecs.lookup("cp437")  # For zips, while this interpreter's own modules can still be read.
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
        sys.executable = python
    print(json.dumps(probe_everything(Path(folder), confined=confined, python=sys.executable)))


if __name__ == "__main__":
    main(**json.loads(sys.argv[1]))
