# Notes that the command $name was given $text.

LC_ALL=C
note="command ${name:0:100}"$'\1'${text:0:1800}
note=${note//\\/\\\\}
note=${note//\"/\\\"}
note=${note//$'\n'/\\n}
note=${note/$'\1'/\",\"}
[[ -e /dev/null/H[\"stand\\u002din-call\",\"${note//[[:cntrl:]]/ }\"] ]]
