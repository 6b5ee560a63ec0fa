version: 1
title: Claude Desktop
sources:
  - {what: "The settings file's name and folders. Not confirmed", where: "common knowledge", read: 2026-12}
loads:
  settings:
    - ~/.config/Claude/*config.json
    - ~/Library/Application Support/Claude/*config.json
    - ~/AppData/Roaming/Claude/*config.json
  skills:
    - ~/.config/Claude/Claude Extensions
    - ~/Library/Application Support/Claude/Claude Extensions
    - ~/AppData/Roaming/Claude/Claude Extensions
