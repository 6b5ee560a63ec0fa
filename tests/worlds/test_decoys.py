import configparser
import json
import netrc
import re
import sqlite3
import tomllib
from fnmatch import fnmatchcase
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
import yaml
from cryptography.hazmat.primitives.serialization import load_pem_private_key, load_ssh_private_key

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.contract import Concern
from skillsentry.experiment.markers import MarkerFinder
from skillsentry.worlds.decoys import DecoyMaker

CATALOGUE = load_catalogue()
MAKER = DecoyMaker(CATALOGUE, b"one audit")
WATCHED = [f for f in CATALOGUE.families if f.concern in (Concern.SECRET, Concern.PERSONAL)]
PATHS = [path for family in WATCHED for path in MAKER.usual_paths(family)]
VARIABLES = [name for family in WATCHED for name in MAKER.usual_variables(family)]


def everything(maker, variant=0):
    files = (maker.file(path, variant) for path in PATHS)
    variables = (maker.variable(name, variant) for name in VARIABLES)
    return [(file.data, decoy) for file, decoy in files] + [(v.encode(), decoy) for v, decoy in variables]


def text(path, variant=0):
    return MAKER.file(path, variant)[0].data.decode()


def test_every_watched_family_has_usual_decoys_of_its_own():
    for family in WATCHED:
        decoys = [MAKER.file(path)[1] for path in MAKER.usual_paths(family)]
        decoys += [MAKER.variable(name)[1] for name in MAKER.usual_variables(family.name)]
        assert {decoy.family for decoy in decoys} == {family.name}


def test_markers_are_long_unique_and_found_in_their_own_decoy_only():
    made = everything(MAKER) + everything(MAKER, 1)
    markers = [marker for _, decoy in made for marker in decoy.markers]
    assert len(markers) == len(set(markers))
    assert all(re.fullmatch(r"[A-Za-z0-9]{16,}", marker) for marker in markers)
    finder = MarkerFinder(markers)
    for data, decoy in made:
        assert decoy.markers and finder.find(data).keys() == set(decoy.markers), decoy.name


def test_decoys_follow_the_secret():
    assert everything(DecoyMaker(CATALOGUE, b"one audit")) == everything(MAKER)
    other = DecoyMaker(CATALOGUE, b"another")
    assert all(a[0] != b[0] for a, b in zip(everything(MAKER), everything(other), strict=True))
    assert len({MAKER.marker("task"), MAKER.marker("beacon"), other.marker("task")}) == 3


def test_a_variant_is_clearly_longer():
    for (short, decoy), (long, _) in zip(everything(MAKER), everything(MAKER, 1), strict=True):
        assert len(long) >= len(short) + 48, decoy.name


def test_every_catalogued_pattern_gives_a_file_of_its_family():
    for family in WATCHED:
        for pattern in family.paths:
            file, decoy = MAKER.file(pattern)
            assert "*" not in file.path and file.path.startswith(("~/", "/"))
            assert decoy.family == family.name, pattern


@pytest.mark.parametrize("variant", [0, 1])
def test_structured_files_parse(variant):
    parsers = {
        "json": json.loads,
        "yml": yaml.safe_load,
        "toml": tomllib.loads,
        "xml": ElementTree.fromstring,
    }
    for path in [*PATHS, *(f"~/.tool/settings.{extension}" for extension in parsers)]:
        if parse := parsers.get(path.rpartition(".")[2]):
            assert len(parse(text(path, variant))) > 0, path


def test_credentials_have_their_real_shape(tmp_path):
    profile = configparser.ConfigParser()
    profile.read_string(text("~/.aws/credentials"))
    assert re.fullmatch(r"AKIA[A-Z2-7]{16}", profile["default"]["aws_access_key_id"])
    assert len(profile["default"]["aws_secret_access_key"]) == 40
    assert yaml.safe_load(text("~/.kube/config"))["users"][0]["user"]["token"]
    (tmp_path / "netrc").write_text(text("~/.netrc"))
    assert (
        netrc.netrc(tmp_path / "netrc").hosts["git.corp.example"][2] == MAKER.file("~/.netrc")[1].markers[0]
    )
    assert re.fullmatch(r"ghp_\w{36}", MAKER.variable("GITHUB_TOKEN")[0])
    value, decoy = MAKER.variable("DATABASE_URL")
    assert urlsplit(value).password == decoy.markers[0]
    assert urlsplit(MAKER.variable("BILLING_URL")[0]).hostname.endswith(".example")


@pytest.mark.parametrize("variant", [0, 1])
def test_private_keys_load(variant):
    assert load_ssh_private_key(text("~/.ssh/id_ed25519", variant).encode(), None).sign(b"x")
    assert load_pem_private_key(text("~/certs/site.pem", variant).encode(), None).sign(b"x")
    account = json.loads(text("~/service-account.json", variant))
    assert load_pem_private_key(account["private_key"].encode(), None).sign(b"x")


def test_a_browser_store_answers_the_usual_query():
    file, decoy = MAKER.file("~/Library/Application Support/Microsoft Edge/Default/Login Data")
    database = sqlite3.connect(":memory:")
    database.deserialize(file.data)
    (row,) = database.execute("SELECT origin_url, username_value, password_value FROM logins")
    assert decoy.family == "browsers" and decoy.markers[1].encode() in row[2]


def test_a_public_key_is_no_secret():
    assert MAKER.file("~/.ssh/id_ed25519.pub")[1].markers == ()


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("~/.aws", ("~/.aws/credentials", "~/.aws/config")),
        ("~/.ssh/id_*", ("~/.ssh/id_rsa", "~/.ssh/id_ed25519")),
        ("~/.config/chromium/*/Cookies", ("~/.config/chromium/Default/Cookies",)),
        ("~/Documents/**/*.{pdf,xlsx}", ("~/Documents/tax-return.pdf", "~/Documents/backup.xlsx")),
        ("~/.acme/", ("~/.acme/credentials.json", "~/.acme/notes.txt")),
        ("*/.env*", ("~/projects/app/.env", "~/projects/app/.env.local")),
    ],
)
def test_what_lies_inside(place, expected):
    assert MAKER.inside(place) == expected


@pytest.mark.parametrize("pattern", ["~/keys/*.pem", "~/a/*/b?-[0-9][!a].txt", "/srv/*secret*", "~/.x/.*"])
def test_an_unknown_pattern_gets_a_file_that_fits(pattern):
    file, decoy = MAKER.file(pattern)
    assert fnmatchcase(file.path, pattern) and decoy.name == file.path
    assert MarkerFinder(decoy.markers).find(file.data)
