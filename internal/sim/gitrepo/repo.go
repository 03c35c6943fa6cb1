// Package gitrepo owns a bare git repository on disk, which it reads and writes with the git program. It may import a
// diff parser, and knows nothing of GitHub.
package gitrepo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// settings make the repository serve as GitHub does: filters, and any commit by its id.
const settings = `[uploadpack]
	allowFilter = true
	allowAnySHA1InWant = true
[http]
	receivepack = true
[gc]
	auto = 0
[core]
	quotePath = false
	fsync = none
`

// A Repo is a bare repository. It is not safe for concurrent use.
//
// Git has no reason to fail on a repository that only the simulator writes, so most methods return no error: they
// pass it to the function given to Init, and return a zero value.
type Repo struct {
	Dir string

	broken  func(error)
	answers map[string]string
	reader  *reader
}

// Init makes an empty repository in dir.
func Init(dir, defaultBranch string, broken func(error)) (*Repo, error) {
	r := &Repo{Dir: dir, broken: broken, answers: map[string]string{}}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	if _, err := r.try(nil, "init", "--bare", "--template=", "--initial-branch="+defaultBranch); err != nil {
		return nil, err
	}
	config, err := os.ReadFile(filepath.Join(dir, "config"))
	if err != nil {
		return nil, err
	}
	return r, os.WriteFile(filepath.Join(dir, "config"), append(config, settings...), 0o644)
}

// Borrow makes every object of the repository at source available here, and returns the commit that rev names there.
func (r *Repo) Borrow(source, rev string) (string, error) {
	r.Close() // git reads the list of borrowed objects only once
	other := &Repo{Dir: source}
	out, err := other.try(nil, "rev-parse", "--path-format=absolute", "--git-common-dir", rev+"^{commit}")
	if err != nil {
		return "", err
	}
	dir, commit, _ := strings.Cut(strings.TrimSpace(out), "\n")
	if shallow, err := os.ReadFile(filepath.Join(dir, "shallow")); err == nil {
		if err := os.WriteFile(filepath.Join(r.Dir, "shallow"), shallow, 0o644); err != nil {
			return "", err
		}
	}
	alternates := filepath.Join(r.Dir, "objects", "info", "alternates")
	return commit, os.WriteFile(alternates, []byte(filepath.Join(dir, "objects")+"\n"), 0o644)
}

// Env is the environment for running git without the machine's own settings.
func Env() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
}

func (r *Repo) try(stdin io.Reader, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("git", slices.Concat([]string{"--literal-pathspecs"}, args)...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = r.Dir, Env(), stdin, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w: %s", strings.Join(args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), err
}

func (r *Repo) run(stdin io.Reader, args ...string) string {
	out, err := r.try(stdin, args...)
	if err != nil {
		r.broken(err)
	}
	return out
}

// ask runs a command whose arguments are object ids, so that its answer never changes. Exit status 1 is git's "no",
// which gives "".
func (r *Repo) ask(args ...string) string {
	key := strings.Join(args, "\x00")
	answer, known := r.answers[key]
	if !known {
		var err error
		if answer, err = r.try(nil, args...); err != nil {
			answer = ""
			if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
				r.broken(err)
			}
		}
		r.answers[key] = answer
	}
	return answer
}
