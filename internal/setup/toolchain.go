package setup

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// toolchain is what a runner lacks, or has in a version that a project may not want.
type toolchain struct {
	programs []string
	action   string
	// input names the version, which comes from the first of files, or else from the project's own CI.
	input string
	files []string
	// fallback is the version when the project names none. Without one, the runner's own will do.
	fallback string
	// with is its other inputs. No cache is kept, since nothing is checked out to key it by.
	with string
}

func toolchains() []toolchain {
	return []toolchain{
		// A go.mod names only the oldest Go that will do.
		{programs: []string{"go"}, action: "actions/setup-go@v6", input: "go-version", fallback: "stable", with: "cache: false"},
		{
			programs: []string{"node", "npm", "npx", "pnpm", "yarn", "corepack"}, action: "actions/setup-node@v6",
			input: "node-version", files: []string{".nvmrc", ".node-version"}, with: "package-manager-cache: false",
		},
		{programs: []string{"bun", "bunx"}, action: "oven-sh/setup-bun@v2", input: "bun-version", files: []string{".bun-version"}, fallback: "latest"},
		{programs: []string{"python", "python3", "pytest"}, action: "actions/setup-python@v6", input: "python-version", files: []string{".python-version"}},
		{programs: []string{"uv", "uvx"}, action: "astral-sh/setup-uv@v7", input: "version", fallback: "latest", with: "enable-cache: false"},
		{
			programs: []string{"mvn", "mvnw", "gradle", "gradlew"}, action: "actions/setup-java@v5",
			input: "java-version", files: []string{".java-version"}, with: "distribution: temurin",
		},
		{programs: []string{"bundle", "rake", "ruby"}, action: "ruby/setup-ruby@v1", input: "ruby-version", files: []string{".ruby-version"}, fallback: "ruby"},
	}
}

// toolSteps are the steps that install what setup and QA run, as lines of YAML.
func (s Survey) toolSteps(cfg config.Config) []string {
	setup, qa := Scripts(cfg, s.Scripts)
	// The last part of a path is the program, as in ./gradlew or bin/rake.
	words := strings.FieldsFunc(setup+"\n"+qa, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(";&|()", r) })
	for i, word := range words {
		words[i] = path.Base(word)
	}
	var lines []string
	for _, t := range toolchains() {
		version := cmp.Or(t.pinnedIn(s.Checkout), t.usedBy(s.Workflows.CI()), t.fallback)
		if version != "" && slices.ContainsFunc(t.programs, func(p string) bool { return slices.Contains(words, p) }) {
			inputs := strings.TrimSuffix(t.input+`: "`+version+`", `+t.with, ", ")
			lines = append(lines, "- uses: "+t.action, "  with: {"+inputs+"}")
		}
	}
	return lines
}

func (t toolchain) pinnedIn(checkout fs.FS) string {
	for _, file := range t.files {
		data, _ := fs.ReadFile(checkout, file)
		if first, _, _ := strings.Cut(strings.TrimSpace(string(data)), "\n"); versionForm.In(strings.TrimSpace(first)) {
			return strings.TrimSpace(first)
		}
	}
	return ""
}

// usedBy is the version that CI gives the same action, if it gives one outright and the same everywhere.
func (t toolchain) usedBy(ci Workflows) string {
	name, _, _ := strings.Cut(t.action, "@")
	versions := map[string]bool{}
	for _, w := range ci {
		for _, job := range w.Syntax.Jobs {
			for _, action := range actionsOf(job) {
				if given := action.Inputs[t.input]; given != nil && strings.HasPrefix(action.Uses.Value, name+"@") {
					versions[given.Value.Value] = true
				}
			}
		}
	}
	if all := slices.Collect(maps.Keys(versions)); len(all) == 1 && versionForm.In(all[0]) {
		return all[0]
	}
	return ""
}

// versionForm also keeps a file's words from becoming an expression in a workflow that holds secrets.
var versionForm = lazy.Compile(`^[\w./*^~+-]{1,40}$`)
