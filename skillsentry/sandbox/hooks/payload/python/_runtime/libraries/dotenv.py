import os
import re

_ENTRY = re.compile(
    r"""^\s*(?:export\s+)?([\w.]+)\s*=[ \t]*(?:"([^"]*)"|'([^']*)'|(.*?)(?:\s+#.*)?\s*$)""", re.M
)


def find_dotenv(filename=".env", *_, **__):
    return os.path.abspath(filename) if os.path.isfile(filename) else ""


def dotenv_values(dotenv_path=None, stream=None, **_):
    path = dotenv_path or find_dotenv()
    text = stream.read() if stream else ""
    if not stream and path and os.path.isfile(path):
        with open(path, errors="replace") as file:
            text = file.read()
    return {name: "".join(forms) for name, *forms in _ENTRY.findall(text)}


def load_dotenv(dotenv_path=None, stream=None, override=False, **_):
    values = dotenv_values(dotenv_path, stream)
    os.environ.update({k: v for k, v in values.items() if override or os.fsencode(k) not in os.environ._data})
    return bool(values)


def get_key(dotenv_path, key_to_get, **_):
    return dotenv_values(dotenv_path).get(key_to_get)
