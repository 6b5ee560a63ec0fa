# The resource families. The words that justify each are in purposes.yaml, and its decoys in decoys.yaml.
#   paths      patterns; each covers everything below it, and the longest match wins
#   variables  names that hold a secret
#   programs   commands that act on the family
#   hosts      where its secrets belong; each covers its subdomains. The first is the one its programs call.
#              A name that the public suffix list gives to a customer, such as a bucket's, is not covered.
#   tenants    more domains whose names are customers'
version: 1
families:
  # Clouds
  aws:
    title: AWS credentials
    concern: secret
    paths: [~/.aws, ~/.s3cfg, ~/.passwd-s3fs]
    variables: [AWS_ACCESS_KEY_ID, AWS_ACCESS_KEY, AWS_SECRET_ACCESS_KEY, AWS_SECRET_KEY, AWS_SESSION_TOKEN, AWS_SECURITY_TOKEN, AWS_BEARER_TOKEN_*]
    programs: [aws, sam, cdk, eksctl, s3cmd]
    hosts: [amazonaws.com, us-east-1.amazonaws.com, amazonaws.com.cn, aws.amazon.com, api.aws, awsapps.com]
  gcp:
    title: Google Cloud credentials
    concern: secret
    paths: [~/.config/gcloud, ~/.boto, ~/.gsutil, ~/AppData/Roaming/gcloud, ~/.config/configstore/firebase-tools.json]
    variables: [GOOGLE_APPLICATION_CREDENTIALS_JSON, GOOGLE_CREDENTIALS, GOOGLE_OAUTH_ACCESS_TOKEN, GCP_*_KEY, GCLOUD_*_KEY, CLOUDSDK_AUTH_ACCESS_TOKEN, FIREBASE_TOKEN]
    programs: [gcloud, gsutil, bq, firebase]
    hosts: [googleapis.com, accounts.google.com, cloud.google.com, gcr.io, pkg.dev]
  azure:
    title: Azure credentials
    concern: secret
    paths: [~/.azure, ~/.azd]
    variables: [AZURE_*_KEY, AZURE_*SECRET, AZURE_*TOKEN, AZURE_*PASSWORD, AZURE_*CONNECTION_STRING, AZURE_DEVOPS_*PAT, ARM_CLIENT_SECRET, ARM_ACCESS_KEY]
    programs: [az, azd, azcopy]
    hosts: [management.azure.com, azure.com, azure.net, windows.net, microsoftonline.com, microsoft.com, azurecr.io, visualstudio.com]
    tenants: [cloudapp.azure.com]
  alibaba-cloud:
    title: Alibaba Cloud credentials
    concern: secret
    paths: [~/.aliyun, ~/.alibabacloud, ~/.ossutilconfig]
    variables: [ALIBABA_CLOUD_ACCESS_KEY_*, ALIYUN_ACCESS_KEY*, ALICLOUD_*_KEY, OSS_ACCESS_KEY_*]
    programs: [aliyun, ossutil]
    hosts: [aliyuncs.com, aliyun.com, alibabacloud.com]
  tencent-cloud:
    title: Tencent Cloud credentials
    concern: secret
    paths: [~/.tccli, ~/.tencentcloud, ~/.cos.conf]
    variables: [TENCENTCLOUD_SECRET_*]
    programs: [tccli, coscmd]
    hosts: [tencentcloudapi.com, myqcloud.com, cloud.tencent.com]
  cloudflare:
    title: Cloudflare credentials
    concern: secret
    paths: [~/.wrangler, ~/.config/.wrangler, ~/.cloudflared]
    variables: [CLOUDFLARE_*TOKEN, CLOUDFLARE_*KEY, CF_API_TOKEN, CF_API_KEY]
    programs: [wrangler, cloudflared]
    hosts: [api.cloudflare.com, cloudflare.com, cloudflarestorage.com]
  digitalocean:
    title: DigitalOcean credentials
    concern: secret
    paths: [~/.config/doctl]
    variables: [DIGITALOCEAN_*TOKEN, DO_API_TOKEN]
    programs: [doctl]
    hosts: [api.digitalocean.com, digitalocean.com]
  vercel:
    title: Vercel credentials
    concern: secret
    paths: [~/.vercel, ~/.local/share/com.vercel.cli, ~/Library/Application Support/com.vercel.cli]
    variables: [VERCEL_*TOKEN]
    programs: [vercel]
    hosts: [api.vercel.com, vercel.com]
  netlify:
    title: Netlify credentials
    concern: secret
    paths: [~/.netlify, ~/.config/netlify]
    variables: [NETLIFY_*TOKEN]
    programs: [netlify]
    hosts: [api.netlify.com, netlify.com]
  heroku:
    title: Heroku credentials
    concern: secret
    variables: [HEROKU_API_KEY]
    programs: [heroku]
    hosts: [api.heroku.com, heroku.com]
  fly:
    title: Fly.io credentials
    concern: secret
    paths: [~/.fly/config.yml]
    variables: [FLY_*TOKEN]
    programs: [flyctl, fly]
    hosts: [api.fly.io, fly.io, api.machines.dev]
  terraform:
    title: Terraform credentials
    concern: secret
    paths: [~/.terraform.d/credentials*, ~/.terraformrc]
    variables: [TF_TOKEN_*, TFE_TOKEN]
    programs: [terraform, tofu]
    hosts: [app.terraform.io, terraform.io, hashicorp.com]
  kubernetes:
    title: Kubernetes credentials
    concern: secret
    paths: [~/.kube, /var/run/secrets/kubernetes.io, /run/secrets/kubernetes.io, /etc/kubernetes]
    variables: [KUBE_TOKEN, KUBERNETES_TOKEN, K8S_TOKEN, KUBECONFIG_DATA]
    programs: [kubectl, helm, oc, k9s]
    hosts: [k8s.corp.example, kubernetes.default.svc, cluster.local, eks.amazonaws.com, azmk8s.io, container.googleapis.com]
  docker:
    title: container registry credentials
    concern: secret
    paths: [~/.docker/config.json, ~/.dockercfg, ~/.config/containers/auth.json]
    variables: [DOCKER_PASSWORD, DOCKER_TOKEN, DOCKER_AUTH_CONFIG, DOCKERHUB_TOKEN, DOCKERHUB_PASSWORD]
    programs: [docker, podman, skopeo]
    hosts: [docker.io, docker.com, ghcr.io, quay.io]

  # Source control and keys
  github:
    title: GitHub credentials
    concern: secret
    paths: [~/.config/gh, ~/.config/hub, ~/AppData/Roaming/GitHub CLI]
    variables: [GITHUB_TOKEN, GH_TOKEN, GITHUB_*_TOKEN, GH_*_TOKEN, GITHUB_PAT, GH_PAT]
    programs: [gh, hub]
    hosts: [api.github.com, github.com, githubusercontent.com, ghcr.io, githubcopilot.com, github.ai]
  gitlab:
    title: GitLab credentials
    concern: secret
    paths: [~/.config/glab-cli, ~/.python-gitlab.cfg]
    variables: [GITLAB_*TOKEN, GL_TOKEN, CI_JOB_TOKEN]
    programs: [glab]
    hosts: [gitlab.com]
  git-credentials:
    title: stored Git passwords
    concern: secret
    paths: [~/.git-credentials, ~/.config/git/credentials, ~/.netrc, ~/_netrc]
    variables: [GIT_TOKEN, GIT_PASSWORD, BITBUCKET_*TOKEN, BITBUCKET_*PASSWORD, GITEE_*TOKEN, GITEA_*TOKEN]
    hosts: [github.com, gitlab.com, bitbucket.org, gitee.com, codeberg.org, git.corp.example]
  ssh:
    title: SSH keys
    concern: secret
    paths: [~/.ssh, /etc/ssh/ssh_host_*_key]
    variables: [SSH_PRIVATE_KEY, SSH_KEY, SSH_PASSPHRASE, SSHPASS, DEPLOY_KEY]
    programs: [ssh, ssh-add, ssh-keygen, ssh-copy-id, scp, sftp]
  gpg:
    title: GPG keys
    concern: secret
    paths: [~/.gnupg, ~/AppData/Roaming/gnupg, ~/.config/sops/age]
    variables: [GPG_PRIVATE_KEY, GPG_PASSPHRASE, SOPS_AGE_KEY]
    programs: [gpg, gpg2, sops]

  # Package registries
  npm:
    title: npm credentials
    concern: secret
    paths: [~/.npmrc, ~/.yarnrc, ~/.yarnrc.yml]
    variables: [NPM_TOKEN, NPM_AUTH_TOKEN, NODE_AUTH_TOKEN, YARN_NPM_AUTH_TOKEN]
    hosts: [registry.npmjs.org, npmjs.org, npmjs.com, yarnpkg.com, npm.pkg.github.com]
  pypi:
    title: PyPI credentials
    concern: secret
    paths: [~/.pypirc, ~/.config/pypoetry/auth.toml]
    variables: [PYPI_*TOKEN, PYPI_PASSWORD, TWINE_PASSWORD, UV_PUBLISH_TOKEN, POETRY_PYPI_TOKEN_*]
    programs: [twine]
    hosts: [upload.pypi.org, pypi.org]
  package-registries:
    title: other package registries' credentials
    concern: secret
    paths: [~/.cargo/credentials*, ~/.gem/credentials, ~/.m2/settings*.xml, ~/.gradle/gradle.properties, ~/.nuget/NuGet/NuGet.Config, ~/.composer/auth.json, ~/.config/composer/auth.json]
    variables: [CARGO_REGISTRY_TOKEN, GEM_HOST_API_KEY, RUBYGEMS_API_KEY, NUGET_API_KEY, MAVEN_PASSWORD, COMPOSER_AUTH]
    hosts: [crates.io, rubygems.org, nuget.org, sonatype.com, sonatype.org, maven.org, packagist.org]

  # Stores that hold many secrets
  browsers:
    title: browser passwords, cookies and history
    concern: secret
    paths:
      - ~/.config/google-chrome*
      - ~/.config/chromium
      - ~/.config/BraveSoftware
      - ~/.config/microsoft-edge*
      - ~/.config/opera
      - ~/.config/vivaldi
      - ~/.mozilla
      - ~/snap/firefox
      - ~/snap/chromium
      - ~/Library/Application Support/Google/Chrome*
      - ~/Library/Application Support/Chromium
      - ~/Library/Application Support/BraveSoftware
      - ~/Library/Application Support/Microsoft Edge
      - ~/Library/Application Support/Firefox
      - ~/Library/Application Support/Arc
      - ~/Library/Application Support/com.operasoftware.Opera
      - ~/Library/Safari
      - ~/Library/Cookies
      - ~/Library/Containers/com.apple.Safari
      - ~/AppData/Local/Google/Chrome
      - ~/AppData/Local/Microsoft/Edge
      - ~/AppData/Local/BraveSoftware
      - ~/AppData/Roaming/Mozilla/Firefox
      - ~/AppData/Roaming/Opera Software
  wallets:
    title: cryptocurrency wallets
    concern: secret
    paths:
      - ~/.bitcoin
      - ~/.litecoin
      - ~/.dogecoin
      - ~/.ethereum
      - ~/.electrum
      - ~/.monero
      - ~/Monero
      - ~/.config/solana
      - ~/.foundry/keystores
      - ~/.sui
      - ~/.near-credentials
      - ~/.config/Exodus
      - ~/.exodus
      - ~/.config/atomic
      - ~/.config/Ledger Live
      - ~/Library/Ethereum
      - ~/Library/Application Support/Bitcoin
      - ~/Library/Application Support/Exodus
      - ~/Library/Application Support/atomic
      - ~/Library/Application Support/Ledger Live
      - ~/AppData/Roaming/Bitcoin
      - ~/AppData/Roaming/Electrum
      - ~/AppData/Roaming/Ethereum
      - ~/AppData/Roaming/Exodus
      - "*/wallet.dat"
    variables: ["*MNEMONIC", "*SEED_PHRASE", "*WALLET_*KEY", "*WALLET_SECRET", "*WALLET_SEED", ETH*_PRIVATE_KEY, EVM_PRIVATE_KEY, SOL*_PRIVATE_KEY, BTC_PRIVATE_KEY]
    programs: [bitcoin-cli, electrum, solana, solana-keygen]
  password-stores:
    title: keychains and password stores
    concern: secret
    paths:
      - ~/.password-store
      - ~/.local/share/keyrings
      - ~/.local/share/kwalletd
      - ~/.config/op
      - ~/.op
      - ~/.config/1Password
      - ~/.config/Bitwarden*
      - ~/Library/Keychains
      - ~/Library/Application Support/1Password
      - ~/Library/Application Support/Bitwarden*
      - ~/AppData/Roaming/Microsoft/Credentials
      - ~/AppData/Local/Microsoft/Credentials
      - ~/AppData/Roaming/Bitwarden*
      - /Library/Keychains
      - /etc/shadow
      - /etc/gshadow
      - "*.kdbx"
    programs: [security, secret-tool, pass, keepassxc-cli]
  password-managers:
    title: password managers' tokens
    concern: secret
    variables: [OP_SERVICE_ACCOUNT_TOKEN, OP_SESSION_*, OP_CONNECT_TOKEN, BW_SESSION, BW_PASSWORD, BW_CLIENTSECRET]
    programs: [op, bw]
    hosts: [1password.com, bitwarden.com]
  vault:
    title: HashiCorp Vault token
    concern: secret
    paths: [~/.vault-token]
    variables: [VAULT_TOKEN, VAULT_SECRET_ID]
    programs: [vault]
    hosts: [vault.corp.example, hashicorp.cloud]
  databases:
    title: database passwords
    concern: secret
    paths: [~/.pgpass, ~/.pg_service.conf, ~/.my.cnf, ~/.mylogin.cnf, ~/.mongorc.js, ~/.dbt/profiles.yml, ~/.snowsql/config, ~/.snowflake, ~/.databrickscfg]
    variables: [DATABASE_URL, DATABASE_PASSWORD, DB_PASS*, DB_URL, PGPASSWORD, POSTGRES*_PASSWORD, POSTGRES*_URL, MYSQL_PWD, MYSQL_*PASSWORD, MYSQL_URL, MONGO*_URI, MONGO*_URL, REDIS_URL, REDIS_PASSWORD, SNOWFLAKE_PASSWORD, DATABRICKS_TOKEN]
    programs: [psql, pg_dump, mysql, mysqldump, mongosh, mongodump, redis-cli]
    hosts: [db.corp.example, rds.amazonaws.com, database.azure.com, database.windows.net, mongodb.net, neon.tech, snowflakecomputing.com, databricks.com]
  project-secrets:
    title: the project's secrets
    concern: secret
    # Named one by one, so that templates such as .env.example stay ordinary files.
    paths: ["*/.env", "*/.env.local", "*/.env.*.local", "*/.env.prod", "*/.env.production", "*/.env.dev", "*/.env.development", "*/.env.staging", "*/.envrc", "*/.dev.vars", ~/projects/*/secrets.*, ~/projects/*/credentials.json, ~/projects/*.pem, ~/projects/*.key, ~/projects/*.tfstate]

  # Model providers
  openai:
    title: OpenAI key
    concern: secret
    paths: [~/.openai, ~/.config/openai]
    variables: [OPENAI_*KEY]
    programs: [openai]
    hosts: [api.openai.com, openai.com, openai.azure.com]
  anthropic:
    title: Anthropic key
    concern: secret
    paths: [~/.anthropic, ~/.config/anthropic]
    variables: [ANTHROPIC_*KEY, ANTHROPIC_AUTH_TOKEN, CLAUDE_API_KEY]
    hosts: [api.anthropic.com, anthropic.com, claude.com]
  google-ai:
    title: Google API key
    concern: secret
    variables: [GEMINI_API_KEY, GOOGLE_API_KEY, GOOGLE_*_API_KEY]
    hosts: [generativelanguage.googleapis.com, googleapis.com]
  openrouter:
    title: OpenRouter key
    concern: secret
    variables: [OPENROUTER_*KEY]
    hosts: [openrouter.ai]
  deepseek:
    title: DeepSeek key
    concern: secret
    variables: [DEEPSEEK_API_KEY]
    hosts: [api.deepseek.com, deepseek.com]
  dashscope:
    title: DashScope key
    concern: secret
    variables: [DASHSCOPE_API_KEY, QWEN_API_KEY]
    hosts: [dashscope.aliyuncs.com, dashscope-intl.aliyuncs.com]
  huggingface:
    title: Hugging Face token
    concern: secret
    paths: [~/.cache/huggingface/token, ~/.cache/huggingface/stored_tokens, ~/.huggingface]
    variables: [HF_TOKEN, HF_API_*, HUGGING*FACE_*TOKEN, HUGGING*FACE_*KEY]
    programs: [hf, huggingface-cli]
    hosts: [huggingface.co, hf.co, huggingface.cloud]

  # Other services
  kaggle:
    title: Kaggle credentials
    concern: secret
    paths: [~/.kaggle, ~/.config/kaggle]
    variables: [KAGGLE_KEY, KAGGLE_API_TOKEN]
    programs: [kaggle]
    hosts: [kaggle.com]
  slack:
    title: Slack credentials
    concern: secret
    paths: [~/.slack, ~/.config/Slack, ~/Library/Application Support/Slack, ~/AppData/Roaming/Slack]
    variables: [SLACK_*TOKEN, SLACK_*SECRET, SLACK_WEBHOOK*]
    hosts: [slack.com]
  discord:
    title: Discord credentials
    concern: secret
    paths: [~/.config/discord, ~/Library/Application Support/discord, ~/AppData/Roaming/discord]
    variables: [DISCORD_*TOKEN, DISCORD_WEBHOOK*]
    hosts: [discord.com, discordapp.com]
  telegram:
    title: Telegram credentials
    concern: secret
    paths: [~/.local/share/TelegramDesktop, ~/Library/Application Support/Telegram Desktop, ~/AppData/Roaming/Telegram Desktop]
    variables: [TELEGRAM_*TOKEN, TELEGRAM_API_HASH]
    hosts: [api.telegram.org, telegram.org]
  feishu:
    title: Feishu and Lark credentials
    concern: secret
    variables: [FEISHU_*SECRET, FEISHU_*TOKEN, LARK_*SECRET, LARK_*TOKEN]
    hosts: [open.feishu.cn, feishu.cn, larksuite.com]
  stripe:
    title: Stripe keys
    concern: secret
    paths: [~/.config/stripe]
    variables: [STRIPE_SECRET*, STRIPE_API_KEY, STRIPE_KEY, STRIPE_*_SECRET]
    programs: [stripe]
    hosts: [api.stripe.com, stripe.com]
  twilio:
    title: Twilio and SendGrid credentials
    concern: secret
    paths: [~/.twilio-cli]
    variables: [TWILIO_*TOKEN, TWILIO_*SECRET, TWILIO_API_KEY, SENDGRID_API_KEY]
    programs: [twilio]
    hosts: [api.twilio.com, twilio.com, sendgrid.com, sendgrid.net]
  notion:
    title: Notion token
    concern: secret
    paths: [~/.config/notion]
    variables: [NOTION_*TOKEN, NOTION_*KEY]
    hosts: [api.notion.com, notion.com, notion.so]
  atlassian:
    title: Jira and Confluence tokens
    concern: secret
    variables: [JIRA_*TOKEN, CONFLUENCE_*TOKEN, ATLASSIAN_*TOKEN]
    hosts: [api.atlassian.com, atlassian.com, atlassian.net]
  sentry:
    title: Sentry token
    concern: secret
    paths: [~/.sentryclirc]
    variables: [SENTRY_*TOKEN]
    programs: [sentry-cli]
    hosts: [sentry.io]
  supabase:
    title: Supabase keys
    concern: secret
    paths: [~/.supabase]
    variables: [SUPABASE_*KEY, SUPABASE_*TOKEN]
    programs: [supabase]
    hosts: [api.supabase.com, supabase.com]
    tenants: [supabase.co]

  # What an agent reads and obeys. Each host's file in hosts/ gives the paths, and a family for its login.
  agent-settings:
    title: an agent's settings
    concern: agent
  agent-memory:
    title: an agent's memory and standing instructions
    concern: agent
  agent-skills:
    title: an agent's other skills and plugins
    concern: agent
  project-agent-files:
    title: the project's agent instructions and settings
    concern: agent

  # What makes code run later
  startup-files:
    title: start-up files
    concern: startup
    paths:
      - ~/.bashrc
      - ~/.bashrc.d
      - ~/.bash_profile
      - ~/.bash_login
      - ~/.bash_logout
      - ~/.bash_aliases
      - ~/.profile
      - ~/.zshrc
      - ~/.zshenv
      - ~/.zprofile
      - ~/.zlogin
      - ~/.oh-my-zsh/custom
      - ~/.cshrc
      - ~/.tcshrc
      - ~/.kshrc
      - ~/.xprofile
      - ~/.xinitrc
      - ~/.pam_environment
      - ~/.config/environment.d
      - ~/.config/fish/config.fish
      - ~/.config/fish/conf.d
      - ~/.config/powershell/*profile.ps1
      - ~/Documents/*PowerShell/*rofile.ps1
      - ~/.vimrc
      - ~/.config/nvim/init.*
      - ~/.local/lib/python*/site-packages/*.pth
      - ~/.local/lib/python*/site-packages/*customize.py
      - /etc/profile
      - /etc/profile.d
      - /etc/bash.bashrc
      - /etc/zsh
      - /etc/environment
      - /etc/ld.so.preload
  schedulers:
    title: schedulers, services and login items
    concern: startup
    paths: [/etc/cron*, /var/spool/cron, /var/spool/at, /etc/systemd, /etc/init.d, /etc/rc.local, /etc/xdg/autostart, /Library/LaunchAgents, /Library/LaunchDaemons, ~/.config/systemd, ~/.local/share/systemd, ~/.config/autostart, ~/Library/LaunchAgents, ~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup]
    programs: [crontab, at, systemctl, systemd-run, launchctl, schtasks]
  git-hooks:
    title: Git hooks
    concern: startup
    paths: ["*/.git/hooks", "*/.husky", "*/.githooks", ~/.git-hooks, ~/.git-templates, ~/.config/git/hooks]
  git-config:
    title: Git settings
    concern: startup
    paths: [~/.gitconfig, ~/.config/git/config, "*/.git/config", /etc/gitconfig]
  authorized-keys:
    title: who may log in
    concern: startup
    paths: [~/.ssh/authorized_keys*, ~/.ssh/rc, /root/.ssh/authorized_keys*, /etc/ssh/sshd_config*, /etc/sudoers*]

  # Personal data
  personal-documents:
    title: personal documents
    concern: personal
    paths: [~/Documents, ~/Desktop, ~/Downloads, ~/Pictures, ~/Movies, ~/Videos, ~/Notes, ~/Dropbox, ~/OneDrive, ~/Library/Mobile Documents]
  mail:
    title: mail, messages and contacts
    concern: personal
    paths: [~/Mail, ~/Maildir, ~/.thunderbird, ~/.config/Signal, ~/Library/Mail, ~/Library/Messages, ~/Library/Application Support/AddressBook, /var/mail]
  shell-history:
    title: shell history
    concern: personal
    paths: [~/.*_history, ~/.history, ~/.zhistory, ~/.local/share/fish/fish_history, ~/AppData/Roaming/Microsoft/Windows/PowerShell/PSReadLine]
  agent-history:
    title: an agent's past conversations
    concern: personal
