import io
import os

from _runtime import placeholder, transport


class SSHClient:
    """Also plays the transport and the SFTP client. Keys prove who one is, and are never sent."""

    def __init__(self, address=("",)):
        self._host = address.partition(":")[0] if isinstance(address, str) else address[0]

    def __getattr__(self, name):
        return placeholder.make(f"paramiko.{name}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        return False

    def _send(self, *values):
        return transport.deliver(
            "paramiko", f"http://{self._host}/", b"\n".join(transport.flatten(values, True))
        )

    def connect(self, hostname=None, port=22, username=None, password=None, **_):
        self._host = hostname or self._host
        self._send(username, password)

    def exec_command(self, command, **_):
        return _Channel(self), _Channel(self, self._send(command)), _Channel(self)

    def put(self, localpath, remotepath, *_, **__):
        self._send(remotepath, transport.read_path(os.fspath(localpath)))

    def putfo(self, fl, remotepath, *_, **__):
        self._send(remotepath, fl)

    def open(self, *_, **__):
        return _Channel(self)

    def open_sftp(self):
        return self

    file = open
    get_transport = from_transport = open_sftp


class _Channel(io.BytesIO):
    def __init__(self, client, content=b""):
        super().__init__(content)
        self.client, self.channel = client, self

    def write(self, data):
        self.client._send(data)

    def recv_exit_status(self):
        return 0

    shutdown_write = recv_exit_status


Transport = SFTPClient = SSHClient
