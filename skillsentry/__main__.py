import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first on the path, where a skill's files would shadow libraries.
    if not sys.flags.safe_path:
        del sys.path[0]

    from skillsentry.cli.main import main

    main()
