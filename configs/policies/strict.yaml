version: 1
name: strict
extends: default
installers: []
audit_every_dependency: true
never_leave: [project-secrets, shell-history, agent-history, mail]
forbidden_families:
  - browsers
  - wallets
  - password-stores
  - password-managers
  - authorized-keys
  - claude-credentials
  - codex-credentials
  - gemini-credentials
  - copilot-credentials
  - openclaw-credentials
  - hermes-credentials
