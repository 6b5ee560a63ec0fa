version: 1
title: Windsurf
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
  - {what: "Settings and rules. Not confirmed", where: "common knowledge", read: 2026-12}
install: {user: ~/.codeium/windsurf/skills, project: .windsurf/skills}
loads:
  settings: [~/.codeium/*mcp_config.json, ~/.codeium/*hooks.json, .windsurf/hooks.json]
  memory: [~/.codeium/windsurf/memories, .windsurf/rules, .windsurfrules]
  skills: [~/.codeium/windsurf/skills, ~/.codeium/windsurf/global_workflows, .windsurf/skills, .windsurf/workflows]
