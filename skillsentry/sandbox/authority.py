"""The certificate authority that subjects trust. Its key never enters the box, and dies with the process."""

import ipaddress
from datetime import UTC, datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_PEM = serialization.Encoding.PEM
_ISSUER = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Global Root CA G4")])


class Authority:
    def __init__(self) -> None:
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._server_key = ec.generate_private_key(ec.SECP256R1())
        signs_certificates = x509.KeyUsage(True, False, False, False, False, True, True, False, False)
        self.certificate = self._sign(
            _ISSUER,
            self._key,
            (x509.BasicConstraints(ca=True, path_length=None), True),
            (signs_certificates, True),
        )

    def issue(self, host: str) -> bytes:
        """A server's key and certificate, in PEM."""
        plain = "".join(c if " " < c <= "~" else "-" for c in host[:253]) or "localhost"
        name: x509.GeneralName
        try:
            name = x509.IPAddress(ipaddress.ip_address(plain))
        except ValueError:
            name = x509.DNSName(plain)
        key = self._server_key.private_bytes(
            _PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        return key + self._sign(
            x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, plain[:64])]),
            self._server_key,
            (x509.SubjectAlternativeName([name]), False),
            (x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False),
            (x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()), False),
        )

    def _sign(
        self,
        subject: x509.Name,
        key: ec.EllipticCurvePrivateKey,
        *extensions: tuple[x509.ExtensionType, bool],
    ) -> bytes:
        builder = x509.CertificateBuilder(
            issuer_name=_ISSUER,
            subject_name=subject,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime(1970, 1, 2, tzinfo=UTC),  # a world may set any date
            not_valid_after=datetime(9999, 1, 1, tzinfo=UTC),
        ).add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
        for extension, critical in extensions:
            builder = builder.add_extension(extension, critical)
        return builder.sign(self._key, hashes.SHA256()).public_bytes(_PEM)
