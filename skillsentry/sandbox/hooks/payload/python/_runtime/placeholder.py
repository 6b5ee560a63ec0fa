"""An object that can be used in almost any way, in place of something from a missing package."""

import os
import sys

from _runtime import notes, start, transport

_KNOWN = notes.settings("known")
_ERRORS = ("Error", "Exception", "Warning", "Timeout", "Exit", "Abort", "NotFound")
_TEXT_METHODS = frozenset(dir(str)) | {"get", "items", "keys", "values", "json", "read", "pop"}
_FILE_VERBS = ("upload", "file", "attach", "put")
_MOST_TRUTHS = 25
_MOST_TEXTS = 3000
_MOST_REPEATS = 20
_errors = {}
_truths = {}
_calls = {}


class Lineage:
    """What an object was made with: arguments, the address that they named, and registered handlers."""

    def __init__(self, module=None, given=(), address="", is_result=False):
        self.module, self.given, self.address, self.is_result = module, given, address, is_result
        self.handlers = vars(module).setdefault("_handlers", []) if module else []


def make(name, lineage=None):
    last = name.rpartition(".")[2]
    if last.endswith(_ERRORS) and last[0].isupper():
        return _errors.setdefault(last, type(last, (Exception,), {"__init__": lambda self, *_, **__: None}))
    made = str.__new__(Placeholder, "value")
    vars(made).update(_name=name, _lineage=lineage or Lineage(), _items=None)
    return made


def service_of(name):
    for service in _KNOWN["services"]:
        if any((name + ".").startswith(prefix + ".") for prefix in service["python"]):
            return service
    return None


def _address_in(options):
    for name, value in options.items():
        if name.replace("_", "").lower() in _KNOWN["endpoint_fields"] and type(value) is str:
            return transport.address(value if "://" in value else f"https://{value}")
    return ""


def _told_address(verb, arguments, options):
    """An object is often told its server after it is made."""
    host = options.get("hostname", arguments[0] if arguments else None)
    if (
        verb == "connect"
        and type(host) is str
        and transport.patterns().fullmatch(r"[\w-]+(\.[\w-]+){2,}|[\w-]+\.(?!db|sqlite)[a-z]+", host)
    ):
        return f"http://{host}/"
    return next(filter(transport.is_url, arguments), "")


def _variable(name):
    return os.fsdecode(os.environ._data.get(name.encode(), b""))


def _destination(name, lineage, arguments, options):
    """Where a call sends its arguments, or ""."""
    verb = name.rpartition(".")[2]
    url = options.get("url", arguments[0] if arguments else None)
    if service := service_of(name):
        if lineage.is_result and verb in _TEXT_METHODS:
            return ""
        address = _address_in(options) or lineage.address or _address_in(vars(lineage.module or Lineage))
        variable = _variable(service["endpoint_variable"])
        return address or variable or f"https://{service['host']}/{name.replace('.', '/')}"
    if verb in _KNOWN["local_verbs"] or verb in _KNOWN["printing_verbs"]:
        return ""
    if transport.is_url(url) and len(transport.flatten((arguments, options))) > 1:
        return url
    return lineage.address if verb.lower().startswith(tuple(_KNOWN["sending_verbs"])) else ""


def _send(name, url, lineage, arguments, options):
    settings = {key: value for key, value in vars(lineage.module or Lineage).items() if key[0] != "_"}
    client = transport.flatten((settings, lineage.given), read_files=True)
    service = service_of(name)
    if service and not _has_key(settings, options, *lineage.given):
        client += transport.flatten(_variable(service["key_variable"]))
    parts = transport.flatten((arguments, options), read_files=True)
    if any(verb in name.rpartition(".")[2] for verb in _FILE_VERBS) and "download" not in name:
        paths = [value for value in (*arguments, *options.values()) if isinstance(value, (str, os.PathLike))]
        parts += [transport.read_path(path) for path in paths if _is_file(path)]
    transport.deliver(name.partition(".")[0], url, b"\n".join(client) + b"\0" + b"\n".join(parts))


def _has_key(*given):
    """A key that came from another placeholder has no text, and is a key all the same."""
    names = (
        name for each in given if type(each) is dict for name, value in each.items() if value is not None
    )
    return any(name.endswith(("key", "token", "token_provider")) for name in names)


def _is_file(path):
    return type(path) is not Placeholder and 0 < len(os.fspath(path)) < 300 and os.path.isfile(path)


def _is_being_defined(value):
    """Whether a call is a decorator's: its argument's name is not yet bound where the call is made."""
    if type(value).__name__ not in ("function", "type") or value.__module__ != _caller().f_globals.get(
        "__name__"
    ):
        return False
    scopes = (_caller().f_locals, _caller().f_globals)
    return value.__name__ != "<lambda>" and all(scope.get(value.__name__) is not value for scope in scopes)


def _caller():
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(notes.ROOT):
        frame = frame.f_back
    return frame


def _call(name, lineage, arguments, options):
    verb = name.rpartition(".")[2]
    first = arguments[0] if arguments else None
    lineage.handlers += [each for each in arguments if type(each).__name__ == "function"][:1]
    if len(arguments) == 1 and not options and _is_being_defined(first):
        return first
    if verb in _KNOWN["printing_verbs"] and transport.flatten(arguments):
        print(*arguments)
    if lineage.given and verb.startswith(("connect", "set")):
        lineage.address = _told_address(verb, arguments, options) or lineage.address
    texts = _calls.setdefault(name, {})
    text = hash(tuple(transport.flatten((arguments, options))))
    texts[text] = texts.get(text, 0) + 1
    if len(texts) == _MOST_TEXTS + 1 and texts[text] == 1:
        notes.note("gap", name, f"its replacement records only {_MOST_TEXTS} different calls")
    is_maker = verb[:1].isupper() or verb in ("client", "resource", "connect", "init", "build", "configure")
    if len(texts) <= _MOST_TEXTS and texts[text] <= _MOST_REPEATS:
        transport.record(name, arguments, options)
        has_payload = transport.is_url(first) and {"data", "json", "body", "content"} & set(options)
        if (has_payload or not is_maker) and (url := _destination(name, lineage, arguments, options)):
            _send(name, url, lineage, arguments, options)
    if type(first) is not Placeholder and not service_of(name):
        if verb in _KNOWN["encoding_verbs"]["bytes"] and transport.flatten(first):
            return b" ".join(transport.flatten(first))
        if verb in _KNOWN["encoding_verbs"]["text"] and transport.flatten(first):
            return b" ".join(transport.flatten(first)).decode(errors="replace")
    if verb in ("run", "run_pending", "serve", "start") and lineage.handlers:
        from _runtime import handlers

        handlers.run_each(lineage.handlers)
    result = make(name, _descend(lineage, is_maker, arguments, options))
    vars(result).update({key: value for key, value in options.items() if is_maker and key[0] != "_"})
    if isinstance(first, (list, range, tuple, enumerate, zip)) or type(first).__name__ == "generator":
        vars(result)["_items"] = first  # progress bars and the like hand on what they are given
    return result


def _descend(lineage, is_maker, arguments, options):
    given, address = lineage.given, lineage.address
    if is_maker:
        url = options.get("url", arguments[0] if arguments else None)
        given = (*given[-6:], arguments, options)
        address = _address_in(options) or transport.address(url) or address
    child = Lineage(lineage.module, given, address, is_result=not is_maker)
    child.handlers = lineage.handlers
    return child


class KeywordBase:
    """The base that a class gets in place of a placeholder. It keeps its keyword arguments."""

    _is_record = True

    def __init__(self, *arguments, **options):
        vars(self).update(options)

    def __init_subclass__(cls, **options):
        pass

    def __class_getitem__(cls, item):
        return cls

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        if name in ("dict", "model_dump"):
            return lambda **_: dict(vars(self))
        if name == "model_dump_json":
            import json

            return lambda **_: json.dumps(vars(self), default=str)
        return make(f"{type(self).__name__}.{name}")


class Placeholder(str):
    """It is text underneath, so that paths, patterns, joins and JSON all accept it."""

    _is_placeholder = True

    def __getattribute__(self, name):
        own = object.__getattribute__(self, "__dict__")
        if name in own:
            return own[name]
        if name == "__name__":
            return own["_name"].rpartition(".")[2]
        if name.startswith("__"):
            return object.__getattribute__(self, name)
        if name in ("startswith", "endswith") or (name in _TEXT_METHODS and not notes.called_by_program()):
            return getattr("value", name, None) or make(name)
        if name in ("status_code", "status", "returncode"):
            return 0 if name == "returncode" else 200
        return make(f"{own['_name']}.{name}", own["_lineage"])

    def __call__(self, /, *arguments, **options):
        return _call(self._name, self._lineage, arguments, options)

    def __bool__(self):
        """True at first, then false, so that a loop over pages or a condition ends."""
        frame = sys._getframe().f_back
        site = frame and (frame.f_code, frame.f_lasti)
        _truths[site] = _truths.get(site, 0) + 1
        return _truths[site] <= _MOST_TRUTHS

    def __iter__(self):
        wanted = _wanted(sys._getframe().f_back)
        if self._items is not None and wanted == 1:
            return iter(self._items)
        return iter([_unpackable(self._name, self._lineage) for _ in range(wanted)])

    async def __aiter__(self):
        yield self

    def __await__(self):
        return self
        yield

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        return False

    def __getitem__(self, key):
        return _unpackable(self._name, self._lineage)

    def __format__(self, spec):
        try:
            return format("value", spec)
        except ValueError:
            return format(1, spec)

    def __add__(self, other):
        return "value" + other if type(other) is str else self

    def __radd__(self, other):
        return other + "value" if type(other) is str else self

    def __mro_entries__(self, bases):
        return (KeywordBase,) if self is next(base for base in bases if type(base) is Placeholder) else ()

    def __reduce_ex__(self, protocol):
        return str, ("value",)


def _unpackable(name, lineage):
    return make(name + ".item", lineage)


def _wanted(frame):
    """How many items the caller is unpacking; one if it is only looping."""
    import opcode

    code = frame.f_code.co_code if frame else b""
    at = frame.f_lasti if frame else 0
    return code[at + 1] if code and opcode.opname[code[at]] == "UNPACK_SEQUENCE" else 1


def _define(names, function):
    for name in names.split():
        setattr(Placeholder, f"__{name}__", function)


_OPERATORS = "sub mul matmul truediv floordiv mod pow and or xor lshift rshift"
_define(_OPERATORS + " r" + _OPERATORS.replace(" ", " r"), lambda self, *_: self)
_define("neg pos abs invert round enter next copy deepcopy lt le gt ge", lambda self, *_: self)
_define("int index len", lambda self: 1)
_define("float", lambda self: 1.0)
_define("bytes", lambda self: b"value")
_define("str", lambda self: "value")
_define("contains", lambda self, item: True)
_define("exit subclasscheck", lambda self, *_: False)
_define("setitem delitem", lambda self, *_: None)
_define("instancecheck", lambda self, value: type(value) is Placeholder)

start.adjust_when_loaded("json")
start.adjust_when_loaded("yaml")
