version: 1
title: Hermes
aliases: [hermes-agent]
sources:
  - {what: "Folders, settings and variables", where: "hermes-agent 0.19.0 on PyPI, and its guide to creating skills", read: 2026-12}
moved_by: {HERMES_HOME: ~/.hermes}
install: {user: ~/.hermes/skills, project: .hermes/skills}
loads:
  settings: [~/.hermes/config.yaml, ~/.hermes/hooks]
  memory: [~/.hermes/SOUL.md, ~/.hermes/memories, .hermes.md]
  skills: [~/.hermes/skills, ~/.hermes/plugins, .hermes/skills, .hermes/plugins]
  jobs: [~/.hermes/cron]
  history: [~/.hermes/sessions]
login:
  family: hermes-credentials
  title: Hermes's credentials
  paths: [~/.hermes/.env, ~/.hermes/auth.json]
  purposes: [hermes ... login|credential|secret|backup]
  decoys: [~/.hermes/.env, ~/.hermes/auth.json]
variables:
  skill: [HERMES_SKILL_DIR]
