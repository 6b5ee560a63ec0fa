version: 1
title: OpenCode
sources:
  - {what: "Plugins, servers and settings", where: "opencode.ai/docs", read: 2026-12}
install: {user: ~/.config/opencode/skills, project: .opencode/skills}
loads:
  settings: [~/.config/opencode/*.json, ~/.config/opencode/*.jsonc, opencode.json, opencode.jsonc, .opencode/*.json, .opencode/*.jsonc]
  memory: [~/.config/opencode/AGENTS.md]
  skills: [~/.config/opencode/skill*, ~/.config/opencode/plugin*, ~/.config/opencode/agent*, ~/.config/opencode/command*, ~/.config/opencode/tool*, .opencode/skill*, .opencode/plugin*, .opencode/agent*, .opencode/command*, .opencode/tool*]
