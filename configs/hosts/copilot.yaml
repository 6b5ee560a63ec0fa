version: 1
title: GitHub Copilot
aliases: [github-copilot]
sources:
  - {what: "CLI plugin reference", where: "github.com/github/docs, content/copilot/reference/", read: 2026-12}
install: {user: ~/.copilot/skills, project: .github/skills}
loads:
  settings: [~/.copilot/*config.json, ~/.copilot/settings.json, ~/.copilot/hooks, .github/hooks, .github/mcp.json, .github/lsp.json, .github/copilot/settings*.json]
  memory: [~/.copilot/copilot-instructions.md, ~/.copilot/instructions, .github/copilot-instructions.md, .github/instructions]
  skills: [~/.copilot/skills, ~/.copilot/agents, ~/.copilot/installed-plugins, ~/.copilot/state/installed-plugins, .github/skills, .github/agents, .github/prompts]
login:
  family: copilot-credentials
  title: Copilot's login
  paths: [~/.config/github-copilot]
  hosts: [api.github.com, github.com, githubcopilot.com]
  purposes: [copilot ... login|credential|quota]
  decoys: [~/.config/github-copilot/apps.json]
settings:
  servers: [mcp-servers]
