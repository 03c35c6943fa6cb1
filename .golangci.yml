version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^os\.(Getenv|LookupEnv|Environ)$
          msg: the environment is read once, in main
        - pattern: ^testing\.(T|TB|common)\.Skip(f|Now)?$
          msg: a test that lacks something installs it or fails
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point up this list, or from a parent to its children. In each
      # rule, "allow" names the only packages of ours that may be imported.
      rules:
        pull:
          list-mode: lax
          files: ["**/internal/pull/**", "!$test"]
          deny: &ours
            - pkg: github.com/org/pr-autopilot
              desc: imports point up the list in .golangci.yml
        task:
          list-mode: lax
          files: ["**/internal/task/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
          deny: *ours
        text:
          list-mode: lax
          files: ["**/internal/text/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/text/lazy
          deny: *ours
        config:
          list-mode: lax
          files: ["**/internal/config/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/text
          deny: *ours
        state:
          list-mode: lax
          files: ["**/internal/state/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text
          deny: *ours
        reviewer:
          list-mode: lax
          files: ["**/internal/reviewer/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/text/lazy
            - github.com/org/pr-autopilot/internal/state
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/config
          deny: *ours
        cilog:
          list-mode: lax
          files: ["**/internal/cilog/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/text/lazy
          deny: *ours
        workflow:
          list-mode: lax
          files: ["**/internal/workflow/**", "!$test"]
          deny: *ours
        policy:
          list-mode: lax
          files: ["**/internal/policy/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/state
            - github.com/org/pr-autopilot/internal/reviewer
            - github.com/org/pr-autopilot/internal/policy
          deny: *ours
        report:
          list-mode: lax
          files: ["**/internal/report/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text
            - github.com/org/pr-autopilot/internal/state
            - github.com/org/pr-autopilot/internal/policy
          deny: *ours
        github:
          list-mode: lax
          files: ["**/internal/github/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text
            - github.com/org/pr-autopilot/internal/config
          deny: *ours
        actions:
          list-mode: lax
          files: ["**/internal/actions/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/text
          deny: *ours
        round:
          list-mode: lax
          files: ["**/internal/round/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/workflow
            - github.com/org/pr-autopilot/internal/round
          deny: *ours
        setup:
          files: ["**/internal/setup/**"]
          deny:
            - {pkg: github.com/org/pr-autopilot/internal/pilot, desc: imports point up the list in .golangci.yml}
            - {pkg: github.com/org/pr-autopilot/internal/cli, desc: imports point up the list in .golangci.yml}
        scratch:
          list-mode: lax
          files: ["**/internal/cli/scratch/**", "**/workflows/*.go", "!$test"]
          allow: [github.com/org/pr-autopilot/internal/round/machine]
          deny: *ours
        pilot:
          files: ["**/internal/pilot/**"]
          deny:
            - {pkg: github.com/org/pr-autopilot/internal/cli, desc: the command line wires the pilot and not the other way round}
        product:
          files: ["**/internal/**", "**/cmd/pr-autopilot/**", "!**/internal/sim/**", "!$test"]
          deny:
            - {pkg: github.com/org/pr-autopilot/internal/sim, desc: the product never knows of the simulator}
        sim:
          list-mode: lax
          files: ["**/internal/sim/**", "**/cmd/sim/**"]
          allow:
            - github.com/org/pr-autopilot/internal/sim
          deny:
            - {pkg: github.com/org/pr-autopilot, desc: the simulator follows GitHub and not our code}
        pure:
          files:
            - "**/internal/{pull,task,text,config,state,reviewer,cilog,workflow,policy,report}/**"
            - "**/internal/round/{prompt,gate,detect}/**"
            - "**/internal/setup/{importer,settings}/**"
            - "!$test"
          deny:
            - {pkg: os, desc: a pure package does no I/O}
            - {pkg: net$, desc: a pure package does no I/O}
            - {pkg: net/http, desc: a pure package does no I/O}
            - {pkg: syscall, desc: a pure package does no I/O}
            - {pkg: log, desc: a pure package does no I/O}
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: (^cmd/|^internal/sim/|_test\.go$)
        linters: [forbidigo]
        text: the environment is read once

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/org/pr-autopilot]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
