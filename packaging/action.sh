#!/bin/bash
# usage: action.sh build|review|finish
# The steps of the GitHub Action. action.yml puts their inputs in the environment.
set -euo pipefail
shopt -s inherit_errexit

build() {
    command -v ptxdiff >/dev/null && return
    "$GITHUB_ACTION_PATH/tools/packages.sh" install build grammar
    make -s -j"$(nproc)" -C "$GITHUB_ACTION_PATH" BUILD="$RUNNER_TEMP/ptxdiff-build"
    echo "$RUNNER_TEMP/ptxdiff-build" >>"$GITHUB_PATH"
}

has_commit() { git cat-file -e "$1^{commit}" 2>/dev/null; }
is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }
fetch() { git fetch -q --no-tags --no-recurse-submodules "$@"; }
fetch_history() { ! is_shallow || fetch --unshallow origin "$(git rev-parse HEAD)"; }

# Prints the commit that a name stands for, which may be a branch that the checkout lacks. The
# server knows origin/main as main.
find_commit() {
    if has_commit "$1"; then
        echo "$1"
    else
        fetch -- origin "${1#origin/}" && git rev-parse FETCH_HEAD
    fi
}

# A first push, or a run by hand, has no commit before it. Its base is where it left the default
# branch; on that branch itself a run by hand takes the last commit, and a push all but the first.
find_first_base() {
    if [[ -n $DEFAULT_BRANCH && $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
        find_commit "origin/$DEFAULT_BRANCH"
    elif [[ $GITHUB_EVENT_NAME == push ]]; then
        git rev-list --first-parent --max-parents=0 HEAD
    else
        git rev-list --first-parent -2 HEAD | tail -n 1
    fi
}

# The checkout of a pull request is one commit, which merges it into the base. That commit's first
# parent is all that is missing. Any other checkout needs the history, to find the merge base.
find_base() {
    local base=${INPUT_BASE:-$EVENT_BASE} parents
    mapfile -t parents < <(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
    if [[ -z $INPUT_BASE && -n $EVENT_HEAD && ${parents[1]:-} == "$EVENT_HEAD" ]]; then
        has_commit "${parents[0]}" || fetch --depth=1 origin "${parents[0]}"
        echo "${parents[0]}"
        return
    fi
    fetch_history
    if [[ $base =~ ^0*$ ]]; then
        base=$(find_first_base)
    else
        base=$(find_commit "$base")
    fi
    git merge-base "$base" HEAD || { echo "$base and HEAD have no commit in common." >&2 && false; }
}

# Gets the commits that commit $1 wants of its submodules. ptxdiff names any that is still missing.
fetch_submodules() {
    local mode commit path
    git ls-tree -r -z "$1" | while IFS=$' \t' read -rd '' mode _ commit path; do
        [[ $mode == 160000 && -e $path/.git ]] || continue
        (
            cd "$path"
            local depth=()
            ! is_shallow || depth=(--depth=1)
            has_commit "$commit" || fetch "${depth[@]}" origin "$commit" || exit 0
            fetch_submodules "$commit"
        ) </dev/null
    done
}

configure_option() {
    case $INPUT_CONFIGURE in
    true) echo --configure ;;
    false | '') ;;
    *) echo "--configure=$INPUT_CONFIGURE" ;;
    esac
}

run_ptxdiff() (
    set -e
    local options paths ignored base configure
    read -rd '' -a options <<<"$INPUT_OPTIONS" || true
    mapfile -t paths < <(grep . <<<"$INPUT_PATHS")
    mapfile -t ignored < <(grep . <<<"$INPUT_IGNORE")
    configure=$(configure_option)
    trap 'exit 2' ERR
    base=$(find_base)
    fetch_submodules "$base"
    trap - ERR
    ptxdiff review --format markdown -o "$1" "${options[@]}" ${configure:+"$configure"} \
        ${INPUT_BUILD_DIR:+"--build-dir=$INPUT_BUILD_DIR"} ${INPUT_FLAGS:+"--flags=$INPUT_FLAGS"} \
        ${INPUT_MAX_GROWTH:+"--max-growth=$INPUT_MAX_GROWTH"} ${INPUT_DENY:+"--deny=$INPUT_DENY"} \
        ${INPUT_REQUIRE:+"--require=$INPUT_REQUIRE"} "${ignored[@]/#/--ignore=}" -- "$base..HEAD" "${paths[@]}"
)

# In a container, the checkout belongs to another user, and git would refuse it and its submodules.
# Before 2.38, git heeds safe.directory only in a file, so this step gets a global one of its own.
trust_checkout() {
    local file
    for file in ${GIT_CONFIG_GLOBAL:+"$GIT_CONFIG_GLOBAL"} \
        "${XDG_CONFIG_HOME:-$HOME/.config}/git/config" "$HOME/.gitconfig"; do
        [[ ! -f $file ]] || git -C / config --file "$1" --add include.path "$file"
        [[ -z ${GIT_CONFIG_GLOBAL:-} ]] || break
    done
    while IFS= read -rd '' file; do
        git -C / config --file "$1" --add safe.directory "${file%/.git}"
    done < <(find "$(pwd -P)" -name .git -prune -print0)
    export GIT_CONFIG_GLOBAL=$1
}

review() {
    if [[ $GITHUB_EVENT_NAME == pull_request_target ]]; then
        echo "::error::A review compiles the branch's code. Run it under pull_request, where a fork gets no secrets."
        exit 2
    fi
    local folder status
    folder=$(mktemp -d "$RUNNER_TEMP/ptxdiff-report-XXXXXX")
    trust_checkout "$folder/gitconfig"
    # With the prefix, no line of a compiler's can pass for a command to the runner.
    set +e
    run_ptxdiff "$folder/report.md" 2>&1 | tee "$folder/errors" | sed -u 's/^/| /'
    status=${PIPESTATUS[0]}
    set -e
    if ((status > 1)); then
        printf 'ptxdiff could not review this change.\n\n' >"$folder/report.md"
        sed 's/^/    /' "$folder/errors" >>"$folder/report.md"
    fi
    cat "$folder/report.md" >>"$GITHUB_STEP_SUMMARY"
    printf 'status=%s\nreport=%s\n' "$status" "$folder/report.md" >>"$GITHUB_OUTPUT"
}

# gh takes github.com unless it is told otherwise, and each kind of server has its own variable.
point_gh_at_server() {
    local host=${GITHUB_SERVER_URL#*://}
    export GH_HOST=${host%%/*}
    unset GH_TOKEN GITHUB_TOKEN GH_ENTERPRISE_TOKEN GITHUB_ENTERPRISE_TOKEN
    case $GH_HOST in
    github.com | *.ghe.com) export GH_TOKEN=$INPUT_TOKEN ;;
    *) export GH_ENTERPRISE_TOKEN=$INPUT_TOKEN ;;
    esac
}

# Prints the id of our earlier comment. The job's own token belongs to a bot, and has no user.
find_comment() {
    local login
    login=$(gh api user --jq .login 2>/dev/null) || login=
    MARK=$2 LOGIN=$login gh api --paginate "$1/$PULL_REQUEST/comments" --jq '.[]
        | select((.user.type == "Bot" or .user.login == env.LOGIN) and (.body | startswith(env.MARK)))
        | .id' | sed -n 1p
}

# No change to device code is worth no new comment, but must replace an old one.
comment() {
    local issues=repos/$GITHUB_REPOSITORY/issues mark="<!-- ptxdiff $INPUT_COMMENT_KEY -->" id
    point_gh_at_server
    { echo "$mark" && cat "$REPORT"; } >"$REPORT.comment"
    id=$(find_comment "$issues" "$mark") || return
    if [[ -n $id ]]; then
        gh api --method PATCH "$issues/comments/$id" -F "body=@$REPORT.comment" >/dev/null
    elif [[ $(head -n 1 "$REPORT") != 'No change to device code'* ]]; then
        gh api --method POST "$issues/$PULL_REQUEST/comments" -F "body=@$REPORT.comment" >/dev/null
    fi
}

finish() {
    if [[ $INPUT_COMMENT == true && -n $PULL_REQUEST ]] && ! comment; then
        echo "::notice::The report is in the job summary only. A comment needs gh, and the permission pull-requests: write, which forks do not get."
    fi
    exit "$REVIEW_STATUS"
}

case ${1:-} in
build | review | finish) "$1" ;;
*) echo "usage: action.sh build|review|finish" >&2 && exit 2 ;;
esac
