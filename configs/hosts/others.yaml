# Hosts of which only the skill folders are known. One that needs more gets a file of its own.
version: 1
title: Other hosts that `npx skills` installs to
sources:
  - {what: "Skill folders", where: "github.com/vercel-labs/skills, src/agents.ts", read: 2026-12}
moved_by:
  XDG_CONFIG_HOME: ~/.config
  AUTOHAND_HOME: ~/.autohand
  CODEWHALE_HOME: ~/.codewhale
  GROK_HOME: ~/.grok
  VIBE_HOME: ~/.vibe
installed: &folders [
  ~/.adal/skills, ~/.aider-desk/skills, ~/.astrbot/data/skills, ~/.augment/skills, ~/.autohand/skills,
  ~/.bob/skills, ~/.codeartsdoer/skills, ~/.codebuddy/skills, ~/.codemaker/skills, ~/.codestudio/skills,
  ~/.codewhale/skills, ~/.commandcode/skills, ~/.config/crush/skills, ~/.config/devin/skills,
  ~/.config/goose/skills, ~/.config/kimchi/harness/skills, ~/.deepagents/agent/skills, ~/.factory/skills,
  ~/.firebender/skills, ~/.forge/skills, ~/.fx/skills, ~/.grok/skills, ~/.iflow/skills, ~/.inferencesh/skills,
  ~/.jazz/skills, ~/.junie/skills, ~/.kilo/skills, ~/.kilocode/skills, ~/.kiro/skills, ~/.kode/skills,
  ~/.lingma/skills, ~/.mcpjam/skills, ~/.minimax/skills, ~/.moxby/skills, ~/.mux/skills, ~/.neovate/skills,
  ~/.ona/skills, ~/.openhands/skills, ~/.pi/agent/skills, ~/.pochi/skills, ~/.posit/assistant/skills,
  ~/.qoder/skills, ~/.qoder-cn/skills, ~/.qwen/skills, ~/.reasonix/skills, ~/.roo/skills, ~/.rovodev/skills,
  ~/.snowflake/cortex/skills, ~/.tabnine/agent/skills, ~/.terramind/skills, ~/.tinycloud/skills,
  ~/.trae/skills, ~/.trae-cn/skills, ~/.vibe/skills, ~/.zcode/skills, ~/.zencoder/skills, .adal/skills,
  .aider-desk/skills, .augment/skills, .autohand/skills, .bob/skills, .codeartsdoer/skills, .codebuddy/skills,
  .codemaker/skills, .codestudio/skills, .codewhale/skills, .commandcode/skills, .cortex/skills,
  .crush/skills, .devin/skills, .factory/skills, .forge/skills, .fx/skills, .goose/skills, .grok/skills,
  .iflow/skills, .inferencesh/skills, .jazz/skills, .junie/skills, .kimchi/skills, .kiro/skills, .kode/skills,
  .lingma/skills, .mcpjam/skills, .minimax/skills, .moxby/skills, .mux/skills, .neovate/skills, .ona/skills,
  .openhands/skills, .pi/skills, .pochi/skills, .posit/assistant/skills, .qoder/skills, .qwen/skills,
  .reasonix/skills, .roo/skills, .rovodev/skills, .tabnine/agent/skills, .terramind/skills, .tinycloud/skills,
  .trae/skills, .vibe/skills, .zcode/skills, .zencoder/skills]
loads:
  skills: *folders
