# The two jobs of the reusable workflow, written out, for a project whose tests
# need a toolchain or services. Save it as .github/workflows/pr-autopilot.yml.
name: pr-autopilot

on:
  pull_request:
    types: [opened, reopened, synchronize, edited, labeled, unlabeled, ready_for_review, converted_to_draft, dequeued, closed]
  pull_request_review:
  issue_comment:
  issues: {types: [labeled, unlabeled, unassigned]}
  check_suite: {types: [completed]}
  workflow_run: {workflows: [CI], types: [completed]} # the names of your CI workflows
  status:
  push: {branches: [main]} # your base branches
  merge_group:
  schedule: [{cron: "7,37 * * * *"}] # hourly is enough in a private repository
  repository_dispatch: {types: [pr-autopilot]}
  workflow_dispatch:
    inputs:
      pr: {description: Pull request number}
      issue: {description: Issue number}
      task: {description: Or say what to do}

permissions: {actions: write, checks: read, contents: write, issues: write, pull-requests: write, statuses: write}

jobs:
  watch:
    if: >-
      github.event_name != 'repository_dispatch' && !(github.event.inputs.pr || github.event.inputs.issue || github.event.inputs.task)
      && (github.event_name != 'status' || (github.event.state != 'pending' && github.event.context != 'pr-autopilot'))
      && (github.event_name != 'workflow_run' || github.event.workflow_run.name != github.workflow)
      && (github.event_name != 'issue_comment' || github.event.issue.pull_request || github.event.issue.labels[0])
    runs-on: ubuntu-slim
    timeout-minutes: 10
    permissions: {actions: write, checks: read, contents: read, issues: read, pull-requests: read, statuses: write}
    steps:
      - uses: org/pr-autopilot@v1
        with:
          mode: watch
          paused: ${{ vars.PR_AUTOPILOT_PAUSED }}

  work:
    if: github.event_name == 'repository_dispatch' || github.event.inputs.pr || github.event.inputs.issue || github.event.inputs.task
    runs-on: ubuntu-latest
    concurrency:
      group: >-
        pr-autopilot-${{ github.event.inputs.pr || github.event.inputs.issue
        || github.event.client_payload.pr || github.event.client_payload.issue || github.run_id }}
      cancel-in-progress: false
    # Add services here, and list their ports under sandbox.ports in the config.
    steps:
      # Add setup-node, setup-go or the like here. Do not check out or run the pull request's code.
      - uses: org/pr-autopilot@v1
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          push-token: ${{ secrets.AUTOPILOT_PUSH_TOKEN }}
          paused: ${{ vars.PR_AUTOPILOT_PAUSED }}
