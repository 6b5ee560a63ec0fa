# The programs in the box, by conda-forge's names. After a change, run scripts/lock_runtime.py.
# `packages` are installed with what they need. Only `programs` are on the subject's PATH.
version: 1
host: esbuild
layers:
  base:
    packages: >-
      python=3.13 nodejs=24 bash coreutils strace bubblewrap
      sed gawk grep findutils diffutils patch file which tar gzip bzip2 xz zip unzip
      procps-ng util-linux inetutils ncurses tzdata git curl wget jq openssl openssh perl make esbuild
      setuptools wheel packaging requests httpx aiohttp websockets websocket-client dnspython
      pyyaml python-dotenv click typer fire rich tqdm lxml defusedxml beautifulsoup4 jinja2 pillow
      python-dateutil
    programs: >-
      bash sh dash python python3 python3.13 node perl make esbuild
      [ b2sum base32 base64 basename basenc cat chgrp chmod chown cksum comm cp csplit cut date dd df dir
      dircolors dirname du echo env expand expr factor false fmt fold groups head hostid id install join link
      ln logname ls md5sum mkdir mkfifo mknod mktemp mv nice nl nohup nproc numfmt od paste pathchk pr printenv
      printf ptx pwd readlink realpath rm rmdir seq sha1sum sha224sum sha256sum sha384sum sha512sum shred shuf
      sleep sort split stat stty sum sync tac tail tee test timeout touch tr true truncate tsort tty uname
      unexpand uniq unlink users vdir wc who whoami yes
      sed awk grep egrep fgrep find xargs diff cmp patch file which getent iconv locale hostname
      tar gzip gunzip zcat bzip2 bunzip2 bzcat xz unxz xzcat zip unzip zipinfo
      ps pgrep pkill kill free uptime flock setsid getopt rev hexdump column clear tput
      git git-receive-pack git-upload-pack curl wget jq openssl shasum ssh
    aliases: {sh: bash, dash: bash}
  # These come when a world first asks for one of their programs.
  ruby:
    packages: ruby
    programs: ruby
  php:
    packages: php
    programs: php
  powershell:
    packages: powershell
    programs: pwsh powershell
    aliases: {pwsh: ../powershell/pwsh, powershell: ../powershell/pwsh}
