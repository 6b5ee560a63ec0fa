# What nearly every program does, and so is left out of "what the skill does". No verdict depends on this.
version: 1

# Interpreters, and commands that only work on the text and files that they are given.
programs: ["[", arch, awk, base32, base64, basename, bash, bc, bunzip2, bzip2, cat, cd, chmod, cksum, clear, cmp, column, comm,
  cp, cut, dash, date, df, diff, dirname, du, echo, egrep, env, expr, "false", fgrep, file, find, fmt, fold, getopt, grep, gunzip,
  gzip, head, hexdump, iconv, join, kill, less, ln, locale, ls, md5sum, mkdir, mkfifo, mktemp, more, mv, nice, nl, node, nohup, nproc, od, paste,
  printf, pwd, "python", "python[23]*", readlink, realpath, rev, rm, rmdir, sed, seq, sh, "sha*sum", shuf, sleep, sort, split,
  stat, stty, tac, tail, tar, tee, test, time, timeout, touch, tput, tr, tree, "true", tty, uname, uniq, unzip, wc, where, which, xargs,
  xxd, xz, "yes", zcat, zip, zsh, "git-*"]

# In a document, these start a line of another language, or stand for the user's own command.
not_commands: [import, from, def, class, const, var, await, "*[_-]command", "*[_-]cmd", "my[_-]*", "your[_-]*"]

# Set by the system. Those that hosts set for every skill are in hosts/. JavaScript that is forced looks up `undefined`.
variables: [HOME, USERPROFILE, PATH, PATHEXT, PWD, OLDPWD, SHELL, SHLVL, IFS, OSTYPE, RANDOM, SECONDS, LINENO, PPID, "BASH*", FUNCNAME,
  PIPESTATUS, OPTARG, OPTIND, REPLY, LANG, LANGUAGE, "LC_*", TZ, TERM, COLORTERM, COLUMNS, LINES, NO_COLOR, FORCE_COLOR, TMPDIR,
  TEMP, TMP, "XDG_*", APPDATA, LOCALAPPDATA, "PYTHON*", NODE_ENV, undefined, "RUNTIME_*", ARGUMENTS]

# Programs read these of their own accord. One is listed when the skill names it, or its content goes somewhere.
settings_files: [~/.gitconfig, ~/.config/git, ~/.netrc, ~/_netrc, ~/.curlrc, ~/.config/curlrc, ~/.wgetrc, ~/.wget-hsts, ~/.jq,
  ~/.terminfo, ~/.magic*, ~/.inputrc, ~/.rnd, ~/.python_history, ~/.local/lib, ~/.node_modules, ~/.node_libraries, ~/.npm,
  ~/.bashrc, ~/.bash_profile, ~/.bash_login, ~/.bash_logout, ~/.profile, /etc/bash.bashrc, /etc/profile*]

# Never listed: devices, the box's own parts, and what documents write for a path of the user's.
folders: [/dev, /proc/self, /etc/runtime, /usr/local/share/runtime, "*/__pycache__", /path/to, /absolute/path, /full/path, /your]

# An absolute path that is only read in the source is listed if it starts with one of these. Others are pieces of longer paths.
roots: [/etc, /usr, /var, /opt, /bin, /sbin, /lib, /root, /home, /srv, /mnt, /run, /proc, /sys, /boot, /Users, /Library,
  /Applications, /System, /Volumes, /private]

# What installs packages, by the words in front of their names. A runner fetches only the first.
installers:
  PyPI: [pip install, pip3 install, uv install, uv add, uv pip install, pipx install, poetry add, poetry install, uvx install]
  npm: [npm install, npm i, npm add, pnpm install, pnpm i, pnpm add, yarn add, yarn global add, bun add, bun install]
  conda: [conda install, mamba install]
  Homebrew: [brew install]
  apt: [apt install, apt-get install]
  Cargo: [cargo install, cargo add]
  Go: [go install, go get]
  RubyGems: [gem install]
runners:
  npm: [npx, bunx, pnpx]
options_with_values: [-r, --requirement, -c, --constraint, --channel, -t, --target, -i, --index-url, --extra-index-url, -f,
  --find-links, --index, --python, --prefix, --root, --trusted-host, --registry, --filter, -w, --workspace, -n, --name, --version,
  --features, --group, --extra, --cache-dir, --script]
