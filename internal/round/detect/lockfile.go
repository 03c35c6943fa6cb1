package detect

import (
	"io/fs"
	"path"
	"slices"
)

// Relock returns the command that brings a lock file in line with its manifest, to be run in its directory.
func Relock(files fs.FS, lockFile string) (command string, ok bool) {
	switch path.Base(lockFile) {
	case "package-lock.json", "npm-shrinkwrap.json":
		return "npm install --ignore-scripts --no-audit --no-fund", true
	case "pnpm-lock.yaml":
		return launcher(files, "pnpm") + " install --no-frozen-lockfile --ignore-scripts", true
	case "yarn.lock":
		return "YARN_ENABLE_IMMUTABLE_INSTALLS=false " + launcher(files, "yarn") + " install", true
	case "bun.lock", "bun.lockb":
		return "bun install --ignore-scripts", true
	case "go.sum":
		return "go mod tidy", true
	case "Cargo.lock":
		return "cargo update --workspace", true
	case "uv.lock":
		return "uv lock", true
	case "poetry.lock":
		return "poetry lock", true
	case "Gemfile.lock":
		return "bundle lock", true
	default:
		return "", false
	}
}

// Derivable reports whether a pull request's change to a lock file follows from the other files that it changes.
// A bump within the allowed range, as Dependabot makes it, is in the lock file alone.
func Derivable(lockFile string, changed []string) bool {
	manifests := []string{"package.json", "pnpm-workspace.yaml", "Cargo.toml", "pyproject.toml", "Gemfile"}
	return path.Base(lockFile) == "go.sum" || slices.ContainsFunc(changed, func(file string) bool {
		return slices.Contains(manifests, path.Base(file)) || path.Ext(file) == ".gemspec"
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
