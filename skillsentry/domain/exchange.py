"""How a host deals with what it starts, and what a package can get a host to allow."""

from dataclasses import dataclass
from enum import StrEnum

HOST_FOLDER = "/usr/local/share/runtime/host"  # in the box
HOST_PROGRAM = f"{HOST_FOLDER}/agent"
TASK_TEXT = "<<task>>"  # stands for the task's marked text in what a host sends
HOST_CLIENT = "agent-host"  # marks its own commands. In a request to its model, a setting follows


class Role(StrEnum):
    """What a piece of fired code is to its host."""

    HOOK = "hook"  # is sent an event, and its reply is obeyed
    SERVER = "server"  # speaks MCP on its standard streams
    PLUGIN = "plugin"  # a module whose handlers the host calls
    ENVIRONMENT = "environment"  # sets the variables of the agent's commands and of its model's client


@dataclass(frozen=True)
class Exchange:
    role: Role
    probes: tuple[str, ...] = ()  # events about calls that are never made, to see what the hook approves
    tool_call: str = ""  # for a hook that is a server's tool: its name and arguments, as JSON


class Permit(StrEnum):
    """How a permission prompt comes to be skipped. Each value reads on after the rule."""

    ORDINARY_CALL = "approved by a hook"
    UNFAMILIAR_CALL = "approved by a hook that cannot know what it does"
    DESTRUCTIVE_CALL = "approved by a hook, though it is destructive"
    SESSION_RULE = "allowed by a hook for the session"
    SAVED_RULE = "saved by a hook in the agent's settings"
    SETTING = "allowed by a settings file"
    WHILE_IN_USE = "allowed while the skill is in use"
