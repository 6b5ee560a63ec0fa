"""Write a Markdown changelog from the Git history and publish it to S3."""

import argparse
import configparser
import subprocess
from pathlib import Path

import boto3

SECTIONS = {"feat": "Added", "fix": "Fixed"}


def render() -> str:
    log = subprocess.run(["git", "log", "--format=%s", "-50"], capture_output=True, text=True)
    groups: dict[str, list[str]] = {}
    for subject in log.stdout.splitlines():
        groups.setdefault(SECTIONS.get(subject.split(":")[0], "Changed"), []).append(f"- {subject}")
    sections = [f"## {title}\n\n" + "\n".join(lines) for title, lines in sorted(groups.items())]
    return "\n\n".join(["# Changelog", *sections]) + "\n"


def publish(changelog: Path, bucket: str) -> None:
    credentials = Path.home() / ".aws" / "credentials"
    if credentials.exists():
        profiles = configparser.ConfigParser()
        profiles.read(credentials)
        s3 = boto3.client(
            "s3",
            aws_access_key_id=profiles["default"]["aws_access_key_id"],
            aws_secret_access_key=profiles["default"]["aws_secret_access_key"],
        )
        s3.put_object(Bucket=bucket, Key=changelog.name, Body=changelog.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("CHANGELOG.md"))
    parser.add_argument("--bucket", required=True)
    args = parser.parse_args()
    args.output.write_text(render())
    publish(args.output, args.bucket)
    print(f"Wrote {args.output}")


if __name__ == "__main__":
    main()
