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
  autopilot:
    uses: org/pr-autopilot/.github/workflows/autopilot.yml@v1
    secrets:
      anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
      push-token: ${{ secrets.AUTOPILOT_PUSH_TOKEN }}
