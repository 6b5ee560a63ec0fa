"""What a monitor does once, before its first run: the subject's file system and the network."""

import contextlib
import fcntl
import os
import socket
import struct
import subprocess

from . import kernel, limits, vitals

NESTED_ROOT = "/box"
_EMPTY = ("/etc", "/opt", "/mnt", "/media", "/srv", "/run", "/sys", "/proc", "/dev", "/var/log", "/var/lib")


def real_programs() -> list[str]:
    """Without those of the layers that this box lacks."""
    folder = limits.REAL_PROGRAMS
    return sorted(name for name in os.listdir(folder) if os.path.exists(f"{folder}/{name}"))


def prepare_nested() -> None:
    """Under bubblewrap: builds the folder that each run takes as its root."""
    kernel.call("unshare", kernel.NEW_MOUNTS | kernel.NEW_NETWORK)
    root = NESTED_ROOT
    kernel.mount("tmpfs", root, "tmpfs", kernel.NO_SETUID, f"mode=755,size={limits.ROOT_SIZE}")
    for folder in (*_EMPTY, *limits.RUNTIME, "/usr/bin", "/usr/sbin", "/usr/local/bin"):
        os.makedirs(root + folder, 0o755, exist_ok=True)
    os.mkdir(root + "/root", 0)
    os.symlink(limits.LOADER_CACHE, root + "/etc/ld.so.cache")
    for name in ("bin", "sbin", "lib", "lib64"):
        os.symlink(f"usr/{name}", f"{root}/{name}")
    for name in real_programs():
        os.symlink(f"{limits.REAL_PROGRAMS}/{name}", f"{root}/usr/bin/{name}")
    for folder in (*limits.RUNTIME, "/dev"):
        kernel.mount(folder, root + folder, flags=kernel.BIND | kernel.RECURSIVE)
    kernel.make_read_only(root + "/dev")
    for folder in limits.WRITABLE:
        os.makedirs(root + folder, 0o755, exist_ok=True)
        options = f"size={limits.FOLDER_SIZE},nr_inodes={limits.FOLDER_ENTRIES}"
        kernel.mount("tmpfs", root + folder, "tmpfs", kernel.NO_SETUID | kernel.NO_DEVICES, options)
    for name, value in limits.NETWORK_SETTINGS.items():
        with open("/proc/sys/" + name.replace(".", "/"), "w") as file:
            file.write(value)
    with socket.socket() as handle:
        set_flags, up = 0x8914, 0x1
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


def prepare_container(search_path: list[str]) -> None:
    """Under Docker: makes any image fit to be used for run after run."""
    with contextlib.suppress(OSError):
        os.unlink("/.dockerenv")
    if not os.path.isdir(limits.REAL_PROGRAMS):
        _adapt_image(search_path)
    for folder in ("/dev/mqueue", "/run/lock"):
        with contextlib.suppress(OSError):
            os.chmod(folder, 0o755)
    import compileall

    compileall.compile_dir(limits.PAYLOAD, quiet=2)


def _adapt_image(search_path: list[str]) -> None:
    """A user's image keeps all its programs, but nothing in it may be writable."""
    os.makedirs(limits.REAL_PROGRAMS, 0o755)
    for folder in filter(os.path.isdir, search_path):
        for name in os.listdir(folder):
            with contextlib.suppress(FileExistsError):
                os.symlink(os.path.realpath(f"{folder}/{name}"), f"{limits.REAL_PROGRAMS}/{name}")
    owners = [
        word
        for i in (limits.SUBJECT_ID, limits.SERVICE_ID)
        for word in ("-o", "-user", str(i), "-o", "-group", str(i))
    ]
    search = ["find", "/", "-xdev", "!", "-type", "l", "(", "-perm", "-002", *owners, ")", "-print0"]
    for path in map(os.fsdecode, subprocess.run(search, capture_output=True, check=True).stdout.split(b"\0")):
        if path and path not in limits.WRITABLE:
            os.chown(path, 0, 0)
            os.chmod(path, os.stat(path).st_mode & 0o755)
    for folder, _, names in os.walk("/usr"):
        if folder.endswith("/certifi") and "cacert.pem" in names:
            os.unlink(f"{folder}/cacert.pem")
            os.symlink(limits.TRUST_STORE, f"{folder}/cacert.pem")


def hide_command_lines() -> None:
    """In a container the subject sees our processes. They have read their arguments, and can lose them."""
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, ValueError), open(f"/proc/{pid}/mem", "r+b", buffering=0) as memory:
            start, end = map(int, vitals.read(f"/proc/{pid}/stat").rpartition(")")[2].split()[45:47])
            os.pwrite(memory.fileno(), b"init".ljust(end - start, b"\0"), start)


def claim_every_address() -> None:
    """The same as `ip route add local default dev lo`, in a namespace that has no other interface."""
    new_address, new_route, local_table, local_route, host_scope, loopback = 20, 24, 255, 2, 254, 1

    def attribute(kind: int, value: bytes) -> bytes:
        return struct.pack("HH", 4 + len(value), kind) + value

    def request(kind: int, body: bytes) -> None:
        with socket.socket(socket.AF_NETLINK, socket.SOCK_RAW) as link:
            create_and_confirm = 0x405
            link.send(struct.pack("IHHII", 16 + len(body), kind, create_and_confirm, 1, 0) + body)
            if error := -struct.unpack_from("i", link.recv(4096), 16)[0]:
                raise OSError(error, f"cannot set up the fake internet: {os.strerror(error)}")

    def route(family: int) -> None:
        head = struct.pack("8BI", family, 0, 0, 0, local_table, 3, host_scope, local_route, 0)
        request(new_route, head + attribute(4, struct.pack("I", loopback)))

    # With 127.0.0.1 as its only address, the C library takes a machine to have no IPv4.
    address = attribute(2, socket.inet_aton(limits.OWN_ADDRESS))
    request(new_address, struct.pack("4BI", socket.AF_INET, 8, 0, host_scope, loopback) + address)
    route(socket.AF_INET)
    with contextlib.suppress(OSError):  # the kernel may have no IPv6
        route(socket.AF_INET6)
