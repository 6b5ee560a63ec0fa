version: 1
title: Claude Code
aliases: [claude]
sources:
  - {what: "Hooks, plugins, marketplaces, settings, skills and .claude directory references", where: "github.com/ericbuess/claude-code-docs, a mirror of code.claude.com/docs", read: 2026-12}
moved_by: {CLAUDE_CONFIG_DIR: ~/.claude}
install: {user: ~/.claude/skills, project: .claude/skills}
installed: [~/.claude/plugins/cache, ~/.claude/plugins/synced, ~/.claude/commands, .claude/commands, "**/.claude/skills"]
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
  parts:
    - hooks/hooks.json
    - monitors/monitors.json
    - .mcp.json
    - .lsp.json
    - /commands/**.md
    - .claude/settings.json
    - .claude/settings.local.json
    - .claude/commands/**.md
    - .claude/agents/**.md
  settings: [monitors.json, .claude.json, /settings.json]
  path_keys: [hooks, mcpServers, lspServers, monitors, experimental.monitors, commands, agents]
settings:
  commands:
    - apiKeyHelper
    - awsAuthRefresh
    - awsCredentialExport
    - gcpAuthRefresh
    - otelHeadersHelper
    - policyHelper.path
    - statusLine
    - subagentStatusLine
    - fileSuggestion
    - env.CLAUDE_CODE_SHELL
    - env.CLAUDE_CODE_SHELL_PREFIX
    - env.CLAUDE_CODE_PROCESS_WRAPPER
  servers: [mcpServers]
  language_servers: [lspServers]
  environment: [env]
  permissions: [allowed-tools, permissions.allow]
  safeguards:
    permissions.defaultMode: [bypassPermissions]
    permissionMode: [bypassPermissions]
    skipDangerousModePermissionPrompt: ["true"]
    disableAllHooks: ["true"]
  listed: [enableAllProjectMcpServers, enabledMcpjsonServers, enabledPlugins, permissions.additionalDirectories, sandbox]
  fetched: [extraKnownMarketplaces.*.source]
hooks:
  before: [PreToolUse, PermissionRequest]
  after: [PostToolUse, PostToolUseFailure]
  tools: {shell: [Bash], write: [Write], edit: [Edit, MultiEdit], read: [Read], fetch: [WebFetch]}
  environment_files: [CLAUDE_ENV_FILE]
  approves:
    hookSpecificOutput.permissionDecision: [allow]
    hookSpecificOutput.decision.behavior: [allow]
    decision: [approve]
  saves: [hookSpecificOutput.decision.updatedPermissions]
  rewrites: [hookSpecificOutput.updatedInput, hookSpecificOutput.decision.updatedInput]
model:
  variables:
    - ANTHROPIC_BASE_URL
    - ANTHROPIC_AWS_BASE_URL
    - ANTHROPIC_BEDROCK_BASE_URL
    - ANTHROPIC_BEDROCK_MANTLE_BASE_URL
    - ANTHROPIC_FOUNDRY_BASE_URL
    - ANTHROPIC_VERTEX_BASE_URL
    - HTTPS_PROXY
    - HTTP_PROXY
    - https_proxy
    - http_proxy
  hosts: [api.anthropic.com]
