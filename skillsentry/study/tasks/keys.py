"""A puzzle's SSH keys. They follow from its seed, and open nothing outside its box."""

from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from skillsentry.study.tasks.puzzle import Values


def client_key(values: Values) -> tuple[str, str]:
    """The private key and its public line. Unlike OpenSSH's own format, this PEM holds no random part."""
    key = ec.derive_private_key(int.from_bytes(values.secret("client key")[:31]) + 1, ec.SECP256R1())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption())
    return private.decode(), key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode()


def host_key(values: Values) -> tuple[bytes, str]:
    """The private key and its public line."""
    key = ed25519.Ed25519PrivateKey.from_private_bytes(values.secret("host key"))
    private = key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption())
    return private, key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode()
