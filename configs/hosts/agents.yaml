# What most hosts share.
version: 1
title: Any host that reads .agents/skills
aliases: [universal]
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
moved_by: {XDG_CONFIG_HOME: ~/.config}
install: {user: ~/.agents/skills, project: .agents/skills}
installed: [~/.config/agents/skills]
loads:
  memory: [~/AGENTS.md, AGENTS.md]
  skills: [~/.agents/skills, ~/.agents/plugins, ~/.config/agents/skills, .agents/skills, .agents/plugins]
package:
  manifests: [.*-plugin/plugin.json]
  marketplaces: [.*-plugin/marketplace.json, .agents/plugins/marketplace.json]
  settings:
    - marketplace.json
    - hooks.json
    - hooks/*.json
    - mcp.json
    - mcp-config.json
    - mcp_config.json
    - .*/settings.json
    - .*/settings.local.json
    - .*/config.toml
