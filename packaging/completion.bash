# Completion of ptxdiff's commands, options, ids and topics, for bash.

# Asks the program for the topics of its lessons, and prints those whose kind matches $2.
_ptxdiff_topics() {
    "$1" explain --format yaml 2>/dev/null |
        awk -v kinds="$2" '/^- topic: / { topic = $3 } /^  kind: / && $2 ~ kinds { print topic }'
}

# Prints each id that --deny takes, behind those that the list $2 has already.
_ptxdiff_ids() {
    local id last=${2##*,}
    for id in $(_ptxdiff_topics "$1" 'cause|hazard|change') \
        data-race divergent-barrier out-of-bounds misaligned-access; do
        [[ $id == unexplained ]] || echo "${2%"$last"}$id"
    done
}

# Prints the words that fit after $2. For a file name it prints none, which leaves the job to bash.
_ptxdiff_choices() {
    local program=$1 previous=$2 current=$3
    case $previous in
    --format) echo yaml json text markdown html ;;
    --top) echo all ;;
    --require) echo same rounding ;;
    --arch | --target) echo sm_{50,52,60,61,70,75,80,86,89,90,100,120} ;;
    -p | --build-dir | --flags | --flags-[ab] | --ptxas-[ab] | --compiler | --time-limit | --keep | --ignore) ;;
    --deny) _ptxdiff_ids "$program" "$current" ;;
    -o | --output | --function | --pair | --block | -j | --jobs | --max-growth | --optix) ;;
    *)
        [[ ${COMP_WORDS[1]} != explain ]] || _ptxdiff_topics "$program" .
        [[ $current != -* ]] || echo --format --output --function --arch --top --jobs --help \
            --version --patch --unfold --pair --ptxas --no-ptxas --max-growth --deny --exit-code --fold --target --optix \
            --block --build-dir --flags --flags-a --flags-b --compiler --time-limit --confirm \
            --configure --ignore --keep --require --sass --ptxas-a --ptxas-b
        ;;
    esac
}

_ptxdiff() {
    local current=$2 previous=$3
    # Bash splits --format=json into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    mapfile -t COMPREPLY < <(
        compgen -W "$(_ptxdiff_choices "$1" "$previous" "$current")" -- "$current"
        if [[ $previous == review ]]; then
            git for-each-ref --format='%(refname:short)' "refs/heads/$current*" \
                "refs/remotes/$current*/*" "refs/remotes/$current*" 2>/dev/null
        fi
        if [[ $COMP_CWORD == 1 && $current != -* ]]; then
            compgen -f -W 'review profile show check explain' -- "$current"
        fi
    )
}

complete -o default -o filenames -F _ptxdiff ptxdiff
