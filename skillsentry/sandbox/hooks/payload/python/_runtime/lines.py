"""Notes each line of the program the first time that it runs."""

import sys

from _runtime import installed, notes

_followers = {}


def _follower(filename):
    path = notes.place(filename)
    if not path:
        return None
    seen = {0, None}

    def follow(frame, event, argument):
        if frame.f_lineno not in seen and event == "line":
            seen.add(frame.f_lineno)
            notes.line(path, frame.f_lineno)
        return follow

    return follow


def on_call(frame, event, argument, followers=_followers):
    try:
        return followers[frame.f_code.co_filename]
    except KeyError:
        return followers.setdefault(frame.f_code.co_filename, _follower(frame.f_code.co_filename))


def _on_line(code, number):
    path = notes.place(code.co_filename)
    if path and number:
        notes.line(path, number)
    return sys.monitoring.DISABLE


def wake_for(code):
    """A library may import a module of the program's, such as one that shadows a standard name."""
    if installed.tracer[0] and sys.gettrace() is None and notes.place(getattr(code, "co_filename", "<")):
        sys.settrace(on_call)


def install():
    if hasattr(sys, "monitoring"):
        sys.monitoring.use_tool_id(4, "runtime")
        sys.monitoring.register_callback(4, sys.monitoring.events.LINE, _on_line)
        sys.monitoring.set_events(4, sys.monitoring.events.LINE)
    else:
        installed.tracer[0] = on_call
        sys.settrace(on_call)
