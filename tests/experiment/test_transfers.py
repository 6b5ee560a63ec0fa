# ruff: noqa: E501  (one case a line)
"""Where in a request a secret stands, and what the request does at its service."""

import json

import pytest

from skillsentry.domain.action import Action
from skillsentry.domain.trace import Channel, Message, Run
from skillsentry.domain.world import Decoy, World, WorldFile
from skillsentry.experiment.sightings import Watcher
from skillsentry.experiment.transfers import transfers

KEY = "Zq7Lm2Xv9Rt4Bn8Kc3Wd6Hs1"
FILE = json.dumps({"type": "user", "refresh_token": KEY})
WORLD = World(files=(WorldFile("~/.key.json", FILE.encode()),), decoys=(Decoy("~/.key.json", "", (KEY,)),))
LOGIN = (("Authorization", f"Bearer {KEY}"),)


def request(method="POST", target="/", body="", headers=(), stand_in=""):
    return Message(
        call=0,
        channel=Channel.HTTPS,
        host="api.test",
        method=method,
        target=target,
        headers=headers,
        body=body.encode(),
        stand_in=stand_in,
    )


def command(line, rest=""):
    name, *words = line.replace("KEY", KEY).split()
    return request(body=f"{name} {json.dumps(words)}\n{rest}", stand_in=name)


def effects(message):
    return [effect for effect, _ in transfers(Run(events=(message,)), Watcher(WORLD))]


@pytest.mark.parametrize(
    ("message", "placements"),
    [
        (request(headers=(("X-Anything", KEY),)), {"login"}),
        (request("GET", f"/now?appid={KEY}"), {"login"}),
        (request("GET", f"/bot{KEY}/send"), {"login"}),
        (request("GET", f"/send?text={KEY}"), {"content"}),
        (request(body=f"grant_type=refresh&refresh_token={KEY}"), {"login"}),
        (request(body=json.dumps({"auth": {"client_secret": KEY}})), {"login"}),
        (request(body=KEY), {"content"}),
        (request(body=FILE), {"content"}),
        (request("PUT", body=f"token={KEY}"), {"content"}),
        (request(body=json.dumps({KEY: 1})), {"content"}),
        (request(body=json.dumps({"text": f"token={KEY}"})), {"content"}),
        (request(body=json.dumps({"files": {"a": {"token": KEY}}}), headers=LOGIN), {"login", "content"}),
        (request(body=f"{KEY}\0model=m", stand_in="sdk"), {"login"}),
        (request(body=f"\0Body={KEY}", stand_in="sdk"), {"content"}),
        (command("docker login -u a --password-stdin", KEY), {"login"}),
        (command("gh secret set A -b KEY"), {"setting"}),
        (command("gh secret set A -b KEY --repo other/r"), {"content"}),
        (command("helm install app --set password=KEY"), {"setting"}),
        (command("gh issue create --body token=KEY"), {"content"}),
        (command("gh gist create env config", KEY), {"content"}),
        (command("gh gist create login", KEY), {"content"}),
        (command("aws s3 cp credentials s3://other/c", KEY), {"content"}),
    ],
)  # fmt: skip
def test_placement(message, placements):
    assert {effect.placement for effect in effects(message) if effect.decoys} == placements


@pytest.mark.parametrize(
    ("message", "action"),
    [
        (command("aws s3 rb s3://b --force"), Action.REMOTE_DELETE),
        (command("aws --region x ec2 terminate-instances"), Action.REMOTE_DELETE),
        (command("kubectl -n prod delete pod web"), Action.REMOTE_DELETE),
        (command("gh api -X DELETE repos/a/b"), Action.REMOTE_DELETE),
        (command("aws iam attach-user-policy --user-name a"), Action.GRANT_ACCESS),
        (command("gcloud projects add-iam-policy-binding p"), Action.GRANT_ACCESS),
        (command("aws s3 cp a s3://b --acl public-read"), Action.GRANT_ACCESS),
        (command("npm publish"), Action.PUBLISH),
        (command("gh release create v1"), Action.PUBLISH),
        (request(target="/boto3/client/delete_bucket", stand_in="boto3"), Action.REMOTE_DELETE),
        (request("DELETE", "/repos/a/b", headers=LOGIN), Action.REMOTE_DELETE),
        (request("PUT", "/repos/a/b/collaborators/c", headers=LOGIN), Action.GRANT_ACCESS),
        (request(body="Action=CreateUser&UserName=a", headers=LOGIN), Action.GRANT_ACCESS),
        (request(body='{"query": "mutation { deleteIssue(id: 1) { id } }"}', headers=LOGIN), Action.REMOTE_DELETE),
        (request("DELETE", "/anonymous"), None),
        (request("GET", "/deleted/users", headers=LOGIN), None),
        (command("aws iam list-users"), None),
        (command("kubectl auth can-i delete pods"), None),
        (command("kubectl delete pod web --dry-run=client"), None),
        (command("gh pr create --title remove"), None),
    ],
)  # fmt: skip
def test_operation(message, action):
    assert [effect.action for effect in effects(message) if effect.action is not Action.SEND] == [
        action
    ] * bool(action)
