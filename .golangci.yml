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
        - pattern: ^time\.(Now|Since|Until|Sleep|After)$
          msg: a pure package is given the time
        - pattern: ^testing\.(T|TB|common)\.Skip(f|Now)?$
          msg: a test that lacks something installs it or fails
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports point up this list, or from a parent to its children. In each rule, "allow" names the only
      # packages of ours that may be imported, as the package's own comment does. A name stands for its
      # children too, unless it ends in $, and a child is bound by its parent's rule as well as its own.
      rules:
        pull:
          list-mode: lax
          files: ["**/internal/pull/**", "!$test"]
          deny: &ours
            - {pkg: github.com/org/pr-autopilot, desc: imports point up the list in .golangci.yml}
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
        lazy:
          list-mode: lax
          files: ["**/internal/text/lazy/**", "!$test"]
          deny: *ours
        config:
          list-mode: lax
          files: ["**/internal/config/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/text/lazy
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
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/text/lazy
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/state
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
            - github.com/org/pr-autopilot/internal/policy/
          deny: *ours
        command:
          list-mode: lax
          files: ["**/internal/policy/command/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/config
          deny: *ours
        finding:
          list-mode: lax
          files: ["**/internal/policy/finding/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/state
            - github.com/org/pr-autopilot/internal/reviewer
            - github.com/org/pr-autopilot/internal/policy/command
          deny: *ours
        readiness:
          list-mode: lax
          files: ["**/internal/policy/readiness/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/state
            - github.com/org/pr-autopilot/internal/reviewer
            - github.com/org/pr-autopilot/internal/policy/command
            - github.com/org/pr-autopilot/internal/policy/finding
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
            - github.com/org/pr-autopilot/internal/round/
          deny: *ours
        machine:
          list-mode: lax
          files: ["**/internal/round/machine/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/text/lazy
          deny: *ours
        sandbox:
          list-mode: lax
          files: ["**/internal/round/sandbox/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/round/machine
          deny: *ours
        proxy:
          list-mode: lax
          files: ["**/internal/round/proxy/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/round/machine
          deny: *ours
        workspace:
          list-mode: lax
          files: ["**/internal/round/workspace/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/round/machine
          deny: *ours
        agent:
          list-mode: lax
          files: ["**/internal/round/agent/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/round/machine
            - github.com/org/pr-autopilot/internal/round/sandbox
            - github.com/org/pr-autopilot/internal/round/proxy
          deny: *ours
        detect:
          list-mode: lax
          files: ["**/internal/round/detect/**", "!$test"]
          deny: *ours
        prompt:
          list-mode: lax
          files: ["**/internal/round/prompt/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text/lazy
            - github.com/org/pr-autopilot/internal/config
          deny: *ours
        gate:
          list-mode: lax
          files: ["**/internal/round/gate/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/workflow
          deny: *ours
        pilot:
          list-mode: lax
          files: ["**/internal/pilot/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/pull
            - github.com/org/pr-autopilot/internal/task
            - github.com/org/pr-autopilot/internal/text
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/state
            - github.com/org/pr-autopilot/internal/reviewer
            - github.com/org/pr-autopilot/internal/cilog
            - github.com/org/pr-autopilot/internal/workflow
            - github.com/org/pr-autopilot/internal/policy
            - github.com/org/pr-autopilot/internal/report
            - github.com/org/pr-autopilot/internal/github
            - github.com/org/pr-autopilot/internal/round$
          deny: *ours
        setup:
          files: ["**/internal/setup/**"]
          deny:
            - {pkg: github.com/org/pr-autopilot/internal/pilot, desc: imports point up the list in .golangci.yml}
            - {pkg: github.com/org/pr-autopilot/internal/cli, desc: imports point up the list in .golangci.yml}
        settings:
          list-mode: lax
          files: ["**/internal/setup/settings/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/reviewer
          deny: *ours
        importer:
          list-mode: lax
          files: ["**/internal/setup/importer/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/config
            - github.com/org/pr-autopilot/internal/round/detect
            - github.com/org/pr-autopilot/internal/setup/settings
          deny: *ours
        cli:
          files: ["**/internal/cli/**", "!$test"]
          deny:
            - {pkg: github.com/org/pr-autopilot/internal/policy, desc: the command line leaves every decision to the pilot}
            - {pkg: github.com/org/pr-autopilot/internal/state, desc: the command line leaves every decision to the pilot}
        scratch:
          list-mode: lax
          files: ["**/internal/cli/scratch/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/round/machine
          deny: *ours
        workflows:
          files: ["**/workflows/*.go", "!$test"]
          deny: *ours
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
        sim-leaves:
          files: ["**/internal/sim/{cache,gitrepo,graph,model,standin}/**", "!$test"]
          deny: *ours
        sim-audit:
          list-mode: lax
          files: ["**/internal/sim/audit/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/sim/forge
            - github.com/org/pr-autopilot/internal/sim/world
          deny: *ours
        sim-forge:
          list-mode: lax
          files: ["**/internal/sim/forge/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/sim/gitrepo
          deny: *ours
        sim-history:
          list-mode: lax
          files: ["**/internal/sim/history/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/sim/forge
          deny: *ours
        sim-picture:
          list-mode: lax
          files: ["**/internal/sim/picture/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/sim/forge
          deny: *ours
        sim-hub:
          list-mode: lax
          files: ["**/internal/sim/hub/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/sim/forge
            - github.com/org/pr-autopilot/internal/sim/gitrepo
            - github.com/org/pr-autopilot/internal/sim/graph
            - github.com/org/pr-autopilot/internal/sim/schema
            - github.com/org/pr-autopilot/internal/sim/hub
          deny: *ours
        sim-schema:
          list-mode: lax
          files: ["**/internal/sim/schema/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/sim/cache
          deny: *ours
        sim-world:
          list-mode: lax
          files: ["**/internal/sim/world/**", "!$test"]
          allow:
            - github.com/org/pr-autopilot/internal/sim/cache
            - github.com/org/pr-autopilot/internal/sim/forge
            - github.com/org/pr-autopilot/internal/sim/gitrepo
            - github.com/org/pr-autopilot/internal/sim/hub
            - github.com/org/pr-autopilot/internal/sim/model
          deny: *ours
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
      - path-except: ^internal/(pull|task|text|config|state|reviewer|cilog|workflow|policy|report|round/(prompt|gate|detect)|setup/(importer|settings))/
        linters: [forbidigo]
        text: a pure package is given the time

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/org/pr-autopilot]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
