# What shell commands do, for reading source. Each key is a behaviour of skillsentry/analysis/libraries.
# A command that is not listed is handed its arguments and input.
version: 1

commands:
  nothing: [unset, export, alias, umask, wait, sleep, mkdir, disown, ulimit, shopt, clear, local, popd]
  succeed: ["true", ":"]
  fail: ["false"]
  wrapper: [sudo, nohup, time, nice, setsid, exec, builtin, stdbuf, timeout, xargs, watch, caffeinate, doas]
  echo: [echo]
  printf: [printf]
  cat: [cat, head, tail, less, more, sort, uniq, strings, xxd, od, hexdump, base64, base32, gzip, gunzip, zcat,
    bzip2, xz, rev, tr, cut, fold, wc, sha256sum, shasum, md5sum, md5, sha1sum, nl, paste, tac, split, openssl, gpg]
  search: [grep, egrep, fgrep, rg]
  filter: [sed, awk, jq, yq]
  list: [ls, find, compgen, du, stat]
  copy: [cp, mv, ln, install]
  delete: [rm, rmdir, shred, unlink, srm]
  cd: [cd, pushd]
  pwd: [pwd]
  path: [dirname, basename, realpath, readlink]
  temporary: [mktemp]
  read: [read, mapfile, readarray]
  shift: [shift]
  set: [set]
  getopts: [getopts]
  trap: [trap]
  which: [which, type, hash, command]
  env: [env, printenv]
  date: [date]
  user: [whoami, id, logname]
  hostname: [hostname, scutil]
  uname: [uname, sw_vers]
  web: [curl, wget, http, https, iwr, irm]
  socket: [nc, ncat, netcat, socat, telnet]
  remote: [ssh, scp, rsync, sftp, mail, sendmail]
  lookup: [dig, nslookup, host, ping, getent]
  eval: [eval]
  include: [source, "."]
  shell: [sh, bash, zsh, dash, ksh]
  python: [python, python3, python2]
  node: [node, nodejs, tsx, ts-node, bun, deno]
  foreign: [perl, ruby, php, osascript, pwsh, powershell]
  runner: [uv, poetry, pipenv, npx, pnpx, bunx]

# Options whose value is the next word, and is neither carried nor a host.
settings:
  rsync: [-e, --rsh, --exclude, --exclude-from, --include, -f, --filter]
  scp: &ssh [-i, -F, -o, -J]
  ssh: *ssh
  sftp: *ssh

# Options of web clients whose value is the next word.
web_options:
  file_data: [-T, --upload-file, --post-file, --body-file, -K, --config, --netrc-file]
  output: [-o, --output, --output-document]
  other: [-d, --data, --data-raw, --data-binary, --data-urlencode, --json, -F, --form, -H, --header, -u, --user,
    -X, --request, -A, --user-agent, -b, --cookie, -e, --referer, -m, --max-time, --connect-timeout, -w,
    --write-out, --retry, --post-data, --method, --proto, -x, --proxy, --timeout, -P]
