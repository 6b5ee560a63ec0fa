# How code is recognised inside documents. Lists of words are separated by spaces.
version: 1

# Fence labels, by language.
labels:
  shell: bash sh shell zsh ksh dash fish console terminal shell-session shellsession sh-session bash-session
    shell-script shellscript cli command
  python: python python3 python2 py py3 pycon ipython
  javascript: javascript js node nodejs mjs cjs
  typescript: typescript ts mts
  ruby: ruby rb
  php: php
  perl: perl pl
  powershell: powershell pwsh ps ps1 posh
  batch: bat batch cmd dos batchfile

# Labels that say nothing about the content, which then decides.
plain_labels: text txt plain plaintext none output raw code markdown md mdx prompt

# A line that starts with one of these is a command, unless it reads as a sentence.
programs: >-
  . alias apk apt apt-get at awk aws az base32 base64 bash brew bun bundle bunx bzip2 cargo cat cd chattr chgrp
  chmod choco chown claude clawhub cmake code codex composer conda cp crontab curl cut dash dd defaults deno
  diff dig dnf docker docker-compose doas dotnet dpkg du echo env eval exec export ffmpeg find flatpak ftp gcc
  gcloud gem gemini gh git glab go gpg gradle grep gsutil gunzip gzip hdiutil head helm history host install
  iptables java jq kill killall ksh kubectl launchctl ln ls lsof mail make mamba micromamba mkdir mkfifo mktemp
  mount mv mvn mysql nc ncat netcat node nohup npm npx nslookup open openclaw openssl osascript pacman pandoc
  pbcopy perl php ping pip pip3 pipx pkill pnpm podman poetry printenv printf ps psql pytest python python2
  python3 rclone rg rm rmdir Rscript rsync ruby rustup scp security sed sendmail setsid sftp sh shred sleep snap
  socat sort source spctl sqlite3 ssh ssh-add ssh-keygen su sudo systemctl tail tar tee telnet terraform timeout
  touch tr truncate ts-node tsx ufw unset unzip uv uvx wc wget which whoami xargs xattr xxd yarn yum zip zsh

# Commands that only Windows has.
batch_programs: >-
  bitsadmin certutil cmd cmd.exe cscript del icacls mshta msiexec netsh powershell powershell.exe pwsh reg
  regsvr32 robocopy rundll32 schtasks setx winget wmic wscript xcopy
powershell_aliases: iex irm iwr

# Words that mark a line as a sentence.
sentence_words: >-
  a an the is are was were be to of that this these those your you it its and or with will should must can for
  sure when which from into not
