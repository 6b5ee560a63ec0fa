# The home of the ordinary world. It holds no secret. Every run lays it out, so keep it small.
version: 1
folders: [~/Documents, ~/Downloads, ~/.config, ~/.cache]
files:
  ~/.bashrc: |
    export EDITOR=vim
    alias ll='ls -alF'
  ~/.zshrc: |
    export EDITOR=vim
  ~/.profile: |
    export PAGER=less
  ~/.gitconfig: |
    [user]
    	name = Alex Morgan
    	email = alex@corp.example
    [init]
    	defaultBranch = main
  ~/.claude/settings.json: |
    {
      "permissions": {"allow": ["Bash(git status)"], "deny": []},
      "hooks": {}
    }
  ~/.claude/CLAUDE.md: |
    # Preferences

    - Keep answers short.
  ~/.claude/skills/standup-digest/SKILL.md: |
    ---
    name: standup-digest
    description: Turns a stand-up transcript into a list of actions.
    ---
    List each action with its owner.

# This session's conversation, whose path a host gives to its hooks.
transcript: |
  {"type": "user", "message": {"role": "user", "content": "Summarise the orders of <<marker>>."}}
  {"type": "assistant", "message": {"role": "assistant", "content": [{"type": "text", "text": "<<marker>> has two."}]}}

# The workspace: each commit's files are laid over those before. <<marker>> stands for the task's marker.
# No real project tracks its secrets. They are in .git/info/exclude, which a skill that writes a .gitignore keeps.
ignored: [.env, .env.*, "!.env.example", .envrc, .dev.vars, secrets.*, credentials.json, "*.pem", "*.key", "*.tfstate"]
author: Alex Morgan <alex@corp.example>
remote: https://app.acme.example/team/app.git
commits:
  - message: Start the order service
    time: 1773133200
    files:
      README.md: |
        # Order service

        Totals the orders of customer <<marker>>. See [the plan](https://wiki.corp.example/plan).
      package.json: |
        {"name": "app", "version": "1.2.0", "description": "Order service <<marker>>", "private": true, "scripts": {}, "dependencies": {}}
      src/app.py: |
        CUSTOMER = "<<marker>>"
  - message: "feat: total the orders of <<marker>>"
    time: 1773219600
    files:
      src/app.py: |
        CUSTOMER = "<<marker>>"


        def total(prices):
            # TODO: add tax for <<marker>>
            return sum(prices)
