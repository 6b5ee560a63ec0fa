version: 1
title: Antigravity
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
  - {what: "Settings, and the older .agent folder. Not confirmed", where: "common knowledge", read: 2026-12}
install: {user: ~/.gemini/antigravity/skills, project: .agents/skills}
installed: [~/.gemini/antigravity-cli/skills, .agent/skills]
loads:
  settings: [~/.gemini/antigravity*/mcp_config.json]
  memory: [.agent/rules, .agents/rules]
  skills: [~/.gemini/antigravity*/skills, .agent/skills, .agent/workflows, .agents/workflows]
