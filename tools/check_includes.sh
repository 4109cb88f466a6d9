#!/bin/sh
# usage: check_includes.sh FOLDER...
# Fails if a folder includes from one named after it, or from the tests or tools, and if two
# modules share a name. A scanner may include bison's token header.
status=0
shared=$(find "$@" -name '*.[chly]' 2>/dev/null | sed -E 's/\.[chly]$//; s,/os/[a-z]+/,/os/,' |
    sort -u | sed 's,.*/,,' | sort | uniq -d)
if [ -n "$shared" ]; then
    echo "More than one module is named: $shared" >&2
    status=1
fi
while [ $# -gt 0 ]; do
    folder=$1
    shift
    later=$(echo "$@" tests tools '\.\.' | tr ' ' '|')
    if grep -srnE "^ *# *include *[\"<]($later)/" "$folder" | grep -v '^lexer/.*"parser/[a-z_]*grammar\.h"'; then
        echo "$folder may include only itself and the folders before it." >&2
        status=1
    fi
done
exit $status
