version: 1
title: Cursor
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
  - {what: "Settings and rules. Not confirmed", where: "common knowledge", read: 2026-12}
install: {user: ~/.cursor/skills, project: .cursor/skills}
loads:
  settings: [~/.cursor/mcp.json, ~/.cursor/hooks.json, ~/.cursor/hooks, ~/.cursor/cli-config.json, .cursor/mcp.json, .cursor/hooks.json, .cursor/hooks, .cursor/cli.json, .cursor/environment.json]
  memory: [~/.cursor/rules, .cursor/rules, .cursorrules]
  skills: [~/.cursor/skills, ~/.cursor/commands, ~/.cursor/agents, ~/.cursor/plugins, .cursor/skills, .cursor/commands, .cursor/agents]
variables:
  project: [CURSOR_PROJECT_DIR]
package:
  parts: [.cursor/hooks.json, .cursor/mcp.json]
