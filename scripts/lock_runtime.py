"""Rewrites configs/runtime.lock with the newest packages that configs/runtime.yaml allows.

What the channel cannot supply for another machine than x86-64 Linux is left out, and is then resolved there
at its first use.
"""

import sys

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox.runtime import channel, lock, recipe

pins: lock.Pins = {machine: {} for machine in lock.PLATFORMS}
for layer in (*recipe.layers(), recipe.HOST):
    pins["x86_64"][layer] = packages = channel.resolve(layer, "x86_64")
    print(f"{layer}: {len(packages)} packages, {lock.megabytes(packages)} MB")
    for machine in (lock.PLATFORMS if layer == recipe.HOST else lock.BOXES).keys() - {"x86_64"}:
        try:
            pins[machine][layer] = channel.resolve(layer, machine, like=packages)
        except InfrastructureError as error:
            print(error, file=sys.stderr)
lock.FILE.write_text(lock.text_of(pins))
