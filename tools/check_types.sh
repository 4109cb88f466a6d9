#!/bin/sh
# usage: check_types.sh FILE...
# Fails if two modules define a type of one name. A forward declaration is no definition, and the
# sides that a module has for each system count as one.
twice=$(awk '
    /^typedef struct [A-Za-z0-9_]+ [A-Za-z0-9_]+;/ { next }
    /^struct [A-Za-z0-9_]+ \{/ { define($2) }
    /^typedef [^{]*\(\*[A-Z]/ { define(part($0, "\\(\\*[A-Za-z0-9_]+", 2, 0)); next }
    /^typedef [^{]*[ *][A-Z][a-z][A-Za-z0-9]*\(/ { define(part($0, "[A-Za-z0-9]+\\(", 0, 1)); next }
    /^(typedef .*|\}) \**[A-Za-z0-9_]+;/ { define(part($0, "[A-Za-z0-9_]+;( */[*].*)?$", 0, 0)) }

    function part(line, pattern, before, after) {
        match(line, pattern)
        line = substr(line, RSTART + before, RLENGTH - before - after)
        sub(/;.*/, "", line)
        return line
    }

    function define(name,    module) {
        module = FILENAME
        sub(/^(support\/os\/[a-z]+|web)\//, "support/os/", module)
        if (name in home && home[name] != module)
            print name ": " home[name] " and " module
        home[name] = module
    }' "$@")
if [ -n "$twice" ]; then
    printf 'These types are defined twice:\n%s\n' "$twice" >&2
    exit 1
fi
