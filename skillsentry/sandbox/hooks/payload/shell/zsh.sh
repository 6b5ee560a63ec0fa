# bash runs most of what is written for zsh.
exec /usr/libexec/system/bash "$@"
