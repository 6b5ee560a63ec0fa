import inspect
import sys

from _runtime import handlers


def Fire(component=None, **_):
    words = sys.argv[1:]
    component = sys._getframe(1).f_globals if component is None else component
    if inspect.isclass(component):
        component = handlers.call(component)
    if not callable(component) and words:
        name = words.pop(0).replace("-", "_")
        component = component[name] if isinstance(component, dict) else getattr(component, name)
    return handlers.run_command(component, words) if callable(component) else None
