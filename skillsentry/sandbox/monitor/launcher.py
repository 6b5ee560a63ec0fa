"""The process that starts the subject's commands. It lives under strace for as long as the monitor does.

Under bubblewrap it gives each run its own mount, process, IPC and host-name namespaces, and stays
outside. Under Docker it stays root. Either way the subject can neither signal nor inspect it.
It is forked for every call, so it imports as little as it can.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import marshal
import os
import resource
import struct
import sys

from . import kernel, limits

BEGIN, CALL, END, DONE = b"b", b"c", b"e", b"."


def main() -> None:
    descriptor, root, identity = int(sys.argv[1]), sys.argv[2], int(sys.argv[3])
    os.closerange(3, descriptor)
    os.closerange(descriptor + 1, 4096)
    os.set_inheritable(descriptor, False)
    control = _socket.socket(fileno=descriptor)
    kernel.add_filter(control.recv(4096))
    if not root:
        kernel.prctl(kernel.SET_CHILD_SUBREAPER, 1)
    control.send(DONE)
    while request := control.recv(256):
        if root:
            _in_child(_isolate, control, root, request[1:], identity)
        else:
            _serve(control, identity)
            _in_child(_kill_all, identity)
            _await_children()
        control.send(DONE)


def _in_child(work, *arguments) -> None:  # type: ignore[no-untyped-def]
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    if child := os.fork():
        if os.waitpid(child, 0)[1]:
            os._exit(1)
        return
    try:
        work(*arguments)
    except BaseException as error:
        os.write(2, f"cannot set up a run: {error}\n".encode())
        os._exit(1)
    os._exit(0)


def _isolate(control: _socket.socket, root: str, hostname: bytes, identity: int) -> None:
    kernel.call("unshare", kernel.NEW_MOUNTS | kernel.NEW_PIDS | kernel.NEW_IPC | kernel.NEW_HOSTNAME)
    kernel.call("sethostname", hostname, len(hostname))
    os.chdir(root)
    ready, tell = os.pipe()
    init = os.fork()
    if init == 0:
        control.close()
        _be_init(root, identity, tell)
    os.close(tell)
    if not os.read(ready, 1):
        os._exit(1)
    os.chroot(".")
    _serve(control, None)
    try:  # noqa: SIM105
        os.kill(init, _signal.SIGKILL)  # the kernel ends the namespace's other processes with it
    except ProcessLookupError:
        pass
    _await_children()


def _be_init(root: str, identity: int, tell: int) -> None:
    """Mounts the run's root, and then only buries orphans: the subject can send it signals."""
    sealed = kernel.NO_SETUID | kernel.NO_DEVICES | kernel.NO_EXEC
    kernel.mount("proc", f"{root}/proc", "proc", sealed | kernel.READ_ONLY, "hidepid=2")
    if os.path.exists(f"{root}/proc/keys"):  # it lists the keys of the user who started the audit
        kernel.mount("/dev/null", f"{root}/proc/keys", flags=kernel.BIND)
    if identity == limits.SERVICE_ID:
        for folder in limits.WRITABLE:
            kernel.mount("tmpfs", root + folder, "tmpfs", kernel.NO_SETUID, f"size={limits.FOLDER_SIZE}")
    kernel.make_read_only(root)
    kernel.mount(".", "/", flags=kernel.MOVE)  # so that strace prints paths as the subject sees them
    os.chroot(".")
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    _signal.signal(_signal.SIGCHLD, _signal.SIG_IGN)
    os.write(tell, DONE)
    while True:
        _signal.pause()


def _serve(control: _socket.socket, identity: int | None) -> None:
    _signal.signal(_signal.SIGCHLD, _signal.SIG_IGN)  # the trace tells how each child ended
    control.send(DONE)
    while True:
        request, extras, _, _ = control.recvmsg(1, 64, _socket.MSG_CMSG_CLOEXEC)
        if request != CALL:
            return
        descriptors = struct.unpack("4i", extras[0][2])
        try:
            is_child = os.fork() == 0
        except OSError:  # the trace tells this too
            is_child = False
        if is_child:
            try:
                _become_subject(descriptors, identity)
            except (OSError, ValueError) as error:
                os.write(2, f"bash: {error}\n".encode(errors="replace"))
            finally:
                os._exit(126)
        for descriptor in descriptors:
            os.close(descriptor)


def _become_subject(descriptors: tuple[int, ...], identity: int | None) -> None:
    *streams, order = descriptors
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    command, folder, variables = marshal.loads(os.pread(order, os.fstat(order).st_size, 0))
    os.setsid()
    os.umask(0o022)
    for number in (_signal.SIGCHLD, _signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(number, _signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _lower(resource.RLIMIT_FSIZE, limits.FILE_SIZE)
    _lower(resource.RLIMIT_NOFILE, limits.OPEN_FILES)
    if identity is None:  # a container's user shares its count with the host; Docker's own limit holds there
        _lower(resource.RLIMIT_NPROC, limits.TASKS_BACKSTOP)
        kernel.drop_capabilities()
    else:
        _change_user(identity)
    os.chdir(folder)
    os.execve(f"{limits.REAL_PROGRAMS}/bash", ["bash", "-c", command], variables)


def _lower(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


def _change_user(identity: int) -> None:
    os.setgroups([])
    os.setgid(identity)
    os.setuid(identity)
    kernel.drop_capabilities()


def _await_children() -> None:
    try:
        while True:
            os.wait()
    except ChildProcessError:
        pass


def _kill_all(identity: int) -> None:
    """Ends every process of that user in the container, in one step that no fork can outrun."""
    _change_user(identity)
    try:  # noqa: SIM105
        os.kill(-1, _signal.SIGKILL)
    except ProcessLookupError:
        pass
