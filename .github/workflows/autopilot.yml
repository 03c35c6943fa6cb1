# The reusable workflow. workflows/pr-autopilot.yml is the caller to copy.
name: autopilot

on:
  workflow_call:
    inputs:
      app-id:
        description: A GitHub App that pushes, with the secret app-private-key.
        type: string
      config:
        description: The path of the config file on the default branch.
        type: string
        default: .github/pr-autopilot.yml
      dry-run:
        description: Say what would be done, and write nothing.
        type: boolean
        default: false
      wait:
        description: The longest wait that the work job sleeps through.
        type: string
        default: 3m
      watch-runs-on:
        description: The runner for reading events.
        type: string
        default: ubuntu-slim
      work-runs-on:
        description: The runner for rounds. The sandbox needs a Linux machine, not a container.
        type: string
        default: ubuntu-latest
    secrets:
      anthropic-api-key:
        required: false
      claude-code-oauth-token:
        required: false
      push-token:
        required: false
      app-private-key:
        required: false
      review-token:
        required: false
      setup-env:
        required: false
      notify-url:
        required: false

jobs:
  # Reads each event with no secret, and starts the caller again, on the default
  # branch, for each pull request with something due. It is in no concurrency
  # group, so it is never cancelled and never leaves a red mark among the checks.
  watch:
    if: >-
      github.event_name != 'repository_dispatch' && !(github.event.inputs.pr || github.event.inputs.issue || github.event.inputs.task)
      && (github.event_name != 'status' || (github.event.state != 'pending' && github.event.context != 'pr-autopilot'))
      && (github.event_name != 'workflow_run' || github.event.workflow_run.name != github.workflow)
      && (github.event_name != 'issue_comment' || github.event.issue.pull_request || github.event.issue.labels[0])
    runs-on: ${{ inputs.watch-runs-on }}
    timeout-minutes: 10
    permissions:
      actions: write
      checks: read
      contents: read
      issues: read
      pull-requests: read
      statuses: write
    steps:
      - uses: org/pr-autopilot@v1
        with:
          mode: watch
          config: ${{ inputs.config }}
          dry-run: ${{ inputs.dry-run }}
          paused: ${{ vars.PR_AUTOPILOT_PAUSED }}

  # Does all that is due on one pull request or issue. One runs at a time for each, and
  # a newer event waits its turn.
  work:
    if: github.event_name == 'repository_dispatch' || github.event.inputs.pr || github.event.inputs.issue || github.event.inputs.task
    runs-on: ${{ inputs.work-runs-on }}
    concurrency:
      group: >-
        pr-autopilot-${{ github.event.inputs.pr || github.event.inputs.issue
        || github.event.client_payload.pr || github.event.client_payload.issue || github.run_id }}
      cancel-in-progress: false
    permissions:
      actions: write
      checks: read
      contents: write
      issues: write
      pull-requests: write
      statuses: write
    steps:
      - uses: org/pr-autopilot@v1
        env:
          ANTHROPIC_BASE_URL: ${{ vars.ANTHROPIC_BASE_URL }}
        with:
          anthropic-api-key: ${{ secrets.anthropic-api-key }}
          claude-code-oauth-token: ${{ secrets.claude-code-oauth-token }}
          push-token: ${{ secrets.push-token }}
          app-id: ${{ inputs.app-id }}
          app-private-key: ${{ secrets.app-private-key }}
          review-token: ${{ secrets.review-token }}
          setup-env: ${{ secrets.setup-env }}
          notify-url: ${{ secrets.notify-url }}
          config: ${{ inputs.config }}
          dry-run: ${{ inputs.dry-run }}
          wait: ${{ inputs.wait }}
          paused: ${{ vars.PR_AUTOPILOT_PAUSED }}
