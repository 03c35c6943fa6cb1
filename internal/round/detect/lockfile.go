package detect

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// A lock is one kind of lock file.
type lock struct {
	// names are its own, and manifests match those of the files that it is made from.
	names, manifests []string
	// command brings it in line with them, and installs what QA will need.
	// {pnpm} and {yarn} stand for how the project starts those.
	command string
}

var nodeManifests = []string{"package.json", "pnpm-workspace.yaml"}

// inVenv has Poetry install where the detected setup did, if that ran.
const inVenv = "if [ -d " + venv + " ]; then . " + venv + "/bin/activate; fi && "

var locks = []lock{
	{[]string{"package-lock.json", "npm-shrinkwrap.json"}, nodeManifests, "npm install --ignore-scripts --no-audit --no-fund"},
	{[]string{"pnpm-lock.yaml"}, nodeManifests, "{pnpm} install --no-frozen-lockfile --ignore-scripts"},
	{[]string{"yarn.lock"}, nodeManifests, "YARN_ENABLE_IMMUTABLE_INSTALLS=false {yarn} install"},
	{[]string{"bun.lock"}, nodeManifests, "bun install --ignore-scripts"},
	{[]string{"go.sum"}, []string{"*"}, "go mod tidy"}, // it holds no versions of its own to lose
	{[]string{"Cargo.lock"}, []string{"Cargo.toml"}, "cargo update --workspace"},
	// These install in a step of their own, which may fail: extras can exclude each other, and gems may have no place. QA decides.
	{[]string{"uv.lock"}, []string{"pyproject.toml"}, "uv lock && (uv sync --all-extras --inexact || true)"},
	{[]string{"poetry.lock"}, []string{"pyproject.toml"}, "poetry lock && (" + inVenv + "poetry install --all-extras --no-root || true)"},
	{[]string{"Gemfile.lock"}, []string{"Gemfile", "*.gemspec"}, "bundle lock && (bundle install || true)"},
}

func lockOf(file string) (lock, bool) {
	for _, l := range locks {
		if slices.Contains(l.names, path.Base(file)) {
			return l, true
		}
	}
	return lock{}, false
}

// Relock returns the command that brings a lock file in line with its manifest, to be run in its directory.
func Relock(files fs.FS, lockFile string) (command string, ok bool) {
	l, ok := lockOf(lockFile)
	if !ok {
		return "", false
	}
	return strings.NewReplacer("{pnpm}", launcher(files, "pnpm"), "{yarn}", launcher(files, "yarn")).Replace(l.command), true
}

// Derivable reports whether a pull request's change to a lock file follows from a manifest that it changes, in that
// file's directory or below. A bump within the allowed range, as Dependabot makes it, is in the lock file alone.
func Derivable(lockFile string, changed []string) bool {
	l, _ := lockOf(lockFile)
	dir, _ := path.Split(lockFile)
	return slices.ContainsFunc(changed, func(file string) bool {
		return strings.HasPrefix(file, dir) && slices.ContainsFunc(l.manifests, func(pattern string) bool {
			matches, _ := path.Match(pattern, path.Base(file)) // the patterns are well formed
			return matches
		})
	})
}

// NamesDependencies reports whether a change to a file calls for setup to run again.
func NamesDependencies(file string) bool {
	names := []string{
		"package.json", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb",
		"go.mod", "Cargo.toml", "Cargo.lock", "pyproject.toml", "setup.py", "uv.lock", "poetry.lock", "Gemfile.lock", "composer.lock",
	}
	return slices.Contains(names, path.Base(file)) || slices.Contains(requirementFiles, path.Base(file))
}
