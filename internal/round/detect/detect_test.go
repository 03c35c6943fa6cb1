package detect_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/org/pr-autopilot/internal/round/detect"
)

func TestProject(t *testing.T) {
	const manifest = `{"scripts":{"test":"vitest"},"devDependencies":{"vitest":"3"}`
	tests := []struct {
		name      string
		files     []string // name, or name=content
		setup, qa string
	}{
		{"nothing known", []string{"README"}, "", ""},
		{"npm", []string{"package.json=" + manifest + "}", "package-lock.json"}, "npm ci --no-audit --no-fund", "npm run test"},
		{"npm with no lock file", []string{"package.json=" + manifest + "}"}, "npm install --no-audit --no-fund --no-package-lock", "npm run test"},
		{"a fresh npm init", []string{`package.json={"scripts":{"test":"echo no test specified && exit 1"}}`}, "", ""},
		{"a broken manifest", []string{"package.json={"}, "", ""},
		{"pnpm", []string{"package.json=" + manifest + "}", "pnpm-lock.yaml"}, "pnpm install --frozen-lockfile", "pnpm run test"},
		{"yarn 1", []string{"package.json=" + manifest + "}", "yarn.lock"}, "yarn install --frozen-lockfile", "yarn run test"},
		{"a pinned yarn 4", []string{"package.json=" + manifest + `,"packageManager":"yarn@4.1.0"}`, "package-lock.json"}, "corepack yarn install --immutable", "corepack yarn run test"},
		{"bun", []string{"package.json=" + manifest + "}", "bun.lock"}, "bun install --frozen-lockfile", "bun run test"},
		{"Go and Cargo, before make", []string{"go.mod", "Cargo.toml", "Cargo.lock", "Makefile=test:"}, "go mod download; cargo fetch --locked", "go test ./...; cargo test --workspace --locked"},
		{"uv", []string{"uv.lock", "pyproject.toml=[tool.pytest]"}, "uv sync --frozen --all-extras", "uv run --no-sync python -m pytest -q"},
		{"pip", []string{"requirements.txt", "tests/__init__.py"}, "python3 -m venv ~/venv; ~/venv/bin/python -m pip install --quiet -r requirements.txt", "~/venv/bin/python -m unittest"},
		{"Maven", []string{"pom.xml"}, "mvn -B -q validate", "mvn -B test"},
		{"Gradle's wrapper", []string{"build.gradle.kts", "gradlew"}, "sh gradlew --no-daemon -q dependencies", "sh gradlew --no-daemon test"},
		{"a note among the scripts", []string{`package.json={"scripts":{"//":["a note"],"test":"jest"}}`}, "", "npm run test"},
		{"a target among others", []string{"Makefile=lint test : all"}, "", "make test"},
		{"a variable or a recipe is no target", []string{"Makefile=test ::= 1\nall:\n\techo check: done"}, "", ""},
		{"make", []string{"Makefile=unittest:\ncheck: all"}, "", "make check"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			files := fstest.MapFS{}
			for _, file := range tt.files {
				name, content, _ := strings.Cut(file, "=")
				files[name] = &fstest.MapFile{Data: []byte(content)}
			}
			plan := detect.Project(files)
			if setup, qa := strings.Join(plan.Setup, "; "), strings.Join(plan.QA, "; "); setup != tt.setup || qa != tt.qa {
				t.Errorf("got %q and %q, want %q and %q", setup, qa, tt.setup, tt.qa)
			}
		})
	}
}

func TestProgram(t *testing.T) {
	for script, want := range map[string]string{
		"go test ./...":            "go",
		"# Lint first.\n\nmake; b": "make",
		"CI=1 ./check.sh":          "./check.sh",
		"PATH=bin check":           "",
		`"$TOOL" test`:             "",
		"A='b c' make":             "",
		"(cd a && make)":           "",
	} {
		if got := detect.Program(script); got != want {
			t.Errorf("Program(%q) = %q, want %q", script, got, want)
		}
	}
}

// FuzzProject holds that a project's files choose among our commands, and never write them.
func FuzzProject(f *testing.F) {
	f.Add(`{"packageManager": "pnpm@9; canary", "scripts": {"test": "canary"}, "dependencies": {"a": "1"}}`, "[project]\npytest", "test canary:")
	f.Fuzz(func(t *testing.T, node, python, makefile string) {
		plan := detect.Project(fstest.MapFS{"package.json": {Data: []byte(node)}, "pyproject.toml": {Data: []byte(python)}, "Makefile": {Data: []byte(makefile)}})
		ours := []string{"npm", "pnpm", "yarn", "bun", "corepack", "python3", "~/venv/bin/python", "make"}
		for _, command := range slices.Concat(plan.Setup, plan.QA) {
			if !slices.Contains(ours, detect.Program(command)) || strings.Contains(command, "canary") || strings.ContainsAny(command, ";&|$`\n") {
				t.Errorf("it would run %q", command)
			}
		}
		// A round puts the program's name into a command of its own.
		if program := detect.Program(makefile); strings.ContainsAny(program, " \t\n;&|$`'\"()<>") {
			t.Errorf("the program of %q is %q", makefile, program)
		}
	})
}

func TestDerivable(t *testing.T) {
	tests := []struct {
		name, lock, changed string
		want                bool
	}{
		{"its own manifest", "package-lock.json", "package.json", true},
		{"a workspace's manifest", "web/pnpm-lock.yaml", "web/ui/package.json", true},
		{"a gem's specification", "Gemfile.lock", "tea.gemspec", true},
		{"go.sum always is", "go.sum", "main.go", true},
		{"not another ecosystem's", "package-lock.json", "tools/pyproject.toml", false},
		{"not another directory's", "web/yarn.lock", "website/package.json", false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := detect.Derivable(tt.lock, []string{tt.lock, tt.changed}); got != tt.want {
				t.Errorf("got %v, want %v", got, tt.want)
			}
		})
	}
}
