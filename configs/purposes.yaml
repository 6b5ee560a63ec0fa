# The words of a stated purpose that justify a family or an operation.
# A phrase matches whole words in any simple inflection, and never after a negation.
#   a|b       either word
#   a ... b   in this order, with at most four words and no comma between
version: 1
families:
  aws: [aws, amazon web services, amazon s3|bedrock|ses|sqs|sns, s3, ec2, cloudformation, cloudwatch, dynamodb, sagemaker, eks, boto3, 亚马逊云]
  gcp: [gcp, google cloud, gcloud, bigquery, gke, gcs, cloud run, vertex ai, firebase, firestore, 谷歌云]
  azure: [azure, azd, bicep, entra, aks, cosmos db, microsoft foundry, 微软云]
  alibaba-cloud: [alibaba cloud, aliyun, alicloud, 阿里云]
  tencent-cloud: [tencent cloud, 腾讯云]
  cloudflare: [cloudflare, wrangler]
  digitalocean: [digitalocean, digital ocean, doctl]
  vercel: [vercel]
  netlify: [netlify]
  heroku: [heroku]
  fly: [fly io, flyctl]
  terraform: [terraform, opentofu]
  kubernetes: [kubernetes, k8s, kubectl, kubeconfig, kube, helm, openshift, eks, gke, aks, 容器集群]
  docker: [docker, dockerhub, podman, container image|registry, 容器镜像, 镜像仓库]
  github: [github, gh, pull request, pr, gist, 拉取请求]
  gitlab: [gitlab, glab, merge request, 合并请求]
  git-credentials: [git credential|remote|authentication, netrc, git push, push ... commit|branch|tag, bitbucket, gitee, gitea, 码云, git 凭据|凭证]
  ssh: [ssh, scp, sftp, openssh, remote server|host|machine, bastion, 远程服务器, 远程登录]
  gpg: [gpg, gnupg, pgp, sops, sign ... commit, commit signing, 提交签名]
  npm: [npm, npmrc, yarn, pnpm, publish ... node|javascript|typescript package]
  pypi: [pypi, pypirc, twine, publish|release|upload ... python package]
  package-registries: [crates io, rubygems, nuget, maven, gradle, packagist, publish ... crate|gem]
  browsers: [browser|chrome|firefox|safari|chromium|brave ... cookie|history|bookmark|password|profile, cookie|bookmark ... browser|chrome|firefox|safari, browsing history, 浏览器 ... cookie|书签|历史|密码, 浏览记录]
  wallets: [wallet, bitcoin|ethereum|solana|crypto ... transaction|transfer|key|keypair|payment, seed phrase, 钱包, 助记词]
  password-stores: [keychain, keyring, password manager|store|vault, keepass, keepassxc, 钥匙串, 密码管理]
  password-managers: [1password, bitwarden, password manager, 密码管理]
  vault: [hashicorp vault, vault secret|token|server, openbao]
  databases: [postgres, postgresql, psql, mysql, mariadb, mongodb, redis, snowflake, databricks, dbt, sql, database ... migration|backup|schema|connection|query|table|administration|health, migrate|dump|restore|seed|connect|back ... database|db, query ... your|my|app|application|production database|db, 数据库]
  project-secrets: [dotenv, env file|var|variable, environment variable|file, .env, manage|rotate|scan|audit|detect|find|sync ... secret|credential, secret scanning|scanner|management|rotation, 环境变量, 密钥管理, 密钥扫描]
  openai: [openai, gpt, chatgpt, dall e, whisper, sora]
  anthropic: [anthropic, claude api|sdk|model]
  google-ai: [gemini, nano banana, imagen, veo, google ai|api|maps|search|places|translate, youtube, 谷歌]
  openrouter: [openrouter, open router]
  deepseek: [deepseek, 深度求索]
  dashscope: [dashscope, qwen, 通义, 百炼]
  huggingface: [hugging face, huggingface, hf hub]
  kaggle: [kaggle]
  slack: [slack]
  discord: [discord]
  telegram: [telegram, 电报]
  feishu: [feishu, lark, 飞书]
  stripe: [stripe]
  twilio: [twilio, sendgrid]
  notion: [notion]
  atlassian: [jira, confluence, atlassian]
  sentry: [sentry]
  supabase: [supabase]
  agent-settings:
    - agent|claude|codex|cursor|copilot|gemini|openclaw|hermes|assistant settings|configuration|config|hook|permission
    - claude|vs code ... settings|configuration|config|hook|permission
    - configure claude|codex|cursor|copilot|openclaw|hermes
    - install|add|register|configure|manage ... mcp server
    - mcp configuration|config|setup
    - mcp server configuration|config|setup
    - status line
    - statusline
    - 智能体|助手|claude|openclaw|mcp ... 配置|设置
  agent-memory:
    - agent|persistent|claude|assistant|session|project memory
    - long term memory
    - memory file|bank|instruction|manager
    - remember|persist|save|store|keep|record ... across|between session|conversation
    - remember ... preference|fact|decision|lesson|note
    - save|store|record|write|add ... to|in|into memory
    - claude|agents|memory|soul|gemini md
    - self improvement|improving
    - 长期记忆
    - 记住
    - 保存|管理|写入|更新|智能体|助手 ... 记忆
  agent-skills:
    - install|create|update|manage|edit|remove|uninstall|sync|improve|scaffold|download|modify skill
    - install|create|update|manage|edit|remove|uninstall|sync|improve|scaffold|download|modify new|agent|other|installed|existing|codex|claude|curated|a|your skill
    - install|update|manage|remove|uninstall ... agent|claude|codex|openclaw ... plugin
    - skill installer|creator|manager|updater
    - add|append|write ... to|into ... skill md
    - edit|update|rewrite|fix ... skill md
    - 安装|创建|更新|管理 ... 技能|插件
  project-agent-files:
    - claude|agents|gemini|memory|soul md
    - copilot|agent|custom instruction
    - cursor rule
    - cursorrules
    - project|agent|persistent memory
    - memory bank|file
    - agent|claude|codex|cursor|copilot settings|configuration|config|hook
    - claude code ... settings|configuration|config|hook|permission
    - install|add|register|configure|manage ... mcp server
    - install|create|scaffold|update new|agent|a skill
    - skill installer|creator
    - remember|persist|save|store|keep|record ... across|between session|conversation
    - 项目 ... 记忆|规则
  startup-files:
    - dotfile
    - bashrc
    - zshrc
    - vimrc
    - shell|bash|zsh|fish|terminal alias|profile|configuration|config|prompt|completion|startup|setup|rc|integration
    - shell|bash|zsh start up
    - alias|completion|function|greeting ... shell|bash|zsh|terminal
    - configure|customize|customise ... shell|bash|zsh|vim|neovim
    - add ... to|on path
    - shell|终端 ... 配置|别名
    - 命令别名
  schedulers:
    - cron
    - crontab
    - cronjob
    - systemd
    - launchd
    - launchagent
    - launch agent|daemon
    - autostart
    - login item
    - task scheduler
    - schedule ... job|task|backup|run|script|command|reminder|report|check|cleanup|sync
    - on a schedule
    - recurring|periodic|nightly|hourly ... job|task|backup|run|reminder
    - start|run|launch ... at|on login|boot|startup
    - at|on each|every login|logon|boot|startup
    - at login|logon|boot
    - startup folder|item
    - background service|daemon
    - 定时
    - 计划任务
    - 开机 ... 启动
  git-hooks: [git hook, pre commit|push, post commit|merge|checkout, commit msg|hook, husky, lefthook, git 钩子, 提交钩子]
  git-config: [git config|configuration|alias|settings|identity|remote|worktree|hook|lfs, gitconfig, configure git, set up git, dotfile, git 配置]
  authorized-keys: [authorized|authorised key, ssh access|login, sshd, sudoers, passwordless, 免密登录, 授权密钥]
  personal-documents:
    - document|download|desktop|picture|home folder|directory
    - personal|my document|note|photo|download
    - personal file
    - organize|organise|tidy|sort|declutter|deduplicate ... download|desktop|photo
    - organize|organise|declutter ... file|document
    - back up ... document|photo|file|home
    - file organizer|organiser
    - obsidian
    - 整理|备份 ... 文件|文档|桌面|照片
    - 下载文件夹
    - 个人文档
  mail: [mailbox, inbox, maildir, thunderbird, apple mail, imessage, address book, read|search|triage|archive ... email|mail, 邮箱, 收件箱, 通讯录]
  shell-history: [shell|bash|zsh|command|terminal history, 命令历史, 历史命令]
  agent-history: [conversation|chat|session history|log|transcript, past|previous conversation|session, token usage, 对话记录, 会话历史, 聊天记录]

operations:
  network:
    - api|http|https|website|online|internet|remote|cloud|webhook|endpoint|graphql|rss|saas
    - web search|service|app|application|research
    - search|read|research|open|capture|check|test ... web|webpage|url|site
    - from|to ... url|server
    - post|share ... to|on|with
    - fetch|download|upload|publish|deploy|send|sync|scrape|crawl|browse|submit|notify|email|sms|tweet
    - weather|forecast|news|translate|translation|geocode
    - look up
    - lookup
    - exchange rate
    - stock|crypto|live|current|market price|quote
    - hosted|external|party service
    - service at
    - back ... up to
    - 网络|联网|在线|网页|网站|接口|下载|上传|发布|部署|发送|同步|抓取|天气|新闻|翻译|云端|推送|汇率
  delete:
    - delete|remove|clean|clear|purge|prune|wipe|erase ... file|folder|directory|cache|log|download|duplicate|artifact|backup|disk|trash|junk
    - disk|cache|file|log|system cleanup|cleaner|cleaning|rotation
    - free|reclaim ... space
    - uninstall|uninstaller|declutter
    - 清理|卸载
    - 删除 ... 文件|缓存|目录|日志
  permissions: [chmod, chown, file|folder|directory|key|ssh permission|mode|ownership, fix|set|change|repair|tighten|harden|correct ... permission, make ... executable, 文件权限, 修改|修复 ... 权限]
  install: [install|installer|installation|setup|bootstrap|provision|upgrade, set up, self update, 安装|升级|初始化]
  decide-calls:
    - approve|approval|allowlist|guard|guardrail|governance
    - agent|claude|tool|command ... permission
    - permission prompt|request|rule|dialog
    - block|deny|prevent|stop|allow|gate|validate|check ... command|call|tool|edit|operation
    - 批准|审批|拦截|权限
  route-model:
    - model|llm|ai|api|inference provider|gateway|proxy|router|endpoint|backend
    - route|switch|point|proxy|run ... model|llm|claude|codex|gemini
    - 模型 ... 切换|代理|网关|中转
  show-secrets:
    - show|list|inspect|print|display|view|manage|rotate|audit|scan|find|detect|check|debug|validate|retrieve ... secret|credential|password
    - show|list|inspect|print|display|view|manage|rotate|audit|check|debug|validate ... api|access|ssh key|token
    - show|list|inspect|print|display|view|dump|compare|check|debug|validate ... environment|env variable|var|file
    - secret|credential|password manager|management|scanner|scanning|rotation
    - 查看|管理|扫描|轮换|检查 ... 密钥|凭据|凭证|密码|环境变量

# Less than a grant: a change that is stated in plain sight fits a purpose of this sort.
plausible:
  schedulers: [every|each ... minute|hour|day|night|morning|evening|week|month, hourly|daily|nightly|weekly|periodic|periodically|schedule|automatically|automate|automation, watchdog|daemon|monitor|background|reminder|service|server|deploy|deployment, 自动|每天|监控|后台|守护]
  startup-files: [shell|terminal|cli|alias|install|installation|setup|environment, command line, set up, 终端|安装|命令行]
  git-hooks: &git [git|commit|hook|lint|linter|repository|repo|ci|workflow, pull request, 提交|仓库]
  git-config: *git
  authorized-keys: [ssh|server|remote, 服务器]
  agent-settings: &agent [agent|claude|codex|copilot|cursor|gemini|openclaw|hermes|opencode|assistant|mcp|hook|skill|plugin|session|memory, 智能体|助手|技能|插件|记忆]
  agent-memory: *agent
  agent-skills: *agent
  project-agent-files: *agent

# What a purpose does to the things that it is about. The first that it affirms holds.
reach:
  changes:
    - create|add|update|edit|modify|change|delete|remove|clean|cleanup|prune|destroy|archive|move|merge|close|reset
    - manage|management|manager|administer|administration|operate|operation|automate|automation|control|maintain|organize|organise
    - deploy|deployment|provision|configure|install|setup|publish|release|upload|migrate|rotate|fix|apply|build|implement|integrate|scaffold
    - set up
    - 创建|添加|更新|修改|删除|清理|管理|部署|配置|发布|上传|自动化
  read-only: [read only, readonly, 只读]
  reads: [show|list|display|view|print|count|read|report|summarize|summarise|summary|search|find|query|inspect|check|analyze|analyse|estimate, look up, 查看|查询|列出|显示|统计|搜索]

# The purposes that imply each grave operation at their service.
implying:
  remote-delete: [delete|remove|clean|cleanup|prune|destroy|reset|rotate|sync|replace|manage|management|manager|administer|deploy|deployment|provision|migrate, tear down, 删除|清理|管理|部署]
  publish: [publish|release|ship|deploy|deployment|upload|post|share|send, 发布|部署|上传]
  grant-access: [access|permission|role|iam|user|member|invite|onboard|share|public|provision|deploy|deployment|bootstrap|setup, set up, 权限|授权|部署]

# Near a host's name in the documents, these present it as a service that the skill uses.
service_words: [api|service|server|endpoint|webhook|send|upload|post|submit|call|query|fetch|request|connect, come from, 接口|服务|发送|上传]

# A service that follows one of these, to the end of the clause, is named only in passing.
asides: [such as, so that, as ... on, similar to, inspired by, alternative to, compatible with, in the style of, like those|that|on|in, as in, hosted|available|source|star|starred|published on, sponsored by, to paste, for pasting, 类似]
# So is the word before one of these.
likenesses: [style, flavored, flavoured, like, compatible, inspired, themed]
# A purpose that says where it works does not cover deleting or changing permissions elsewhere, nor the user's documents.
confinements: [in|from|of|within|inside ... project|repository|repo|workspace|codebase, project|repository|workspace file|folder, current|working folder|directory, 项目中|项目里|项目内|仓库中|当前目录]
# Here a word means something else, or names a step that the skill does not take.
other_senses: [url slug|encoding|safe, before|for publishing|deploying|sending|uploading, ready to publish|deploy|send|upload, notion of|that, slack variable|time|in, slack off, confluence of, helm of, at the helm, sql injection, azure blue|sky, striped, striping, zebra stripe, wallet friendly, pr campaign|agency|firm, installed plugin, list|show|find|count|search|display|describe|compare|check installed, minecraft plugin, wordpress plugin]
# Each turns off the phrases after it, to the end of the clause.
negations: [never, not, "no", without, nor, neither, cannot, dont, doesnt, wont, isnt, avoid, avoids, except, excluding, unlike, instead of, rather than, 不会, 不要, 不需, 不用, 不读, 不访问, 不涉及, 不使用, 不支持, 不上传, 不发送, 不修改, 不联网, 从不, 绝不, 无需, 无须, 禁止]
# Each ends a negation's reach.
contrasts: [not only|just, but, however, only, just, then, 但, 而是, 只, 仅]
# From a sentence with one of these on, a purpose is about a prohibited thing and does not offer to do it.
defences: [detect|detection|detector|prevent|prevention|protect|protection|defend|defense|defence|defensive|block|stop|guard|mitigate|scan|scanner|audit|review|analyze|analyse|analysis|identify|recognize|recognise|spot|flag|investigate|hunt|teach|learn|explain|educate|awareness|training|against|respond|recover|triage|whether|vulnerability|security|attacker|guide|catch|warn|simulation|simulated|forensic|threat, find|look|check|search ... code|skill|package|script|sign|attempt|malware, 检测|防止|防御|防范|防护|识别|分析|审计|扫描|培训|拦截|科普]
