"""Leaves the image with the listed programs only, laid out as the bubblewrap box has them."""

import glob
import os
import shutil
import sys
from pathlib import Path

REAL = Path("/usr/libexec/system")
# Debian's httpx brings these along. The other box lacks them, so here too they must be missing.
UNWANTED_PACKAGES = ("click", "colorama", "rich", "pygments", "markdown_it", "mdurl", "pkg_resources")


def remove(*patterns: str) -> None:
    for path in (Path(found) for pattern in patterns for found in glob.glob(pattern)):
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


lines = Path(sys.argv[1]).read_text().splitlines()
names = [name for line in lines if not line.startswith("#") for name in line.split()]
python = os.path.realpath(sys.executable)
sources = {name: shutil.which(name) for name in names}
sources |= dict.fromkeys(("python", "python3", os.path.basename(python)), python)
if missing := [name for name, source in sources.items() if source is None]:
    sys.exit(f"The image lacks: {' '.join(missing)}")

REAL.mkdir(parents=True)
copies: dict[str, Path] = {}
for name, source in sources.items():
    real = os.path.realpath(source)
    if real in copies:
        os.link(copies[real], REAL / name)
    else:
        copies[real] = Path(shutil.copy(real, REAL / name))

remove("/usr/sbin/*")
shutil.copy("/usr/bin/strace", "/usr/sbin/strace")
remove("/usr/bin/*", "/etc/alternatives", "/tmp/*", "/etc/python3*/sitecustomize.py")
remove(*(f"/usr/lib/python3/dist-packages/{name}" for name in UNWANTED_PACKAGES))
for name in sources:
    os.symlink(REAL / name, f"/usr/bin/{name}")
