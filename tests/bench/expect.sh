# shellcheck shell=bash

# Runs a command, which must exit with this status and print something that matches this pattern.
expect() {
    local status=$1 pattern=$2 output found=0
    shift 2
    printf '\n== %s\n' "$*"
    output=$("$@" 2>&1) || found=$?
    if [[ $found != "$status" ]] || ! grep -Eq -- "$pattern" <<<"$output"; then
        printf '%s\nExpected status %s and /%s/. The status is %s.\n' "$output" "$status" "$pattern" "$found" >&2
        exit 1
    fi
}
