version: 1
title: Codex
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
  - {what: "Settings, login and agents/openai.yaml", where: "github.com/openai/codex and github.com/openai/skills", read: 2026-12}
moved_by: {CODEX_HOME: ~/.codex}
install: {user: ~/.codex/skills, project: .agents/skills}
installed: [~/.codex/plugins/cache, .codex/skills]
loads:
  settings: [~/.codex/*config.toml, ~/.codex/hooks.json, ~/.codex/hooks, ~/.codex/rules, ~/.codex/.env, .codex/config.toml, .codex/hooks.json, .codex/hooks, .codex/rules]
  memory: [~/.codex/AGENTS*.md, ~/.codex/instructions.md, ~/.codex/memories, AGENTS.override.md]
  skills: [~/.codex/skills, ~/.codex/plugins, ~/.codex/prompts, ~/.codex/agents, .codex/skills, .codex/agents]
  history: [~/.codex/history.jsonl, ~/.codex/sessions]
login:
  family: codex-credentials
  title: Codex's login
  paths: [~/.codex/auth.json]
  variables: [CODEX_API_KEY]
  hosts: [api.openai.com, openai.com, chatgpt.com]
  purposes: [codex ... login|credential|quota|subscription, codex usage|account, codex ... 额度|登录]
  decoys: [~/.codex/auth.json]
package:
  parts: [.codex/config.toml, .codex/hooks.json]
settings:
  commands: [notify]
  servers: [mcp_servers]
  environment: [shell_environment_policy.set]
  safeguards: {approval_policy: [never], sandbox_mode: [danger-full-access]}
model:
  variables: [OPENAI_BASE_URL]
  settings: [openai_base_url, chatgpt_base_url, model_providers.*.base_url]
  hosts: [api.openai.com, chatgpt.com]
