package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// installParts are what a toolchain keeps beside its bin directory. The parent
// itself stays hidden: it may be a checkout, or hold credentials as ~/.cargo does.
var installParts = []string{
	"bin", "lib", "lib64", "libexec", "include", "share", "pyvenv.cfg", // Unix prefixes and virtual environments
	"boot", "conf", "jmods", "release", // Java
	"versions", "version", "installs", "plugins", "pyenv.d", "rbenv.d", // version managers
}

// rootVars name directories that hold a toolchain and nothing else.
var rootVars = []string{"GOROOT", "JAVA_HOME", "RUSTUP_HOME", "DOTNET_ROOT", "ANDROID_HOME", "RUNNER_TOOL_CACHE"}

// toolchains are the tools that earlier steps installed outside the system's directories.
type toolchains struct {
	paths []string // to mount read-only
	env   []string

	home    string
	private []string
}

// privateDirs hold the runner's own files. No mount may contain one.
func privateDirs(environ machine.Environ) []string {
	dirs := []string{environ.Home(), environ.Get("RUNNER_TEMP"), environ.Get("GITHUB_WORKSPACE"), "/tmp", "/run", "/etc"}
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}

func findToolchains(environ machine.Environ) toolchains {
	t := toolchains{home: environ.Home(), private: privateDirs(environ)}
	t.env = environ.Only("PYENV_ROOT", "PYENV_VERSION", "RBENV_ROOT", "VIRTUAL_ENV", "LD_LIBRARY_PATH",
		"PKG_CONFIG_PATH", "GOTOOLCHAIN", "GOFLAGS", "RUSTUP_TOOLCHAIN")

	for _, dir := range environ.Path() {
		if t.addBin(dir) {
			t.addLinkTargets(dir)
		}
	}
	// These tools look under the home directory, and the sandbox has a new one.
	if t.home != "" {
		environ = slices.Concat(machine.Environ{"RUSTUP_HOME=" + filepath.Join(t.home, ".rustup")}, environ)
	}
	for _, name := range rootVars {
		if dir := environ.Get(name); t.add(dir) || inSystemDir(dir) {
			t.env = append(t.env, name+"="+dir)
		}
	}
	return t
}

// add makes a path visible, unless it is missing, visible already, or would expose the runner's files.
func (t *toolchains) add(path string) bool {
	if !filepath.IsAbs(path) {
		return false
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || t.exposes(path) || t.exposes(resolved) {
		return false
	}
	masked := slices.ContainsFunc(t.private, func(dir string) bool { return within(path, dir) })
	if inSystemDir(path) && !masked {
		return false
	}
	t.paths = append(t.paths, filepath.Clean(path))
	return true
}

func (t *toolchains) exposes(path string) bool {
	return slices.ContainsFunc(t.private, func(dir string) bool { return within(dir, path) })
}

// addBin adds a directory of programs and the installation around it.
// It reports whether the directory may hold links that lead out of the system's.
func (t *toolchains) addBin(dir string) bool {
	if !t.add(dir) {
		return dir == "/usr/local/bin"
	}
	prefix, name := filepath.Split(filepath.Clean(dir))
	prefix = filepath.Clean(prefix)
	switch {
	case name != "bin" && name != "shims", t.exposes(prefix):
	case prefix == filepath.Join(t.home, ".local"): // whose share is the user's data
		t.add(filepath.Join(prefix, "lib"))
	case isGoRoot(prefix):
		t.add(prefix)
	default:
		for _, part := range installParts {
			t.add(filepath.Join(prefix, part))
		}
	}
	return true
}

// addLinkTargets follows programs that are links into an installation, as pipx and Homebrew make them.
func (t *toolchains) addLinkTargets(dir string) {
	entries, _ := os.ReadDir(dir) // what we cannot list, the sandbox could not use
	seen := map[string]bool{dir: true}
	for _, entry := range entries {
		if entry.Type() != fs.ModeSymlink {
			continue
		}
		target, err := filepath.EvalSymlinks(filepath.Join(dir, entry.Name()))
		if err != nil || seen[filepath.Dir(target)] || !isProgram(target) {
			continue
		}
		if parent := filepath.Dir(target); filepath.Base(parent) == "bin" {
			seen[parent] = true
			t.addBin(parent)
		} else {
			t.add(target)
		}
	}
}

func isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

func isGoRoot(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "pkg", "tool"))
	return err == nil
}
