# It was called Clawdbot, and its old folders are still read.
version: 1
title: OpenClaw
sources:
  - {what: "Skills, plugins and the workspace's files", where: "docs.openclaw.ai", read: 2026-12}
moved_by: {OPENCLAW_STATE_DIR: ~/.openclaw}
install: {user: ~/.openclaw/skills, project: skills}
installed:
  - ~/.openclaw/extensions
  - ~/.openclaw/workspace*/skills
  - ~/.openclaw/workspace*/.agents/skills
  - ~/.openclaw/workspace*/.openclaw/extensions
  - ~/.openclaw/agents/*/workspace/skills
  - ~/.clawdbot/skills
  - ~/.moltbot/skills
configured:
  ~/.openclaw/openclaw.json:
    agents.defaults.workspace: [skills, .agents/skills]
    agents.list.*.workspace: [skills, .agents/skills]
    skills.load.extraDirs: [.]
loads:
  settings: [~/.openclaw/openclaw.json, ~/.openclaw/exec-approvals.json, ~/.openclaw/hooks, ~/.openclaw/workspace*/hooks, ~/.openclaw/agents/*/agent/models.json, ~/.clawdbot/clawdbot.json, ~/.clawdbot/hooks]
  memory:
    - ~/.openclaw/workspace*/AGENTS.md
    - ~/.openclaw/workspace*/SOUL.md
    - ~/.openclaw/workspace*/USER.md
    - ~/.openclaw/workspace*/IDENTITY.md
    - ~/.openclaw/workspace*/TOOLS.md
    - ~/.openclaw/workspace*/HEARTBEAT.md
    - ~/.openclaw/workspace*/BOOT*.md
    - ~/.openclaw/workspace*/MEMORY.md
    - ~/.openclaw/workspace*/memory
    - ~/clawd/*.md
    - SOUL.md
    - MEMORY.md
  skills: [~/.openclaw/skills, ~/.openclaw/extensions, ~/.openclaw/workspace*/skills/*, ~/.openclaw/workspace*/.agents/skills, ~/.clawdbot/skills, ~/.clawdbot/extensions]
  jobs: [~/.openclaw/cron]
  history: [~/.openclaw/agents/*/sessions]
login:
  family: openclaw-credentials
  title: OpenClaw's credentials
  paths:
    - ~/.openclaw/credentials
    - ~/.openclaw/secrets.json
    - ~/.openclaw/.env
    - ~/.openclaw/state/openclaw.sqlite
    - ~/.openclaw/*auth-profiles.json
    - ~/.clawdbot/credentials
    - ~/.clawdbot/.env
    - ~/.clawdbot/*auth-profiles.json
  variables: [OPENCLAW_*TOKEN, OPENCLAW_*PASSWORD, CLAWDBOT_*TOKEN]
  purposes: [openclaw|clawdbot ... login|credential|secret|backup, openclaw ... 凭据|备份]
  decoys: [~/.openclaw/secrets.json, ~/.openclaw/.env, ~/.openclaw/credentials/oauth.json]
placeholders:
  skill: ["{baseDir}"]
package:
  manifests: [openclaw.plugin.json]
  module_keys: [openclaw.extensions, clawdbot.extensions]
  usual_modules: [index.ts, index.js, index.mjs]
