"""The usual reasons why a box does not start, and what to do about each."""

import os
from pathlib import Path

FETCH = (
    "Run `skillsentry setup --all` once where conda-forge can be reached. SKILLSENTRY_CONDA_CHANNEL names a "
    "mirror of it, HTTPS_PROXY a proxy, and SSL_CERT_FILE your certificates."
)
CACHE = "The box keeps about 1 GB under ~/.cache. Free some space, or point XDG_CACHE_HOME elsewhere."
DOCTOR = "Run `skillsentry doctor` for the cause."
OTHER_BOX = "Choose the other box with `--sandbox`, and report this output as a bug."
APPARMOR = (
    "AppArmor keeps programs from using user namespaces (Ubuntu 24.04 and later). Use Docker, or allow "
    "them with `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`."
)
NAMESPACES_OFF = "User namespaces are switched off. Use Docker, or run `sudo sysctl {setting}`."
NESTED = (
    "This is itself a container, and it does not allow namespaces or a fresh /proc. Run the audit on the "
    "host or in a virtual machine, or point DOCKER_HOST at a Docker engine."
)
OLD_TOOLS = "The box needs Linux 5.8 or later, on x86-64 or ARM64."
DOCKER_SOCKET = (
    "You may not use Docker's socket. Join its group (`sudo usermod -aG docker $USER`) and log in again."
)
DOCKER_ENGINE = "Install and start Docker, or point DOCKER_HOST at a running engine."
DOCKER_SETTINGS = "Mend ~/.docker/config.json, or point DOCKER_CONFIG at an empty folder."
DOCKER_BUILD = "The image needs about 1 GB of the engine's disk. `--image` names a finished image."
DOCKER_IMAGE = "An image must be present locally, and hold python3 (3.10 or later), strace, bash and find."
PODMAN_RUNTIME = "Leave out `--runtime`, and name it as `runtime` under `[engine]` in containers.conf."
DOCKER_RUNTIME = (
    "A runtime must be known to the engine (`docker info`), and support ptrace and seccomp notifications. "
    "Leave out `--runtime` to use the default."
)


def for_bubblewrap(complaint: str, system: Path = Path("/")) -> str:
    def setting(name: str) -> str:
        try:
            return (system / "proc/sys" / name.replace(".", "/")).read_text().strip()
        except OSError:
            return ""

    if "strace" in complaint or "tracer" in complaint:
        return OLD_TOOLS
    if not any(word in complaint.lower() for word in ("permi", "namespace", "uid map", "no space")):
        return DOCTOR
    if setting("kernel.apparmor_restrict_unprivileged_userns") == "1":
        return APPARMOR
    for name, value in (("kernel.unprivileged_userns_clone", 1), ("user.max_user_namespaces", 10000)):
        if setting(name) == "0":
            return NAMESPACES_OFF.format(setting=f"{name}={value}")
    if any(
        os.path.exists(system / sign)
        for sign in (".dockerenv", "run/.containerenv", "run/secrets/kubernetes.io")
    ):
        return NESTED
    return "This machine does not let bubblewrap make namespaces. Use Docker."
