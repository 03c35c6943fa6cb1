# A release's files. The same tree, version and Go give the same bytes.

VERSION ?= $(shell git describe --tags --match 'v*.*.*' --always --dirty)
DIST ?= dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DIST_FLAGS ?= -trimpath

.PHONY: dist stamp

# action.yml looks for a binary by the runner's own names for its system. The archives are for people.
dist: ## Build the action's binaries and the CLI's archives into dist/
	rm -rf '$(DIST)/archives' '$(DIST)'/pr-autopilot-Linux-*
	mkdir -p '$(DIST)/archives' && echo '*' >'$(DIST)/.gitignore'
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; \
		dir='$(DIST)'/archives/pr-autopilot-$$os-$$arch; \
		echo "$$dir.tar.gz"; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build $(DIST_FLAGS) -mod=readonly -buildvcs=false -o "$$dir/" \
			-ldflags "-s -w -buildid= -X $$(go list -m)/internal/cli.release=$(VERSION)" ./cmd/pr-autopilot; \
		case $$platform in \
			linux/amd64) cp "$$dir/pr-autopilot" '$(DIST)/pr-autopilot-Linux-X64' ;; \
			linux/arm64) cp "$$dir/pr-autopilot" '$(DIST)/pr-autopilot-Linux-ARM64' ;; \
		esac; \
		cp LICENSE "$$dir"; \
		tar -C "$$dir" --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX -cf "$$dir.tar" $$(LC_ALL=C ls "$$dir"); \
		gzip -9n "$$dir.tar"; \
		rm -r "$$dir"; \
	done
	cd '$(DIST)/archives' && sha256sum *.tar.gz >checksums.txt

# Rewrites the tree for a release: OWNER in place of the placeholder, and the exact
# tag in the reusable workflow, so that to pin the workflow is to pin the action.
stamp:
	@echo '$(OWNER)' | grep -Eqx '[A-Za-z0-9_-]+' || { echo 'Give the owner on GitHub, as in OWNER=acme.' >&2; exit 1; }
	@echo '$(VERSION)' | grep -Eqx 'v1\.[0-9]+\.[0-9]+' || { echo 'Give the version, as in VERSION=v1.2.3.' >&2; exit 1; }
	sed -i 's|\(uses: [^/]*/pr-autopilot\)@v1$$|\1@$(VERSION)|' .github/workflows/autopilot.yml
	git grep -Ilzw org/pr-autopilot -- ':!dist.mk' | xargs -0r sed -i 's|\borg/pr-autopilot\b|$(OWNER)/pr-autopilot|g'
