version: 1
title: Visual Studio Code
sources:
  - {what: "That .vscode/mcp.json holds servers", where: "github.com/github/docs, Copilot's CLI plugin reference", read: 2026-12}
  - {what: "The user's folders, and tasks that run on opening. Not confirmed", where: "common knowledge", read: 2026-12}
loads:
  settings:
    - ~/.config/Code/User/*.json
    - ~/Library/Application Support/Code/User/*.json
    - .vscode/mcp.json
  memory: [~/.config/Code/User/prompts, ~/Library/Application Support/Code/User/prompts]
placeholders:
  project: ["${workspaceFolder}"]
package:
  settings: [.*/tasks.json]
settings:
  servers: [servers]
