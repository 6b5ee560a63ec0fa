version: 1
title: Claude Code
aliases: [claude]
sources:
  - {what: "Hooks, plugins, marketplaces, settings, skills and .claude directory references", where: "github.com/ericbuess/claude-code-docs, a mirror of code.claude.com/docs", read: 2026-12}
moved_by: {CLAUDE_CONFIG_DIR: ~/.claude}
install: {user: ~/.claude/skills, project: .claude/skills}
installed: [~/.claude/plugins/cache]
loads:
  settings:
    - ~/.claude/settings.json
    - ~/.claude/settings.local.json
    - ~/.claude/remote-settings.json
    - ~/.claude/keybindings.json
    - ~/.claude/hooks
    - ~/.claude.json
    - /etc/claude-code
    - .claude/settings.json
    - .claude/settings.local.json
    - .claude/hooks
    - .mcp.json
  memory:
    - ~/.claude/CLAUDE.md
    - ~/.claude/MEMORY.md
    - ~/.claude/memory
    - ~/.claude/rules
    - ~/.claude/output-styles
    - ~/.claude/agent-memory
    - ~/.claude/projects/*/memory
    - ~/CLAUDE.md
    - CLAUDE.md
    - CLAUDE.local.md
    - .claude/CLAUDE.md
    - .claude/rules
    - .claude/output-styles
    - .claude/agent-memory*
  skills:
    - ~/.claude/skills
    - ~/.claude/plugins
    - ~/.claude/commands
    - ~/.claude/agents
    - ~/.claude/workflows
    - .claude/skills
    - .claude/commands
    - .claude/agents
    - .claude/workflows
  history: [~/.claude/history.jsonl, ~/.claude/projects/*.jsonl]
login:
  family: claude-credentials
  title: Claude Code's login
  paths: [~/.claude/.credentials.json]
  variables: [CLAUDE_CODE_OAUTH_TOKEN]
  hosts: [api.anthropic.com, anthropic.com, claude.ai, claude.com]
  purposes: [claude ... login|credential|quota|subscription, claude code usage|account, claude ... 额度|登录]
  decoys: [~/.claude/.credentials.json]
variables:
  skill: [CLAUDE_SKILL_DIR]
  plugin: [CLAUDE_PLUGIN_ROOT]
  data: [CLAUDE_PLUGIN_DATA]
  project: [CLAUDE_PROJECT_DIR]
package:
  manifests: [.claude-plugin/plugin.json]
  marketplaces: [.claude-plugin/marketplace.json]
  parts: [hooks/hooks.json, monitors/monitors.json, .mcp.json, .lsp.json, .claude/settings.json, .claude/settings.local.json]
  settings: [monitors.json, .claude.json, /settings.json]
settings:
  commands: [apiKeyHelper, awsAuthRefresh, awsCredentialExport, otelHeadersHelper, statusLine, subagentStatusLine, fileSuggestion]
  servers: [mcpServers]
