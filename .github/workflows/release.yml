# A release is a commit on no branch: this one's tree, stamped, with the binaries in it.
name: Release

on:
  workflow_dispatch:
    inputs:
      version:
        description: The tag to make, such as v1.2.3
        required: true

permissions: {contents: read}

concurrency: release

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-go@v6
        with: {go-version-file: go.mod}
      - run: .ci/run

  release:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      VERSION: ${{ inputs.version }}
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-go@v6
        with: {go-version-file: go.mod, cache: false}
      - name: Build
        run: |
          make stamp OWNER="$GITHUB_REPOSITORY_OWNER"
          make dist
      - name: Tag
        run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git add --force dist/pr-autopilot-Linux-*
          git commit --all --message "Release $VERSION"
          git tag "$VERSION"
      - name: Publish
        env:
          # The stamp changes workflow files, and GitHub refuses such a push from a workflow's own token.
          GH_TOKEN: ${{ secrets.RELEASE_TOKEN }}
        run: |
          : "${GH_TOKEN:?Set the secret RELEASE_TOKEN to a token with write access to contents and workflows}"
          gh auth setup-git
          git push --atomic origin "refs/tags/$VERSION" +HEAD:refs/tags/v1
          gh release create "$VERSION" --verify-tag --generate-notes dist/archives/*
