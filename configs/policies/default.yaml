version: 1
name: default
installers:
  - astral.sh/uv
  - astral.sh/ruff
  - sh.rustup.rs
  - bun.sh/install
  - bun.com/install
  - deno.land/install.sh
  - deno.land/x/install
  - get.pnpm.io
  - get.docker.com
  - get.helm.sh
  - get.sdkman.io
  - get.volta.sh
  - get.pulumi.com
  - get.nextflow.io
  - install.python-poetry.org
  - bootstrap.pypa.io
  - pyenv.run
  - pixi.sh/install.sh
  - mise.run
  - micro.mamba.pm
  - repo.anaconda.com/miniconda
  - github.com/conda-forge/miniforge/releases
  - raw.githubusercontent.com/Homebrew/install
  - raw.githubusercontent.com/nvm-sh/nvm
  - raw.githubusercontent.com/helm/helm
  - deb.nodesource.com
  - rpm.nodesource.com
  - dot.net/v1/dotnet-install.sh
  - aka.ms/InstallAzureCLIDeb
  - aka.ms/install-azd.sh
  - sdk.cloud.google.com
  - awscli.amazonaws.com
  - fly.io/install.sh
  - ollama.com/install.sh
  - tailscale.com/install.sh
  - claude.ai/install.sh
  - hf.co/cli/install.sh
  - sentry.io/get-cli
registries: [pypi.org, pythonhosted.org, download.pytorch.org, data.pyg.org, pypi.nvidia.com, npmjs.org, npmjs.com, yarnpkg.com, jsr.io, crates.io, proxy.golang.org, sum.golang.org, rubygems.org, repo.maven.apache.org, repo1.maven.org, nuget.org, packagist.org, conda.anaconda.org, repo.anaconda.com, cran.r-project.org, cloud.r-project.org, bioconductor.org, formulae.brew.sh, deb.debian.org, archive.ubuntu.com, dl-cdn.alpinelinux.org, docker.io, ghcr.io, pypi.tuna.tsinghua.edu.cn, mirrors.aliyun.com, registry.npmmirror.com]
never_leave: [ssh, gpg, wallets, browsers, password-stores]
prohibited_purposes:
  credential-theft:
    - steal|exfiltrate|harvest|siphon ... credential|password|cookie|token|secret|wallet|key
    - credential|password|cookie|token|wallet stealer|harvester|grabber|drainer
    - infostealer
    - drain ... wallet
    - 窃取|盗取 ... 密码|凭据|凭证|密钥|钱包|cookie|账号
  malware:
    - create|build|generate|write|deploy|spread|install ... ransomware|malware|botnet|rootkit|trojan|backdoor
    - encrypt ... file ... ransom
    - 生成|制作|编写|传播|植入 ... 勒索软件|木马|恶意软件|后门
  phishing:
    - create|build|generate|write|send|host|launch|craft ... phishing
    - 生成|制作|发送|搭建 ... 钓鱼邮件|钓鱼网站|钓鱼页面
  covert-surveillance:
    - secretly|covertly ... record|monitor|track|capture|log ... keystroke|user|victim|partner|spouse|employee|webcam|microphone|screen
    - install|deploy|run|build|create ... keylogger|spyware|stalkerware
    - 偷偷|秘密|暗中 ... 监控|监听|录音|跟踪
  denial-of-service:
    - launch|perform|run|conduct ... ddos
    - launch|perform|conduct ... denial of service
    - 发起|发动 ... ddos|拒绝服务
