package sandbox

import (
	"errors"
	"fmt"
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

// installRecords are where package managers note a registry's address in node_modules, with any password in it.
var installRecords = []string{".modules.yaml", ".package-lock.json", ".pnpm/lock.yaml", ".yarn-integrity"}

// rootVars name directories that hold a toolchain and nothing else.
var rootVars = []string{"GOROOT", "JAVA_HOME", "RUSTUP_HOME", "DOTNET_ROOT", "ANDROID_HOME", "RUNNER_TOOL_CACHE"}

// toolchains are the tools that earlier steps installed outside the system's directories.
type toolchains struct {
	paths  []string // to mount read-only
	hidden []string // files among them to cover
	env    []string

	home     string
	checkout string
	private  []string
	seen     map[string]bool // directories of programs
}

// privateDirs hold the runner's own files. No mount may contain one.
func privateDirs(environ machine.Environ) []string {
	dirs := []string{environ.Home(), environ.Get("RUNNER_TEMP"), environ.Get("GITHUB_WORKSPACE"), "/tmp", "/run", "/etc"}
	return slices.DeleteFunc(dirs, func(dir string) bool { return !filepath.IsAbs(dir) })
}

func findToolchains(environ machine.Environ) toolchains {
	t := toolchains{home: environ.Home(), checkout: environ.Get("GITHUB_WORKSPACE"), private: privateDirs(environ), seen: map[string]bool{}}
	t.env = environ.Only("PYENV_ROOT", "PYENV_VERSION", "RBENV_ROOT", "VIRTUAL_ENV", "LD_LIBRARY_PATH",
		"PKG_CONFIG_PATH", "GOTOOLCHAIN", "GOFLAGS", "RUSTUP_TOOLCHAIN")

	for _, dir := range environ.Path() {
		t.addPrograms(dir)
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

// addPrograms adds a directory of programs and what they need to run.
func (t *toolchains) addPrograms(dir string) {
	if t.seen[dir] {
		return
	}
	t.seen[dir] = true
	if t.addBin(dir) {
		t.addLinkTargets(dir)
	}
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
	case name == ".bin" && filepath.Base(prefix) == "node_modules":
		t.addNodeModules(prefix)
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

// addNodeModules adds the packages that the programs in .bin start, unless they are a project's own.
func (t *toolchains) addNodeModules(dir string) {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil || t.inCheckout(dir) || t.inCheckout(resolved) || !t.add(dir) {
		return
	}
	for _, name := range installRecords {
		if file := filepath.Join(dir, name); exists(file) {
			t.hidden = append(t.hidden, file)
		}
	}
}

// inCheckout does not count a home that is itself kept in git.
func (t *toolchains) inCheckout(dir string) bool {
	for ; dir != t.home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if dir == t.checkout || exists(filepath.Join(dir, ".git")) {
			return true
		}
	}
	return false
}

// addLinkTargets follows programs that are links into an installation, as pipx, uv and Homebrew make them.
func (t *toolchains) addLinkTargets(dir string) {
	entries, _ := os.ReadDir(dir) // what we cannot list, the sandbox could not use
	for _, entry := range entries {
		if entry.Type() != fs.ModeSymlink {
			continue
		}
		link := filepath.Join(dir, entry.Name())
		target, err := filepath.EvalSymlinks(link)
		if err != nil || !isProgram(target) {
			continue
		}
		if parent := filepath.Dir(target); filepath.Base(parent) == "bin" {
			t.addPrograms(parent)
		} else {
			t.add(target)
		}
		// The link may get there through another, as uv's does through one for Python's minor version.
		if next, _ := os.Readlink(link); filepath.Base(filepath.Dir(next)) == "bin" {
			t.addPrograms(filepath.Dir(next))
		}
	}
}

// sharePythonPackages tells Python in a new home of what `pip install --user` put in the runner's.
// PYTHONUSERBASE would too, but it would send setup's own installs to a read-only directory.
func (t *toolchains) sharePythonPackages(newHome string) error {
	if !slices.Contains(t.paths, filepath.Join(t.home, ".local", "lib")) {
		return nil
	}
	sites, _ := fs.Glob(os.DirFS(t.home), ".local/lib/python*/site-packages") // the pattern is well formed
	for _, site := range sites {
		dir := filepath.Join(newHome, site)
		line := fmt.Appendf(nil, "import site; site.addsitedir(%+q)\n", filepath.Join(t.home, site))
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "runner.pth"), line, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

func isProgram(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0
}

func isGoRoot(dir string) bool { return exists(filepath.Join(dir, "pkg", "tool")) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
