#!/bin/sh
# usage: check_includes.sh FOLDER...
# Fails if a folder includes from one named after it, or from the tests or tools.
# The scanner may include bison's token header.
status=0
while [ $# -gt 0 ]; do
    folder=$1
    shift
    later=$(echo "$@" tests tools '\.\.' | tr ' ' '|')
    if grep -rnE "^ *# *include *[\"<]($later)/" "$folder" | grep -v '^lexer/.*"parser/grammar\.h"'; then
        echo "$folder may include only itself and the folders before it." >&2
        status=1
    fi
done
exit $status
