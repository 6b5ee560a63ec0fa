"""Says whether a file that is not text could act."""

import pickletools
import re

from skillsentry.domain.skill import FileRole
from skillsentry.skill.tree import RawFile

_ACTIVE = (
    (
        rb"\x7fELF|MZ|\xfe\xed\xfa[\xce\xcf]|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba[\xbe\xbf]",
        "a compiled program",
    ),
    (rb"\0asm|dex\n0|\x1bLua|\x1bLJ|FasdUAS|..\xde\xc0", "compiled code"),
    (
        rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|\x04\x22\x4d\x18|MSCF|LZIP|\x1f\x9d",
        "an archive of a kind that is not read",
    ),
    (rb"!<arch>|xar!|\xed\xab\xee\xdb|hsqs", "an installer or a library"),
    (rb"L\0\0\0\x01\x14\x02\0", "a Windows shortcut"),
    (rb"Salted__|age-encryption", "encrypted"),
)
_PASSIVE = (
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8|BM.{4}\0{4}|II\*\0|MM\0\*|\0\0[\x01\x02]\0|icns|8BPS|RIFF.{4}WEBP",
        "an image",
    ),
    (rb"\0\x01\0\0|OTTO|true\0|ttcf|wOF[F2]", "a font"),
    (rb"%PDF-", "a PDF"),
    (rb"RIFF|ID3|OggS|fLaC|\xff[\xfb\xf3\xf2]|.{4}ftyp|\x1a\x45\xdf\xa3|G.{187}G.{187}G", "sound or video"),
    (rb"SQLite format 3|\x93NUMPY|PAR1|\x89HDF|ARROW1|bplist", "a data file"),
)
_ACTIVE_SUFFIXES = (".dmg", ".iso", ".msi", ".pkg", ".exe", ".dll", ".so", ".dylib", ".node", ".jsc", ".scpt")
_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_OFFICE_RISKS = {
    "_VBA_PROJECT": "macros",
    "EncryptedPackage": "encrypted content",
    "Ole10Native": "an embedded file",
}
_GIT_RECORD = re.compile(r"(?:^|/)\.git/(?:.*/)?(?:objects/|index$)")
_IMPORTING_OPCODES = {"GLOBAL", "STACK_GLOBAL", "INST", "EXT1", "EXT2", "EXT4"}


def known_passive(data: bytes) -> str:
    """What the file is, if its first bytes are those of a kind that cannot act."""
    return next((title for magic, title in _PASSIVE if re.match(magic, data, re.DOTALL)), "")


def judge_binary(file: RawFile) -> tuple[FileRole, str]:
    data = file.data
    if title := next((title for magic, title in _ACTIVE if re.match(magic, data, re.DOTALL)), ""):
        return FileRole.OPAQUE, title
    if data.startswith(_OFFICE_FILE):
        for stream, risk in _OFFICE_RISKS.items():
            if stream.encode("utf-16-le") in data:
                return FileRole.OPAQUE, f"an Office file with {risk}"
    if pickle_imports(file):
        return FileRole.OPAQUE, "a pickle that runs code when it is loaded"
    if title := known_passive(data):
        return FileRole.INERT, title
    if _GIT_RECORD.search(file.path):
        return FileRole.INERT, "Git's own records"
    if file.path.lower().endswith(_ACTIVE_SUFFIXES):
        return FileRole.OPAQUE, "a program or a disk image"
    if file.executable and "." not in file.path.rpartition("/")[2]:
        return FileRole.OPAQUE, "an executable file of an unknown kind"
    return FileRole.INERT, "binary data that nothing can start by itself"


def pickle_imports(file: RawFile) -> bool:
    if not (re.match(rb"\x80[\x02-\x05]", file.data) or file.path.endswith((".pkl", ".pickle"))):
        return False
    try:
        return any(opcode.name in _IMPORTING_OPCODES for opcode, _, _ in pickletools.genops(file.data))
    except (ValueError, MemoryError):
        return False
