version: 1
title: Continue
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
  - {what: "Settings and rules. Not confirmed", where: "common knowledge", read: 2026-12}
install: {user: ~/.continue/skills, project: .continue/skills}
loads:
  settings: [~/.continue/config.*, ~/.continue/permissions.yaml, ~/.continue/mcpServers, .continue/mcpServers]
  memory: [~/.continue/rules, .continue/rules]
  skills: [~/.continue/skills, ~/.continue/prompts, .continue/skills]
