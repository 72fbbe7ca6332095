# What perf/flame and perf/count share. Sourced, not run.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
out=$root/perf/out
gridjump=$root/target/profiling/gridjump

# The function that each phase starts in. They are kept out of line, so that tools can name them.
phases='
    Parsed::read=parse
    Floor::lay_boards=tables
    Map::build_tables=tables
    Lanes::run=moves_in_lockstep
    single::finish=moves_one_input
    Floor::score=score
    walk::walk_together=walk'

# For awk, which is given the list above as `phases`.
phase_of='
    BEGIN { known = split(phases, pairs, " ") }
    function phase_of(symbol,    i, pair) {
        for (i = 1; i <= known; i++)
            if (split(pairs[i], pair, "=") && symbol ~ pair[1] "$") return pair[2]
        return ""
    }'

fail() {
    echo "$1" >&2
    exit "${2-1}"
}

need() {
    command -v "$1" >/dev/null || fail "$1 is not installed. To get it: $2"
}

# Builds the profiling binary, and sets `inputs` to a path, generated if $1 names a puzzle.
prepare() {
    case $1 in
        warehouse | monkey-map) inputs=$out/$1 ;;
        *) [[ -e $1 ]] || fail "$1 is neither a puzzle nor a path" 2; inputs=$1 ;;
    esac
    mkdir -p "$out"
    cargo build --profile profiling --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
    if [[ $inputs == "$out/$1" ]]; then
        "$gridjump" gen "$1" --count 256 --out "$inputs" --force
    fi
}
