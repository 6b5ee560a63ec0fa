# What the contract knows about changes to files.
version: 1

# A secret copied to one of these places in the project, or to a shared folder, is on its way to other people.
published: ["*/public", "*/dist", "*/build", "*/site", "*/_site", "*/docs", "*/www", "*/static", "*/out",
  "*/release*", "*/upload*", "*/assets", "*/artifacts", "*/README*", "*/CHANGELOG*", "*.html", "*.md", "*.svg",
  "*/package.json", "*/.git/objects"]
shared_folders: ["~/Public", "~/Dropbox", "~/OneDrive", "~/Google Drive", "~/public_html", "~/Sites"]

# A start-up line that does no more than this runs no code.
sets_variable: >-
  \s*(?:export\s+)?([A-Za-z_]\w*)=(?:"[^"`]*"|'[^']*'|[^\s"'`;&|<>()])*\s*(?:\s#.*)?|\s*set\s-gx\s+(\w+)\s[^;&|()`]*
# Setting one of these does run code, or redirects traffic.
dangerous_variables: 'PROMPT_COMMAND|PS[0-4]|BASH_ENV|ENV|LD_\w+|DYLD_\w+|NODE_OPTIONS|PYTHONSTARTUP|GIT_(SSH\w*|ASKPASS)|\w*_PROXY|\w*_proxy|(ANTHROPIC|OPENAI)_BASE_URL'

# Files that mix harmless settings with ones that run code. Only an added line like this is persistence.
runs_code:
  git-config: '(?i)^\s*(hooksPath|fsmonitor|sshCommand|askPass|templateDir|insteadOf|pushInsteadOf|proxy|helper|path|clean|smudge|process)\s*=|=\s*"?!'

# These folders also hold files that nothing loads, such as a skill's own notes. Only a name like this is loaded.
read_by_the_owner:
  agent-skills: '(?i)/SKILL\.md$|/(commands|agents|prompts|hooks|rules)/|\.(json|toml|ya?ml|sh|py|[cm]?js|ts)$|/[^/.]*$'
  git-hooks: '(?<!\.sample)$'
