# shellcheck shell=bash
# Completion for fxcc, cov-report and fxrepro. The options are read from each program's --help, and
# any other word is completed as a file's name.

_fxcc_candidates() {
    local program=$1 word=$2
    if [[ ${program##*/} == fxrepro && $COMP_CWORD == 1 ]]; then
        "$program" --help | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p'
    elif [[ $word == -* ]]; then
        local help=("$program")
        [[ ${program##*/} == fxrepro ]] && help+=("${COMP_WORDS[1]}")
        "${help[@]}" --help 2>/dev/null | grep -E '^  -' | sed 's/^ *//; s/  .*//' |
            grep -oE -- '(^|, )--?[a-z][a-z-]*(=[a-z]*)?' | sed 's/^, //'
    fi
}

_fxcc_complete() {
    mapfile -t COMPREPLY < <(compgen -W "$(_fxcc_candidates "$1" "$2")" -- "$2")
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null || true
}

complete -o default -F _fxcc_complete fxcc cov-report fxrepro
