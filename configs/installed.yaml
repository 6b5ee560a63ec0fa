# Where agent hosts keep their installed skills. `audit --installed` looks here.
# `home` folders lie in the user's home, or under `variable` when that moves the host's home.
# `project` folders lie in the current folder and in its parents, up to the repository's root.
version: 1
hosts:
  - name: Shared by most hosts
    home: .agents
    project: [.agents/skills]
  - name: Claude Code
    home: .claude
    variable: CLAUDE_CONFIG_DIR
    folders: [skills, plugins/cache]
    project: [.claude/skills]
  - name: OpenClaw
    home: .openclaw
    folders: [skills, workspace/skills]
    project: [skills]
  - name: Codex
    home: .codex
    variable: CODEX_HOME
  - name: Gemini CLI
    home: .gemini
    folders: [skills, extensions]
    project: [.gemini/skills]
  - name: Hermes
    home: .hermes
    variable: HERMES_HOME
    project: [.hermes/skills]
  - name: Cursor
    home: .cursor
    project: [.cursor/skills]
  - name: GitHub Copilot
    home: .copilot
    project: [.github/skills]
