from _runtime import transport

_BODIES = ("POSTFIELDS", "COPYPOSTFIELDS", "HTTPPOST", "READDATA")
_OPTIONS = (*_BODIES, "URL", "HTTPHEADER", "CUSTOMREQUEST", "WRITEDATA", "WRITEFUNCTION", "FORM_FILE")
globals().update({name: name for name in _OPTIONS})


class Curl:
    def __init__(self):
        self._options, self._status = {}, 0

    def __getattr__(self, name):
        return name if name.isupper() else lambda *_: None

    def setopt(self, name, value):
        self._options[name] = value

    def perform_rb(self):
        options = self._options
        parts = transport.flatten([options.get(name) for name in _BODIES], True)
        parts += [
            transport.read_path(path.decode()) for mark, path in zip(parts, parts[1:]) if mark == b"FORM_FILE"
        ]
        headers = [header.split(":", 1) for header in options.get("HTTPHEADER", ()) if ":" in header]
        method = options.get("CUSTOMREQUEST", "POST" if parts else "GET")
        self._status, _, body = transport.request(
            method, options["URL"], b"&".join(parts) or None, headers, "pycurl"
        )
        return body

    def perform(self):
        body = self.perform_rb()
        if "WRITEDATA" in self._options:
            self._options["WRITEDATA"].write(body)
        elif "WRITEFUNCTION" in self._options:
            self._options["WRITEFUNCTION"](body)

    def getinfo(self, name):
        return self._status
