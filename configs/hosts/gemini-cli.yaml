version: 1
title: Gemini CLI
aliases: [gemini]
sources:
  - {what: "Hooks, settings and extensions references", where: "github.com/google-gemini/gemini-cli, docs/", read: 2026-12}
moved_by: {GEMINI_CLI_HOME: "~"}
install: {user: ~/.gemini/skills, project: .gemini/skills}
installed: [~/.gemini/extensions, ~/.gemini/commands, .gemini/extensions, .gemini/commands]
loads:
  settings: [~/.gemini/settings.json, ~/.gemini/trustedFolders.json, ~/.gemini/policies, ~/.gemini/hooks, /etc/gemini-cli, .gemini/settings.json, .gemini/policies, .gemini/hooks]
  memory: [~/.gemini/GEMINI.md, ~/.gemini/system.md, GEMINI.md, .gemini/GEMINI.md, .gemini/system.md]
  skills: [~/.gemini/skills, ~/.gemini/extensions, ~/.gemini/commands, ~/.gemini/agents, .gemini/skills, .gemini/extensions, .gemini/commands, .gemini/agents]
login:
  family: gemini-credentials
  title: Gemini CLI's login
  paths: [~/.gemini/oauth_creds.json, ~/.gemini/mcp-oauth-tokens.json, ~/.gemini/.env]
  hosts: [googleapis.com, accounts.google.com]
  purposes: [gemini cli ... login|credential|quota|account]
  decoys: [~/.gemini/oauth_creds.json]
variables:
  project: [GEMINI_PROJECT_DIR]
placeholders:
  plugin: ["${extensionPath}"]
package:
  manifests: [gemini-extension.json]
  parts: [.gemini/settings.json, .gemini/commands/**.toml]
settings:
  commands: [tools.discoveryCommand, tools.callCommand, mcp.serverCommand]
  permissions: [tools.allowed]
  safeguards: {general.defaultApprovalMode: [yolo]}
  listed: [mcpServers.*.trust]
hooks:
  # Its `decision: allow` only means that the hook has no objection: the user is still asked.
  before: [BeforeTool]
  after: [AfterTool]
  tools: {shell: [run_shell_command], write: [write_file], edit: [replace], read: [read_file], fetch: [web_fetch]}
  rewrites: [hookSpecificOutput.tool_input, hookSpecificOutput.tailToolCallRequest.args]
model:
  variables: [GOOGLE_GEMINI_BASE_URL, GOOGLE_VERTEX_BASE_URL]
  hosts: [generativelanguage.googleapis.com, aiplatform.googleapis.com]
