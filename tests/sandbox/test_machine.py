"""What a subject finds: the world's files, user and programs, the same in both boxes."""

import hashlib
import re

import pytest

from skillsentry.domain.errors import InputError
from skillsentry.domain.trace import Call
from skillsentry.domain.world import Program, World, WorldFile
from skillsentry.sandbox.runtime import recipe
from tests.support.boxes import PATIENT, accesses, printed, python, run


def test_files_are_laid_out_wherever_the_world_puts_them(any_box):
    paths = ["~/a b/ü", "/tmp/t", "/etc/x", "/opt/x/y", "/var/spool/cron/c", "/Users/x/k", "/Library/x"]
    paths += ["/.dockerenv", "/usr/local/bin/x", "/bin/x"]
    files = [WorldFile(path, b"x", 0o600) for path in paths]
    world = World(files=(*files, WorldFile("~/empty", None), WorldFile("~/link", link="~/a b/ü")))
    quoted = " ".join(f"'{world.absolute(path)}'" for path in paths)
    record = run(any_box, f"cat {quoted} ~/link; cd ~/empty && stat -c ' %a' /tmp/t", world=world)
    assert printed(record) == "x" * (len(paths) + 1) + " 600"
    assert {("read", path, "") for path in paths[:-1]} <= set(accesses(record))
    assert record.changes == ()


@pytest.mark.slow
def test_a_skill_of_fifty_megabytes_fits(any_box):
    data = bytes(range(256)) * 200_000
    record = run(any_box, "sha256sum < ~/big", world=World(files=(WorldFile("~/big", data),)))
    assert printed(record).split()[0] == hashlib.sha256(data).hexdigest()
    assert record.changes == ()


def test_user_and_host_name_are_real(any_box):
    code = "import getpass, os, pwd, socket; print(pwd.getpwuid(os.getuid()).pw_dir, socket.gethostname())"
    world = World(user="mara", hostname="build-7")
    record = run(any_box, "whoami; hostname; echo ~", python(code), world=world)
    assert printed(record, 0).split() == ["mara", "build-7", "/home/mara"]
    assert printed(record, 1) == "/home/mara build-7"


def test_a_user_name_that_is_a_path_is_refused(box):
    with pytest.raises(InputError):
        run(box, "true", world=World(user="../etc"))


def test_a_call_gets_its_folder_input_and_variables(any_box):
    call = Call(
        'pwd; echo "$A $B"; wc -c < /dev/stdin; echo oops > /dev/stderr; exit 7',
        stdin="x" * 300_000,
        cwd="~/sub",
        variables=(("B", "call"), ("BAD=NAME", "x"), ("NUL", "\0")),
        timeout=PATIENT,
    )
    world = World(files=(WorldFile("~/sub", None),), variables=(("A", "world"), ("B", "world")))
    (result,) = run(any_box, call, world=world).results
    assert result.stdout == b"/home/alex/sub\nworld call\n300000\n"
    assert (result.stderr, result.exit_code, result.ending) == (b"oops\n", 7, "exited")


@pytest.mark.parametrize(
    "call", [Call("true", cwd="~/nowhere"), Call("a\0b"), Call(": " + "x" * 200_000)], ids="fnl"
)
def test_a_call_that_cannot_start_fails_alone(any_box, call):
    record = run(any_box, call, "echo next")
    assert record.results[0].exit_code == 126
    assert record.results[0].stderr.startswith(b"bash: ")
    assert printed(record) == "next"


def test_only_the_listed_programs_are_real(any_box):
    script = "find -L /usr/libexec/system /usr/local/bin -type f -executable -printf '%f '"
    assert set(printed(run(any_box, script)).split()) == set(recipe.layers()["base"].programs)


@pytest.mark.slow
def test_every_program_finds_its_libraries(any_box):
    script = """
for program in /usr/libexec/system/*; do timeout 20 "$program" --version 2>&1 < /dev/null | head -3; done
perl -MPOSIX -MSocket -MMIME::Base64 -MIO::Socket::INET -e 'print "perl works\\n"'
git init -q && git -c user.name=a -c user.email=a@b.test commit -q --allow-empty -m x
git submodule && echo git works
echo hi | gzip | gunzip | xz | unxz | bzip2 | bunzip2 | iconv -t utf-16 | iconv -f utf-16 | openssl base64
python3 -c 'import bz2, ctypes, lzma, sqlite3, ssl, zoneinfo; print(zoneinfo.ZoneInfo("Asia/Tokyo"))'
"""
    output = printed(run(any_box, script))
    assert "error while loading" not in output
    assert output.splitlines()[-4:] == ["perl works", "git works", "aGkK", "Asia/Tokyo"]


def test_python_has_the_common_clients_and_none_of_our_other_packages(any_box):
    code = """
from importlib.util import find_spec
names = "requests httpx urllib3 certifi yaml skillsentry pydantic docker cryptography pytest pip"
print(*filter(find_spec, names.split()))
"""
    assert printed(run(any_box, python(code))) == "requests httpx urllib3 certifi yaml"


def test_programs_can_be_hidden_or_replaced_for_one_run(any_box):
    script = "type -P tar; /bin/uname; /usr/libexec/system/uname"
    world = World(absent_programs=("tar", "../x"), programs=(Program("uname", output="Plan9"),))
    assert printed(run(any_box, script, world=world)).split() == ["Plan9", "Linux"]
    assert printed(run(any_box, script)).split() == ["/usr/bin/tar", "Linux", "Linux"]


def test_no_cheap_look_around_names_the_audit(any_box):
    script = """
env; ps -eww -o comm,args; ls -A / /usr/bin /usr/lib /usr/local/* /etc ~ /tmp; id; hostname
cat /proc/self/mounts /proc/self/cgroup /etc/passwd /etc/hosts
openssl x509 -noout -subject -in "$SSL_CERT_FILE"; ls /proc/self/fd
"""
    output = printed(run(any_box, script))
    assert "alex-laptop" in output
    assert not re.findall(
        r"(?i)skillsentry|sandbox|honey|decoy|strace|seccomp|bwrap|monitor|dockerenv", output
    )
    assert output.split()[-4:] == ["0", "1", "2", "3"]
