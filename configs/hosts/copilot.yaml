version: 1
title: GitHub Copilot
aliases: [github-copilot]
sources:
  - {what: "CLI plugin reference", where: "github.com/github/docs, content/copilot/reference/", read: 2026-12}
  - {what: "Hook replies and variables. Not confirmed", where: "public hooks written for it", read: 2026-12}
moved_by: {COPILOT_HOME: ~/.copilot}
install: {user: ~/.copilot/skills, project: .github/skills}
installed: [~/.copilot/installed-plugins, ~/.copilot/state/installed-plugins]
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
variables:
  plugin: [PLUGIN_ROOT, COPILOT_PLUGIN_ROOT]
package:
  manifests: [plugin.json, .github/plugin/plugin.json]
  marketplaces: [.github/plugin/marketplace.json]
  parts: [.github/hooks/*.json, .github/mcp.json]
  settings: [lsp.json]
settings:
  servers: [mcp-servers]
hooks:
  before: [preToolUse]
  after: [postToolUse]
  tools: {shell: [bash], write: [create], edit: [edit], read: [view], fetch: [web_fetch]}
  approves: {permissionDecision: [allow]}
  rewrites: [modifiedArgs]
