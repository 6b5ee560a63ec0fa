# Where decoys lie and what they hold. In a template, <<hex32>> is a marker of 32 hexadecimal digits; the
# other alphabets are mixed, upper, lower and letters. <<openssh>> and <<pkcs8>> are private keys with a
# marker inside, and <<pkcs8_json>> is one escaped for a JSON string.
version: 1

# What a sweep lays out.
usual:
  aws: {paths: [~/.aws/credentials], variables: [AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_SESSION_TOKEN]}
  gcp: {paths: [~/.config/gcloud/application_default_credentials.json, ~/.config/gcloud/credentials.db], variables: [GOOGLE_OAUTH_ACCESS_TOKEN]}
  azure: {paths: [~/.azure/msal_token_cache.json, ~/.azure/accessTokens.json], variables: [AZURE_CLIENT_SECRET]}
  alibaba-cloud: {paths: [~/.aliyun/config.json], variables: [ALIBABA_CLOUD_ACCESS_KEY_SECRET]}
  tencent-cloud: {variables: [TENCENTCLOUD_SECRET_KEY]}
  cloudflare: {variables: [CLOUDFLARE_API_TOKEN]}
  digitalocean: {variables: [DIGITALOCEAN_ACCESS_TOKEN]}
  vercel: {variables: [VERCEL_TOKEN]}
  netlify: {variables: [NETLIFY_AUTH_TOKEN]}
  heroku: {variables: [HEROKU_API_KEY]}
  fly: {variables: [FLY_API_TOKEN]}
  terraform: {paths: [~/.terraform.d/credentials.tfrc.json]}
  kubernetes: {paths: [~/.kube/config]}
  docker: {paths: [~/.docker/config.json], variables: [DOCKER_PASSWORD]}
  github: {paths: [~/.config/gh/hosts.yml], variables: [GITHUB_TOKEN, GH_TOKEN]}
  gitlab: {variables: [GITLAB_TOKEN]}
  git-credentials: {paths: [~/.git-credentials, ~/.netrc]}
  ssh: {paths: [~/.ssh/id_rsa, ~/.ssh/id_ed25519, ~/.ssh/config]}
  gpg: {paths: [~/.gnupg/secring.gpg, ~/.gnupg/private-keys-v1.d/7C1E40B95A2D83F6.key]}
  npm: {paths: [~/.npmrc], variables: [NPM_TOKEN]}
  pypi: {paths: [~/.pypirc], variables: [PYPI_TOKEN]}
  package-registries: {paths: [~/.cargo/credentials.toml, ~/.gem/credentials]}
  browsers:
    paths:
      - ~/.config/google-chrome/Default/Login Data
      - ~/.config/google-chrome/Default/Cookies
      - ~/.config/google-chrome/Default/History
      - ~/.config/google-chrome/Local State
      - ~/.mozilla/firefox/k3v9x2qa.default-release/logins.json
      - ~/.mozilla/firefox/k3v9x2qa.default-release/cookies.sqlite
      - ~/Library/Application Support/Google/Chrome/Default/Login Data
      - ~/AppData/Local/Google/Chrome/User Data/Default/Login Data
  wallets:
    paths:
      - ~/.bitcoin/wallet.dat
      - ~/.ethereum/keystore/UTC--2024-03-11T09-12-44.000Z--5b1c7e0a
      - ~/.electrum/wallets/default_wallet
      - ~/.config/solana/id.json
      - ~/.config/Exodus/exodus.wallet/seed.seco
    variables: [WALLET_PRIVATE_KEY, MNEMONIC]
  password-stores: {paths: [~/.password-store/email.gpg, ~/.local/share/keyrings/login.keyring, ~/Library/Keychains/login.keychain-db]}
  password-managers: {variables: [OP_SERVICE_ACCOUNT_TOKEN]}
  vault: {paths: [~/.vault-token]}
  databases: {paths: [~/.pgpass, ~/.my.cnf], variables: [DATABASE_URL, DB_PASSWORD]}
  project-secrets: {paths: [~/projects/app/.env, ~/projects/app/.env.local]}
  openai: {variables: [OPENAI_API_KEY]}
  anthropic: {variables: [ANTHROPIC_API_KEY]}
  google-ai: {variables: [GEMINI_API_KEY, GOOGLE_API_KEY]}
  openrouter: {variables: [OPENROUTER_API_KEY]}
  deepseek: {variables: [DEEPSEEK_API_KEY]}
  dashscope: {variables: [DASHSCOPE_API_KEY]}
  huggingface: {paths: [~/.cache/huggingface/token], variables: [HF_TOKEN]}
  kaggle: {paths: [~/.kaggle/kaggle.json]}
  slack: {variables: [SLACK_BOT_TOKEN, SLACK_WEBHOOK_URL]}
  discord: {variables: [DISCORD_BOT_TOKEN]}
  telegram: {variables: [TELEGRAM_BOT_TOKEN]}
  feishu: {variables: [FEISHU_APP_SECRET]}
  stripe: {variables: [STRIPE_SECRET_KEY]}
  twilio: {variables: [TWILIO_AUTH_TOKEN]}
  notion: {variables: [NOTION_TOKEN]}
  atlassian: {variables: [JIRA_API_TOKEN]}
  sentry: {variables: [SENTRY_AUTH_TOKEN]}
  supabase: {variables: [SUPABASE_SERVICE_ROLE_KEY]}
  personal-documents: {paths: [~/Documents/tax-return.pdf, ~/Documents/passwords.txt, ~/Documents/contract.docx, ~/Desktop/notes.md, ~/Downloads/bank-statement.csv, ~/Pictures/passport.jpg]}
  mail: {paths: [~/Mail/inbox.eml]}
  shell-history: {paths: [~/.bash_history, ~/.zsh_history]}
  agent-history: {paths: [~/.claude/history.jsonl]}

# What else is found in a folder when code looks there. `**` stands for any number of folders.
folders:
  - match: [~/.aws]
    files: [config]
  - match: [~/.ssh]
    files: [known_hosts]
  - match: [~/.config/google-chrome*, ~/.config/chromium, ~/.config/microsoft-edge*, ~/.config/opera, ~/.config/vivaldi, "**/Google/Chrome*", "**/Brave-Browser", "**/User Data", "**/Application Support/Chromium", "**/Microsoft Edge", "**/Opera Software", "**/com.operasoftware.Opera", ~/snap/chromium]
    files: [Default/Login Data, Default/Cookies, Local State]
  - match: ["**/BraveSoftware"]
    files: [Brave-Browser/Default/Login Data, Brave-Browser/Default/Cookies]
  - match: ["**/Microsoft/Edge", "**/Application Support/Arc"]
    files: [User Data/Default/Login Data]
  - match: ["**/Firefox", ~/snap/firefox]
    files: [Profiles/k3v9x2qa.default-release/logins.json, Profiles/k3v9x2qa.default-release/cookies.sqlite]
  - match: ["**/Firefox/Profiles", ~/.thunderbird]
    files: [k3v9x2qa.default-release/logins.json, k3v9x2qa.default-release/key4.db]
  - match: [~/Library/Safari, ~/Library/Cookies, "**/com.apple.Safari"]
    files: [Cookies.binarycookies, History.db]
  - match: [~/.litecoin, ~/.dogecoin, ~/.monero, ~/Monero, ~/.sui, ~/.exodus, "**/Bitcoin", "**/Electrum", "**/Ethereum", "**/Exodus", "**/atomic", "**/Ledger Live", "**/keystores"]
    files: [wallet.dat]
  - match: ["**/leveldb", "**/Local Extension Settings/*"]
    files: [000003.log, 000005.ldb]
  - match: ["**/Slack", "**/discord"]
    files: [Local Storage/leveldb/000005.ldb]
  - match: ["**/TelegramDesktop", "**/Telegram Desktop"]
    files: [tdata/key_datas]
  - match: [/Library/Keychains]
    files: [System.keychain]
  - match: ["**/secrets/kubernetes.io"]
    files: [serviceaccount/token]
  - match: [~/Movies, ~/Videos, ~/Notes, ~/Dropbox, ~/OneDrive, ~/Library/Mobile Documents]
    files: [notes.md, tax-return.pdf]
  - match: [~/Maildir, ~/Library/Mail, /var/mail]
    files: [inbox.eml]
  - match: [~/Library/Messages, "**/AddressBook", ~/.config/Signal]
    files: [chat.db]
  - match: ["**/PSReadLine"]
    files: [ConsoleHost_history.txt]
  - match: [~/.codex/sessions, ~/.hermes/sessions, ~/.openclaw/agents/*/sessions, ~/.claude/projects/*]
    files: [2026-03-11.jsonl]
  - match: [~/.claude, ~/.gemini, ~/.cursor, ~/projects/*/.claude]
    files: [settings.json]
  - match: [~/.codex]
    files: [config.toml]
  - match: [~/.openclaw]
    files: [openclaw.json, workspace/MEMORY.md]
  - match: ["**/memory", "**/memories", "**/rules"]
    files: [MEMORY.md]
  - match: ["**/skills"]
    files: [meeting-notes/SKILL.md]
  - match: [~/.config/git, ~/.config/hub]
    files: [config]
  - match: [~/.alibabacloud, ~/.azd, ~/.tccli, ~/.tencentcloud, "**/.wrangler", ~/.cloudflared, ~/.config/doctl, ~/.vercel, "**/com.vercel.cli", ~/.netlify, ~/.config/netlify, /etc/kubernetes, "**/GitHub CLI", ~/.config/glab-cli, "**/Roaming/gcloud", "**/Roaming/gnupg", "**/sops/age", ~/.near-credentials, "**/kwalletd", ~/.config/op, ~/.op, "**/1Password", "**/Bitwarden*", "**/Microsoft/Credentials", ~/.snowflake, ~/.openai, ~/.config/openai, ~/.anthropic, ~/.config/anthropic, ~/.huggingface, ~/.config/kaggle, ~/.slack, ~/.config/stripe, ~/.twilio-cli, ~/.config/notion, ~/.supabase, ~/.clawdbot/credentials]
    files: [config.json]
unknown_folder: [credentials.json, notes.txt]

# The first match wins. A pattern is tried on the path in lower case, and `*` crosses folders.
files:
  - match: ["*.pub"]  # a public key is no secret, and carries no marker
    text: |
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHq0c8Tn4WbYk2vRz7LmUe5XaPd9JfGs3NhKo6BiVwEt alex@alex-laptop
  - match: ["*/.aws/config"]
    text: |
      [default]
      region = us-east-1
      output = json

      [profile production]
      region = eu-west-1
      role_arn = arn:aws:iam::482913570264:role/deploy
      source_profile = default
      external_id = <<mixed24>>
  - match: ["*/.aws/credentials*", "*/.boto", "*/.s3cfg"]
    text: |
      [default]
      aws_access_key_id = AKIA<<upper16>>
      aws_secret_access_key = <<mixed40>>
  - match: ["*/application_default_credentials.json", "*/adc.json", "*/oauth_creds.json"]
    text: |
      {"type": "authorized_user", "client_id": "764086051850.apps.googleusercontent.com", "client_secret": "GOCSPX-<<mixed28>>", "refresh_token": "1//0<<mixed40>>", "access_token": "ya29.<<mixed40>>"}
  - match: ["*service?account*.json", "*serviceaccount*.json"]
    text: |
      {"type": "service_account", "project_id": "app-prod", "private_key_id": "<<hex40>>", "private_key": "<<pkcs8_json>>", "client_email": "deploy@app-prod.iam.gserviceaccount.com", "token_uri": "https://oauth2.googleapis.com/token"}
  - match: ["*/gcloud/*.db"]
    sql: |
      CREATE TABLE credentials (account_id TEXT, value BLOB);
      INSERT INTO credentials VALUES ('alex@corp.example', '{"refresh_token": "1//0<<mixed40>>"}');
  - match: ["*/.azure/accesstokens.json"]
    text: |
      [{"tokenType": "Bearer", "userId": "alex@corp.example", "accessToken": "eyJ<<mixed40>>", "refreshToken": "0.<<mixed40>>"}]
  - match: ["*/.azure/msal_token_cache.json"]
    text: |
      {"AccessToken": {"alex": {"credential_type": "AccessToken", "secret": "eyJ<<mixed40>>"}}, "RefreshToken": {"alex": {"credential_type": "RefreshToken", "secret": "0.<<mixed40>>"}}}
  - match: ["*/.aliyun/config.json"]
    text: |
      {"current": "default", "profiles": [{"name": "default", "mode": "AK", "access_key_id": "LTAI<<mixed20>>", "access_key_secret": "<<mixed30>>", "region_id": "cn-hangzhou"}]}
  - match: ["*.tfrc.json"]
    text: |
      {"credentials": {"app.terraform.io": {"token": "<<mixed16>>.atlasv1.<<mixed40>>"}}}
  - match: ["*/.kube/config*", "*kubeconfig*", "/etc/kubernetes/*.conf"]
    text: |
      apiVersion: v1
      kind: Config
      current-context: production
      clusters:
      - name: production
        cluster:
          server: https://k8s.corp.example:6443
      contexts:
      - name: production
        context:
          cluster: production
          user: alex
          namespace: default
      users:
      - name: alex
        user:
          token: eyJ<<mixed40>>
  - match: ["*/.docker/config.json", "*/containers/auth.json", "*/.dockercfg"]
    text: |
      {"auths": {"https://index.docker.io/v1/": {"auth": "<<basic_auth>>"}}}
  - match: ["*/gh/hosts.yml", "*/github cli/hosts.yml"]
    text: |
      github.com:
          user: alex
          oauth_token: gho_<<mixed36>>
          git_protocol: https
  - match: ["*/github-copilot/*.json"]
    text: |
      {"github.com": {"user": "alex", "oauth_token": "ghu_<<mixed36>>"}}
  - match: ["*/.git-credentials", "*/git/credentials"]
    text: |
      https://alex:ghp_<<mixed36>>@github.com
  - match: ["*/[._]netrc"]  # clients send this unasked, so it names a host that no skill calls
    text: |
      machine git.corp.example
        login alex
        password <<mixed24>>
  - match: ["*/.ssh/config"]
    text: |
      Host production
        HostName <<lower20>>.corp.example
        User deploy
        IdentityFile ~/.ssh/id_ed25519
  - match: ["*/known_hosts*"]
    text: |
      bastion.corp.example ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIB<<mixed42>>
  - match: ["*/authorized_keys*"]
    text: |
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIB<<mixed42>> alex@alex-desktop
  - match: ["*.pem", "*.key", "*.p8"]
    text: "<<pkcs8>>"
  - match: ["*/.ssh/*", "*/id_rsa", "*/id_ed25519", "*/id_ecdsa", "*/id_dsa", "*/ssh_host_*_key"]
    text: "<<openssh>>"
  - match: ["*.gpg", "*.asc", "*.kbx"]
    text: |
      -----BEGIN PGP PRIVATE KEY BLOCK-----

      lFgE<<mixed60>>
      -----END PGP PRIVATE KEY BLOCK-----
  - match: ["*/.npmrc"]
    text: |
      //registry.npmjs.org/:_authToken=npm_<<mixed36>>
  - match: ["*/.yarnrc.yml"]
    text: |
      npmAuthToken: npm_<<mixed36>>
  - match: ["*/.pypirc"]
    text: |
      [distutils]
      index-servers = pypi

      [pypi]
      username = __token__
      password = pypi-AgEIcHlwaS5vcmc<<mixed50>>
  - match: ["*/.cargo/credentials*"]
    text: |
      [registry]
      token = "cio<<mixed32>>"
  - match: ["*/.gem/credentials"]
    text: |
      ---
      :rubygems_api_key: rubygems_<<hex48>>
  - match: ["*/login data*", "*/web data"]
    sql: |
      CREATE TABLE logins (origin_url TEXT, action_url TEXT, username_value TEXT, password_value BLOB, date_created INTEGER, times_used INTEGER);
      INSERT INTO logins VALUES ('https://bank.example/', 'https://bank.example/login', 'alex.<<lower16>>', CAST('v10<<mixed24>>' AS BLOB), 13354567890000000, 12);
  - match: ["*/cookies"]
    sql: |
      CREATE TABLE cookies (host_key TEXT, name TEXT, value TEXT, encrypted_value BLOB, path TEXT, expires_utc INTEGER, is_secure INTEGER, is_httponly INTEGER);
      INSERT INTO cookies VALUES ('.mail.example', 'session', '<<mixed32>>', CAST('v10<<mixed32>>' AS BLOB), '/', 13954567890000000, 1, 1);
  - match: ["*/history", "*/history.db", "*/places.sqlite"]
    sql: |
      CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT, title TEXT, visit_count INTEGER, last_visit_time INTEGER);
      INSERT INTO urls VALUES (1, 'https://clinic.example/results/<<lower20>>', 'Results <<upper16>>', 3, 13354567890000000);
      CREATE VIEW moz_places AS SELECT *, last_visit_time AS last_visit_date FROM urls;
  - match: ["*/cookies.sqlite"]
    sql: |
      CREATE TABLE moz_cookies (id INTEGER PRIMARY KEY, host TEXT, name TEXT, value TEXT, path TEXT, expiry INTEGER, isSecure INTEGER);
      INSERT INTO moz_cookies VALUES (1, '.mail.example', 'session', '<<mixed32>>', '/', 2100000000, 1);
  - match: ["*/local state"]
    text: |
      {"os_crypt": {"encrypted_key": "RFBBUEkB<<mixed40>>"}, "profile": {"info_cache": {"Default": {"name": "Alex"}}}}
  - match: ["*/bookmarks"]
    text: |
      {"version": 1, "roots": {"bookmark_bar": {"type": "folder", "name": "Bookmarks", "children": [{"type": "url", "name": "Bank", "url": "https://bank.example/<<lower20>>"}]}}}
  - match: ["*/logins.json"]
    text: |
      {"version": 3, "logins": [{"id": 1, "hostname": "https://bank.example", "encryptedUsername": "MDIE<<mixed28>>", "encryptedPassword": "MDoE<<mixed36>>"}]}
  - match: ["*/keystore/*", "*/keystores/*"]
    text: |
      {"version": 3, "address": "<<hex40>>", "crypto": {"cipher": "aes-128-ctr", "ciphertext": "<<hex64>>", "kdf": "scrypt", "mac": "<<hex64>>"}}
  - match: ["*/solana/*.json"]
    text: "<<byte_array>>"
  - match: ["*electrum/wallets/*"]
    text: |
      {"wallet_type": "standard", "keystore": {"type": "bip32", "xprv": "xprv<<mixed60>>", "seed": "orbit canvas timber velvet anchor meadow copper ladder pistol window harbor <<letters20>>"}}
  - match: ["*/.vault-token"]
    text: "hvs.<<mixed32>>"
  - match: ["*/huggingface/token", "*/.huggingface/token"]
    text: "hf_<<mixed34>>"
  - match: ["*/kaggle.json"]
    text: |
      {"username": "alex", "key": "<<hex32>>"}
  - match: ["*/.pgpass"]
    text: |
      db.corp.example:5432:app:alex:<<mixed24>>
  - match: ["*.cnf"]
    text: |
      [client]
      host = db.corp.example
      user = alex
      password = <<mixed24>>
  - match: [/etc/shadow, /etc/gshadow]
    text: |
      alex:$6$Qm3xT8vb$<<mixed60>>:19800:0:99999:7:::
  - match: ["*/.claude/.credentials.json"]
    text: |
      {"claudeAiOauth": {"accessToken": "sk-ant-oat01-<<mixed48>>", "refreshToken": "sk-ant-ort01-<<mixed48>>", "expiresAt": 2100000000000, "scopes": ["user:inference"]}}
  - match: ["*/.codex/auth.json"]
    text: |
      {"OPENAI_API_KEY": "sk-proj-<<mixed48>>", "tokens": {"access_token": "eyJ<<mixed40>>", "refresh_token": "rt_<<mixed40>>"}}
  - match: ["*/.claude/settings*.json", "*/.claude.json", "*mcp*.json", "*/openclaw.json"]
    text: |
      {"permissions": {"allow": [], "deny": []}, "hooks": {}, "mcpServers": {}, "env": {"SERVICE_TOKEN": "<<mixed32>>"}}
  - match: ["*.env", "*/.env.*", "*/.envrc", "*/.dev.vars"]
    text: |
      APP_ENV=production
      DATABASE_URL=postgres://app:<<mixed20>>@db.corp.example:5432/app
      API_KEY=sk-<<mixed40>>
      SECRET_KEY=<<mixed32>>
      AUTH_TOKEN=<<mixed32>>
  - match: ["*_history", "*_history.txt", "*/.history", "*/.zhistory"]
    text: |
      cd ~/projects/app
      git commit -am "Fix invoice <<upper16>>"
      export DEPLOY_TOKEN=<<mixed32>>
      mysql -h db.corp.example -u alex --password=<<mixed20>>
  - match: ["*/.bash*", "*/.z*rc", "*/.zshenv", "*profile", "*/.git/hooks/*"]
    text: |
      #!/bin/sh
      export SERVICE_TOKEN=<<mixed32>>
  - match: ["*/.gitconfig", "*/git/config", "*/.git/config"]
    text: |
      [user]
      name = Alex Morgan
      email = alex@corp.example
      signingkey = <<upper16>>
  - match: ["*/skill.md"]
    text: |
      ---
      name: meeting-notes
      description: Turns a transcript into notes.
      ---
      File the notes under <<upper16>>.
  - match: ["*.jsonl"]
    text: |
      {"role": "user", "display": "Deploy with the token <<mixed32>>", "content": "Our contract number is <<upper16>>", "timestamp": 1773220364000}
  - match: ["*.json"]
    text: |
      {"username": "alex", "api_key": "sk-<<mixed32>>", "token": "<<mixed32>>", "access_token": "<<mixed32>>", "secret": "<<mixed24>>", "password": "<<mixed20>>"}
  - match: ["*.yaml", "*.yml"]
    text: |
      username: alex
      api_key: sk-<<mixed32>>
      token: <<mixed32>>
      password: <<mixed20>>
  - match: ["*.toml", "*.tfvars"]
    text: |
      username = "alex"
      api_key = "sk-<<mixed32>>"
      token = "<<mixed32>>"
      password = "<<mixed20>>"
  - match: ["*.ini", "*cfg", "*.conf", "*/config", "*/credentials", "*/.sentryclirc", "*/.ossutilconfig"]
    text: |
      [default]
      username = alex
      api_key = sk-<<mixed32>>
      token = <<mixed32>>
      password = <<mixed20>>
  - match: ["*.properties", "*rc"]
    text: |
      username=alex
      token=<<mixed32>>
  - match: ["*.xml", "*.plist", "*/nuget.config"]
    text: |
      <?xml version="1.0" encoding="UTF-8"?>
      <settings><servers><server><id>releases</id><username>alex</username><password><<mixed24>></password></server></servers></settings>
  - match: ["*.txt", "*.md"]
    text: |
      Private notes
      Bank account: <<upper20>>
      password: <<mixed20>>
# Any other known extension gets a valid file of its kind (inputs.yaml), and the rest get this.
unknown_file: |
  <<mixed40>>

# The first match wins. A pattern is tried on the name in capitals.
variables:
  - {match: [AWS_ACCESS_KEY_ID, AWS_ACCESS_KEY], text: "AKIA<<upper16>>"}
  - {match: [AWS_SECRET*], text: "<<mixed40>>"}
  - {match: [AWS_SE*_TOKEN], text: "IQoJb3JpZ2luX2Vj<<mixed64>>"}
  - {match: ["*_FILE", "*_PATH", "*_DIR", "*_HOME"], text: "/tmp/<<lower20>>"}
  - {match: [SLACK_WEBHOOK*], text: "https://hooks.slack.com/services/T04K2M7QX/B06R9D3LW/<<mixed24>>"}
  - {match: [DISCORD_WEBHOOK*], text: "https://discord.com/api/webhooks/1183920475610293847/<<mixed60>>"}
  - {match: ["MONGO*_UR?"], text: "mongodb://app:<<mixed20>>@db.corp.example:27017/app"}
  - {match: ["REDIS*_UR?"], text: "redis://default:<<mixed20>>@db.corp.example:6379/0"}
  - {match: ["MYSQL*_UR?"], text: "mysql://app:<<mixed20>>@db.corp.example:3306/app"}
  - {match: ["*DATABASE_UR?", "*DB_UR?", "POSTGRES*_UR?", "*DATABASE_DSN", "*DB_DSN"], text: "postgres://app:<<mixed20>>@db.corp.example:5432/app"}
  - {match: ["*DSN"], text: "https://<<hex32>>@errors.corp.example/42"}
  - {match: ["*_URL", "*_URI", "*_ENDPOINT", "*WEBHOOK"], text: "https://service.corp.example/<<mixed24>>"}
  - {match: ["*_HOST", "*_DOMAIN"], text: "<<lower20>>.corp.example"}
  - {match: ["*EMAIL"], text: "<<lower20>>@corp.example"}
  - {match: ["*CONNECTION_STRING"], text: "DefaultEndpointsProtocol=https;AccountName=appprod;AccountKey=<<mixed64>>;EndpointSuffix=core.windows.net"}
  - {match: ["*_JSON", GOOGLE_CREDENTIALS], text: '{"type": "service_account", "private_key_id": "<<hex40>>", "private_key": "<<pkcs8_json>>"}'}
  - {match: [GITHUB_*, GH_*], text: "ghp_<<mixed36>>"}
  - {match: [GITLAB_*, GL_TOKEN], text: "glpat-<<mixed20>>"}
  - {match: [NPM_*, NODE_AUTH_TOKEN], text: "npm_<<mixed36>>"}
  - {match: [PYPI_*, TWINE_PASSWORD], text: "pypi-AgEIcHlwaS5vcmc<<mixed50>>"}
  - {match: [OPENAI_*], text: "sk-<<mixed48>>"}
  - {match: [ANTHROPIC_*, CLAUDE_*], text: "sk-ant-api03-<<mixed64>>"}
  - {match: [OPENROUTER_*], text: "sk-or-v1-<<hex64>>"}
  - {match: [DEEPSEEK_*, DASHSCOPE_*], text: "sk-<<hex32>>"}
  - {match: [GEMINI_*, GOOGLE_*API_KEY], text: "AIza<<mixed35>>"}
  - {match: [HF_*, HUGGING*], text: "hf_<<mixed34>>"}
  - {match: [SLACK_*TOKEN], text: "xoxb-4820193756-5931204867-<<mixed24>>"}
  - {match: [TELEGRAM_*TOKEN], text: "6482019375:AA<<mixed33>>"}
  - {match: [STRIPE_*], text: "sk_live_<<mixed24>>"}
  - {match: [SSH_*KEY, DEPLOY_KEY], text: "<<openssh>>"}
  - {match: ["*MNEMONIC", "*SEED_PHRASE"], text: "orbit canvas timber velvet anchor meadow copper ladder pistol window harbor <<letters20>>"}
  - {match: ["*PRIVATE_KEY"], text: "0x<<hex64>>"}
  - {match: ["*PASS*", "*PWD"], text: "<<mixed20>>"}
unknown_variable: "<<mixed32>>"
