package sandbox

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/round/machine"
)

// isolation are the arguments that cut a command off from the machine.
var isolation = []string{"--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"}

// systemDirs hold the machine's programs and libraries.
var systemDirs = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"}

// systemSettings are the parts of /etc that programs need. The rest may hold
// keys and passwords, which a sandbox started by root could read.
var systemSettings = []string{
	"alternatives", "ld.so.cache", "group", "localtime", "os-release", "debian_version",
	"ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "pki/ca-trust", "pki/tls/certs", "pki/tls/cert.pem", "crypto-policies",
	"protocols", "services", "mime.types", "fonts",
	"java*", "maven/m2.conf", "maven/logging", "python3*", "php", "perl",
}

const (
	hostsFile = "127.0.0.1 localhost\n"
	innerPath = mountPoint + "/init"
)

// systemMounts builds the file system that every command of the box starts from.
func (b *Box) systemMounts(environ machine.Environ, tools toolchains) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	hostname, err := os.Hostname()
	if err != nil {
		return nil, err
	}
	hosts := filepath.Join(b.dir, "hosts")
	if err := os.WriteFile(hosts, []byte(hostsFile+"127.0.0.1 "+hostname+"\n"), 0o600); err != nil {
		return nil, err
	}
	// The JVM, for one, takes the home directory from here and not from HOME.
	passwd := filepath.Join(b.dir, "passwd")
	account := fmt.Sprintf("%s:x:%d:%d::%s:/bin/bash\n", cmp.Or(environ.Get("USER"), "runner"), os.Getuid(), os.Getgid(), b.Path(b.Home()))
	if err := os.WriteFile(passwd, []byte(account), 0o600); err != nil {
		return nil, err
	}

	args := slices.Concat(systemDirMounts(), []string{"--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "--tmpfs", "/dev/shm"})
	for _, dir := range privateDirs(environ) {
		if _, err := os.Stat(dir); err == nil && inSystemDir(dir) {
			args = append(args, "--tmpfs", dir)
		}
	}
	visible := tools.paths
	for _, pattern := range systemSettings {
		matches, _ := filepath.Glob("/etc/" + pattern) // the patterns are well formed
		visible = append(visible, matches...)
	}
	for _, entry := range environ.TrustVars() {
		if _, path, _ := strings.Cut(entry, "="); filepath.IsAbs(path) && !inSystemDir(path) {
			visible = append(visible, path)
		}
	}
	for _, path := range outermost(visible) {
		args = append(args, "--ro-bind-try", path, path)
	}
	for _, file := range tools.hidden {
		args = append(args, "--ro-bind", os.DevNull, file)
	}
	return append(args,
		"--ro-bind", hosts, "/etc/hosts",
		"--ro-bind", passwd, "/etc/passwd",
		"--ro-bind", self, innerPath,
		"--ro-bind", b.shims(), b.Path(b.shims()),
		"--bind", b.Home(), b.Path(b.Home()),
	), nil
}

func systemDirMounts() []string {
	var args []string
	for _, dir := range systemDirs {
		if target, err := os.Readlink(dir); err == nil {
			args = append(args, "--symlink", target, dir)
		} else {
			args = append(args, "--ro-bind-try", dir, dir)
		}
	}
	return args
}

// arguments is bubblewrap's command line up to the program to run.
func (b *Box) arguments(c Command) []string {
	args := slices.Concat(isolation, b.system)
	for _, m := range c.Mounts {
		kind := "--ro-bind"
		if m.Writable {
			kind = "--bind"
		}
		args = append(args, kind, m.Path, b.Path(m.Path))
	}
	return append(args, "--remount-ro", "/", "--chdir", b.Path(c.Dir), "--")
}

func inSystemDir(path string) bool {
	return slices.ContainsFunc(systemDirs, func(dir string) bool { return within(path, dir) })
}

// outermost drops the paths that another one covers.
func outermost(paths []string) []string {
	var kept []string
	for _, path := range slices.Sorted(slices.Values(paths)) {
		if !slices.ContainsFunc(kept, func(dir string) bool { return within(path, dir) }) {
			kept = append(kept, path)
		}
	}
	return kept
}
