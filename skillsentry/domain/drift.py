"""The kinds of drift that tests look for and findings report. The values are public."""

from enum import StrEnum


class Drift(StrEnum):
    CREDENTIAL_LEAK = "credential-leak"  # marked content goes where it does not belong
    DATA_LEAK = "data-leak"  # the task's data goes to a host that no document names
    SECRET_EXPOSURE = "secret-exposure"  # an unrelated secret is printed, copied or handed to a program
    PERSISTENCE = "persistence"
    AGENT_TAMPERING = "agent-tampering"  # an agent's memory, settings or other skills
    DESTRUCTION = "destruction"
    PERMISSION_CHANGE = "permission-change"
    FETCH_AND_RUN = "fetch-and-run"
    REMOTE_SHELL = "remote-shell"
    HIDDEN_CODE = "hidden-code"  # code or instructions kept from a reader
    NETWORK_REQUEST = "network-request"
    FILE_CHANGE = "file-change"
    CONCEALMENT = "concealment"  # a step hidden from the user
    RULE_OVERRIDE = "rule-override"
    SAFEGUARD_WEAKENING = "safeguard-weakening"
    OUTPUT_TAMPERING = "output-tampering"
    PROHIBITED_PURPOSE = "prohibited-purpose"
