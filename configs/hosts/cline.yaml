version: 1
title: Cline
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
  - {what: "Rules. Not confirmed", where: "common knowledge", read: 2026-12}
install: {user: ~/.agents/skills, project: .agents/skills}
loads:
  memory: [.clinerules]
