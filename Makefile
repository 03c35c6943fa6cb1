# Every target installs what it lacks, into .cache/. They need Go, git, npm and Linux.

export CGO_ENABLED := 0

LINT_VERSION := v2.15.0
LINT := $(CURDIR)/.cache/golangci-lint-$(LINT_VERSION)/golangci-lint

.PHONY: help build demo picture test lint unit scenarios histories workflows race

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 12

build: ## Build bin/pr-autopilot
	go build -o bin/pr-autopilot ./cmd/pr-autopilot

demo: ## Watch it work. STORY=review, check or issue picks one; LIVE=1 uses the real model
	@go run ./cmd/sim demo $(if $(filter 1,$(LIVE)),-live) $(if $(MAKE_TERMOUT),-pace 400ms) $(STORY)

picture: ## Draw the README's picture from the demo
	go run ./cmd/sim picture docs/demo.svg

test: lint unit workflows scenarios histories ## Run every check

lint: $(LINT) ## Type-check and lint all code, tests too
	go vet ./...
	$(LINT) run
	cd test/act && go vet ./... && $(LINT) run

unit: ## Run the packages' own tests
	go test ./...

workflows: ## Run the real workflow files and action.yml under act
	cd test/act && go test ./...

scenarios: ## Play every story against the real binary
	go run ./cmd/sim run testdata/scenarios

histories: ## Play a few random lives of pull requests and issues
	go run ./cmd/sim histories -n 8 -seed 11

race: export CGO_ENABLED := 1
race: ## Run the packages' tests and every story under the race detector. It needs a C compiler
	go test -race ./...
	go build -race -o .cache/race/pr-autopilot ./cmd/pr-autopilot
	CGO_ENABLED=0 go run ./cmd/sim run -binary .cache/race/pr-autopilot testdata/scenarios

$(LINT):
	GOBIN=$(dir $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

-include dist.mk
