"""Installs conda-forge packages into a folder, on a machine with neither root nor a conda client.

Usage: conda_install.py FOLDER PACKAGE...    Needs py-rattler, the conda project's own library.
"""

import asyncio
import sys
from pathlib import Path

from rattler import PrefixRecord, VirtualPackage, install, solve


async def main(folder: Path, wanted: list[str]) -> None:
    present = [PrefixRecord.from_path(path) for path in folder.glob("conda-meta/*.json")]
    specs = [*wanted, *(record.name.normalized for record in present)]
    records = await solve(
        ["conda-forge"], specs, locked_packages=present, virtual_packages=VirtualPackage.detect()
    )
    await install(records, folder, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]).absolute(), sys.argv[2:]))
