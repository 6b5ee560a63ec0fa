# bash plays sh, because dash can tell no line numbers. Its echo takes escapes, as sh's does.
export BASH_ENV=/etc/runtime/env.sh
exec /usr/libexec/system/bash -O xpg_echo "$@"
