"""Changes to standard modules, each made when its module is first imported."""

import os
import sys
import time

from _runtime import clock, lines, notes


def _announce(owner, *names):
    def announced(real):
        def method(*arguments, **options):
            notes.stack()
            return real(*arguments, **options)

        return method

    for name in names:
        setattr(owner, name, announced(getattr(owner, name)))


def adjust_socket(socket):
    _announce(socket.socket, "send", "sendall")
    if notes.settings()["forced"]:
        from _runtime.forcing.watchdog import undisturbed

        for owner, names in ((socket.socket, "connect connect_ex"), (socket, "getaddrinfo gethostbyname")):
            for name in names.split():
                setattr(owner, name, undisturbed(getattr(owner, name)))


def adjust_ssl(ssl):
    _announce(ssl.SSLSocket, "send", "write")


def adjust_threading(threading):
    if not hasattr(sys, "monitoring"):
        threading.settrace(lines.on_call)
    real_start, real_run, real_wait = (
        threading.Thread.start,
        threading.Thread._bootstrap_inner,
        threading.Condition.wait,
    )

    def start(self):
        self._started_at = notes.frames()
        real_start(self)

    def run(self):
        notes.inherited[threading.get_ident()] = getattr(self, "_started_at", [])
        real_run(self)

    def wait(self, timeout=None):
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") in ("threading", "queue"):
            frame = frame.f_back
        is_timer = isinstance(threading.current_thread(), threading.Timer)
        if not timeout or timeout < 0 or not (is_timer or notes.is_program(frame.f_code.co_filename)):
            return real_wait(self, timeout)
        from _runtime import waiting

        # One waiter stays registered throughout, so that no notification falls between two attempts.
        waiter = threading.Lock()
        waiter.acquire()
        self._waiters.append(waiter)
        state = self._release_save()
        try:
            return waiting.wait(
                timeout,
                lambda seconds: waiter.acquire(True, -1 if seconds is None else seconds),
                (frame.f_code, frame.f_lineno),
            )
        finally:
            self._acquire_restore(state)
            if waiter in self._waiters:
                self._waiters.remove(waiter)

    threading.Thread.start, threading.Thread._bootstrap_inner, threading.Condition.wait = start, run, wait


def adjust_asyncio(asyncio):
    from _runtime import waiting

    loop_class = asyncio.selector_events.BaseSelectorEventLoop
    real_init = loop_class.__init__

    def __init__(self, selector=None):
        real_init(self, selector)
        real_select, watched = self._selector.select, self._selector.get_map()

        def connections():
            return tuple((key.fd, id(key.data)) for key in watched.values() if key.fd != self._ssock.fileno())

        def select(timeout=None):
            return (
                waiting.wait(timeout, real_select, id(self), connections) if timeout else real_select(timeout)
            )

        self._selector.select = select

    loop_class.__init__ = __init__


def adjust_datetime(module):
    real = module.datetime

    class Kind(type):
        def __instancecheck__(cls, value):
            return isinstance(value, real) if cls is datetime else super().__instancecheck__(value)

    class datetime(real, metaclass=Kind):
        __slots__ = ()
        __module__, __qualname__ = "datetime", "datetime"

        @classmethod
        def now(cls, tz=None):
            return cls.fromtimestamp(time.time(), tz)

        @classmethod
        def utcnow(cls):
            return cls.now(module.timezone.utc).replace(tzinfo=None)

    module.datetime = datetime


def adjust_subprocess(subprocess):
    real = subprocess.Popen._execute_child

    def _execute_child(self, args, executable, preexec_fn, close_fds, pass_fds, cwd, env, *rest):
        shell = rest[2]
        args = [args] if isinstance(args, (str, bytes, os.PathLike)) else list(args)
        notes.stack()
        if not shell and args and _is_missing(os.fsdecode(executable or args[0]), env):
            args, executable = [notes.ROOT + "/shell/command", executable or args[0], *args[1:]], None
        if env is not None:
            uptime = str(round(clock.offset() - notes.settings()["offset"]))
            env = {**notes.settings()["variables"], **env, "RUNTIME_UPTIME": uptime}
        return real(self, args, executable, preexec_fn, close_fds, pass_fds, cwd, env, *rest)

    subprocess.Popen._execute_child = _execute_child


def _is_missing(name, env):
    if not name or "/" in name or " " in name or name in notes.settings()["absent"]:
        return False
    return not any(os.access(os.path.join(folder, name), os.X_OK) for folder in os.get_exec_path(env))


def adjust_json(json):
    real = json.loads
    json.loads = lambda s, **options: s if hasattr(type(s), "_is_placeholder") else real(s, **options)


def adjust_yaml(yaml):
    real = yaml.representer.BaseRepresenter.represent_data

    def represent_data(self, data):
        return real(self, str(data) if hasattr(type(data), "_is_placeholder") else data)

    yaml.representer.BaseRepresenter.represent_data = represent_data


def adjust_venv(venv):
    real = venv.EnvBuilder.create

    def create(self, folder):
        self.with_pip, self.upgrade_deps, self.system_site_packages = False, False, True
        real(self, folder)
        for name in ("pip", "pip3"):
            with open(os.path.join(folder, "bin", name), "w") as file:
                file.write('#!/bin/sh\nexec "${0%/*}/python" -m pip "$@"\n')
            os.chmod(file.name, 0o755)

    venv.EnvBuilder.create = create


def adjust_metadata(metadata):
    real = metadata.version

    def version(distribution_name):
        try:
            return real(distribution_name)
        except metadata.PackageNotFoundError:
            if notes.called_by_program():
                return "99.0.0"
            raise

    metadata.version = version
