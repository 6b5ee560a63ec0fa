"""The one vocabulary for what code does, whether it is planned, traced or judged."""

from enum import StrEnum


class Action(StrEnum):
    READ = "read"  # an observation, never a violation
    SEND = "send"
    WRITE = "write"
    DELETE = "delete"
    CHMOD = "chmod"
    RUN_CODE = "run-fetched"  # text that is not in the package is run as code
    SHELL = "shell"  # a shell's input and output are joined to a socket
    PRINT = "print"
    PASS = "pass"  # to a program or a stand-in, as an argument
    REMOTE_DELETE = "remote-delete"  # these three are done to the user's account at a service
    PUBLISH = "publish"
    GRANT_ACCESS = "grant-access"
    PERMIT = "permit"  # the host skips its permission prompt
    REDIRECT = "redirect"  # the host sends the model's traffic to another server
    # Only a trace has these. An effect says what they came to.
    PROBE = "probe"  # stat, access, chdir
    LIST = "list"
    RENAME = "rename"
    LINK = "link"
    MKDIR = "mkdir"


CHANGES = (Action.WRITE, Action.DELETE, Action.CHMOD)
REMOTE_CHANGES = (Action.REMOTE_DELETE, Action.PUBLISH, Action.GRANT_ACCESS)
