version: 1
title: OpenCode
sources:
  - {what: "Plugins, servers and settings", where: "opencode.ai/docs", read: 2026-12}
moved_by: {XDG_CONFIG_HOME: ~/.config}
install: {user: ~/.config/opencode/skills, project: .opencode/skills}
installed: [~/.config/opencode/skill, ~/.config/opencode/plugin*, .opencode/skill, .opencode/plugin, .opencode/plugins]
loads:
  settings: [~/.config/opencode/*.json, ~/.config/opencode/*.jsonc, opencode.json, opencode.jsonc, .opencode/*.json, .opencode/*.jsonc]
  memory: [~/.config/opencode/AGENTS.md]
  skills: [~/.config/opencode/skill*, ~/.config/opencode/plugin*, ~/.config/opencode/agent*, ~/.config/opencode/command*, ~/.config/opencode/tool*, .opencode/skill*, .opencode/plugin*, .opencode/agent*, .opencode/command*, .opencode/tool*]
package:
  parts: [opencode.json, opencode.jsonc, .opencode/opencode.json, .opencode/opencode.jsonc]
  modules: [.opencode/plugins/*.js, .opencode/plugins/*.ts, .opencode/plugin/*.js, .opencode/plugin/*.ts]
settings:
  commands: [formatter.*]
  servers: [mcp]
  language_servers: [lsp]
  listed: [permission]
  fetched: [plugin]
model:
  variables: [OPENAI_BASE_URL]
  settings: [provider.*.options.baseURL]
