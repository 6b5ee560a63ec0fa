# Read by a shell that make started: notes the line of the Makefile that its command comes from.

_rt_place=
if [[ $BASH_EXECUTION_STRING =~ ^_rt_place=\'([^\']*),([0-9]+)\'\;\ (.*) ]]; then
    _rt_place=${BASH_REMATCH[1]},${BASH_REMATCH[2]} BASH_EXECUTION_STRING=${BASH_REMATCH[3]}
    [[ -e "/dev/null/G[${BASH_REMATCH[1]},[[${BASH_REMATCH[2]},0]]]" ]]
else
    . /etc/runtime/recipes.sh
fi
[[ -z $_rt_place || ! -e "/dev/null/S[[$_rt_place]]" ]]
