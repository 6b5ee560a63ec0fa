# All that forced code needs, in place of the usual notes on each command.

_f_pass=${_f_pass:-0} _f_pipe=${_f_pipe-} _f_stack='' _f_result='' _f_muted=''
. "$_rt_root/shell/forcing/notes.sh"
. "$_rt_root/shell/forcing/control.sh"
. "$_rt_root/shell/forcing/builtins.sh"
