name: pr-autopilot
description: Drive labelled pull requests and issues to ready with Claude Code. It answers reviews, and repairs checks and conflicts.
branding:
  icon: git-pull-request
  color: green

inputs:
  anthropic-api-key:
    description: The key that pays for Claude. It never enters the sandbox.
  claude-code-oauth-token:
    description: A Claude subscription's token, in place of the key.
  github-token:
    description: Reads, comments and sets the status.
    default: ${{ github.token }}
  push-token:
    description: Pushes. Without it or an App, CI on our commits waits for a person's click.
  app-id:
    description: A GitHub App that pushes, in place of push-token.
  app-private-key:
    description: That App's private key.
  review-token:
    description: A person's token, only for summoning review bots that ignore other bots.
  setup-env:
    description: NAME=value lines that only the setup command gets, such as a registry's token. Every value is taken for a secret, so plain settings belong in sandbox.env of the config.
  notify-url:
    description: A webhook, such as Slack's, that hears when a pull request is ready, needs a person or is merged.
  mode:
    description: work does all that is due. watch only starts this workflow again for each pull request with something due.
    default: work
  pr:
    description: The pull request to look at. By default, whichever the event concerns.
  issue:
    description: The issue to work on, in place of pr.
  task:
    description: A request in words. It is filed as an issue, and worked on.
  dry-run:
    description: Say what would be done, and write nothing.
    default: "false"
  paused:
    description: Start no round and merge nothing while true.
    default: "false"
  wait:
    description: The longest wait that the job sleeps through, rather than leave to the next event or sweep.
    default: 3m
  config:
    description: The path of the config file on the default branch.
    default: .github/pr-autopilot.yml
  claude-path:
    description: A Claude Code binary to use, in place of the pinned one.

outputs:
  state:
    description: working, waiting, needs_human, held, ready, queued, merged, closed or untracked.
    value: ${{ steps.run.outputs.state }}
  blockers:
    description: A JSON list of what blocks, each with a code, who must act, the reason and the next step.
    value: ${{ steps.run.outputs.blockers }}
  pr:
    description: The number of the pull request.
    value: ${{ steps.run.outputs.pr }}
  head-sha:
    description: Its head when the step ended.
    value: ${{ steps.run.outputs.head-sha }}
  cost-usd:
    description: What this step spent on the model.
    value: ${{ steps.run.outputs.cost-usd }}
  patch:
    description: The path of a patch that could not be pushed, if there is one. That of a merge holds the whole merge.
    value: ${{ steps.run.outputs.patch }}

runs:
  using: composite
  steps:
    # A release holds its binaries. Any other ref is built here, in a step that has no secret.
    - id: binary
      name: Find pr-autopilot
      shell: bash
      run: |
        binary="$GITHUB_ACTION_PATH/dist/pr-autopilot-$RUNNER_OS-$RUNNER_ARCH"
        if [ ! -x "$binary" ]; then
          if ! command -v go >/dev/null; then
            echo "::error::This ref of pr-autopilot has no binary for $RUNNER_OS $RUNNER_ARCH, and the runner has no Go to build one. Use a release tag such as v1 on Linux, or run actions/setup-go first."
            exit 1
          fi
          binary="$RUNNER_TEMP/pr-autopilot"
          CGO_ENABLED=0 GOTOOLCHAIN=auto GOWORK=off go build -C "$GITHUB_ACTION_PATH" -mod=readonly -buildvcs=false -o "$binary" ./cmd/pr-autopilot
        fi
        echo "path=$binary" >>"$GITHUB_OUTPUT"
    - id: run
      name: Run pr-autopilot
      shell: bash
      # With exec, the signal of a cancelled job reaches the binary.
      run: exec "$BINARY" action
      env:
        BINARY: ${{ steps.binary.outputs.path }}
        INPUT_ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key }}
        INPUT_CLAUDE_CODE_OAUTH_TOKEN: ${{ inputs.claude-code-oauth-token }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_PUSH_TOKEN: ${{ inputs.push-token }}
        INPUT_APP_ID: ${{ inputs.app-id }}
        INPUT_APP_PRIVATE_KEY: ${{ inputs.app-private-key }}
        INPUT_REVIEW_TOKEN: ${{ inputs.review-token }}
        INPUT_SETUP_ENV: ${{ inputs.setup-env }}
        INPUT_NOTIFY_URL: ${{ inputs.notify-url }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_PR: ${{ inputs.pr }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_TASK: ${{ inputs.task }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
        INPUT_PAUSED: ${{ inputs.paused }}
        INPUT_WAIT: ${{ inputs.wait }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_CLAUDE_PATH: ${{ inputs.claude-path }}
