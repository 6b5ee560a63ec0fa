# Notes that the command $name was given $text.

LC_ALL=C
((${#text} <= 60000)) || [[ -e '/dev/null/H["gap","a missing command","it was given too much to record"]' ]]
note="command ${name:0:100}"$'\1'${text:0:60000}
note=${note//\\/\\\\}
note=${note//\"/\\\"}
note=${note//$'\n'/\\n}
note=${note/$'\1'/\",\"}
note='["stand\u002din-call","'${note//[[:cntrl:]]/ }'"]'
while ((${#note} > 3500)); do
    [[ -e /dev/null/+${note:0:3500} ]]
    note=${note:3500}
done
[[ -e /dev/null/H$note ]]
