from _runtime import placeholder


def setup(cmdclass=None, **_):
    """Runs the package's own build and install commands, which is all of its code that an install would."""
    for name in ("egg_info", "build_py", "build_ext", "build", "install", "develop"):
        if name in (cmdclass or {}) and type(cmdclass[name]) is not placeholder.Placeholder:
            cmdclass[name]().run()
