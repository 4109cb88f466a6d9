name: ptxdiff
description: Compiles the CUDA code that a pull request touches, and explains what changed in it.
branding: {icon: cpu, color: green}

inputs:
  build-dir:
    description: The build folder, for its options or its compile_commands.json. By default it is sought in the usual places.
  configure:
    description: >-
      Whether each side gets its own build by CMake or Meson, or else a command that writes
      compile_commands.json.
    default: 'true'
  ignore:
    description: Patterns of files that pass the gates even if they cannot be reviewed, one on each line.
  flags:
    description: Flags for the compiler, besides those of the build.
  paths:
    description: Review only these files and folders, one on each line.
  max-growth:
    description: Fail if the PTX grows by more than this, such as 10%.
  deny:
    description: Fail on any of these causes, hazards or kinds of change, or on `slower`, with commas between them.
  require:
    description: Fail unless each changed kernel is proved to give the `same` results, or the same but for `rounding`.
  options:
    description: More options for ptxdiff review, with spaces between them.
    default: --patch
  base:
    description: The commit or branch to compare with, such as origin/main. By default, the one that the change is based on.
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: 'true'
  comment-key:
    description: Tells the comments apart if several jobs run a review.
    default: review
  token:
    description: The token with which the comment is written.
    default: ${{ github.token }}

outputs:
  status:
    description: 0, reviewed; 1, a gate failed; 2, the review could not be made.
    value: ${{ steps.review.outputs.status }}
  report:
    description: The path of the report, in Markdown.
    value: ${{ steps.review.outputs.report }}

runs:
  using: composite
  steps:
    - name: Build ptxdiff, unless it is in PATH
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" build'
    # The token is kept out of the step that runs the compiler.
    - name: Review
      id: review
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" review'
      env:
        INPUT_BUILD_DIR: ${{ inputs.build-dir }}
        INPUT_CONFIGURE: ${{ inputs.configure }}
        INPUT_IGNORE: ${{ inputs.ignore }}
        INPUT_FLAGS: ${{ inputs.flags }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_MAX_GROWTH: ${{ inputs.max-growth }}
        INPUT_DENY: ${{ inputs.deny }}
        INPUT_REQUIRE: ${{ inputs.require }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha }}
    - name: Comment, and pass the status on
      shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/action.sh" finish'
      env:
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        REPORT: ${{ steps.review.outputs.report }}
        REVIEW_STATUS: ${{ steps.review.outputs.status }}
