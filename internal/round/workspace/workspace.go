// Package workspace is a round's own git repository: it fetches, merges, freezes
// what the agent changed, commits and pushes. It may import pull, task and machine.
//
// The work tree is hostile. Git never takes a setting, hook or filter from it,
// and our own code touches it only through an os.Root.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/task"
)

// Our own names for the branches, whatever theirs are. The agent sees them too.
const (
	headBranch    = "pull-request"
	baseBranch    = "base"
	trustedBranch = "trusted"
)

const gitConfig = `[core]
	repositoryformatversion = 0
	fsync = none
	quotepath = false
	logallrefupdates = false
[gc]
	auto = 0
[fetch]
	unpacklimit = 1
[merge]
	conflictstyle = diff3
`

// rawAttributes outrank a repository's own, so that a file's bytes are its blob's and no diff is hidden.
const rawAttributes = "* -text !eol -ident !working-tree-encoding !diff !merge !conflict-marker-size\n"

// plainGitDir, within the git directory, is one that has no rawAttributes.
const plainGitDir = "plain"

// litter is what people leave to their own global ignore file.
const litter = "__pycache__/\n**/node_modules/.cache/\n"

// Tree is the id of a git tree.
type Tree string

// Workspace is one checkout of a pull request's head.
type Workspace struct {
	// GitDir is where we run git. A sandbox may only read it.
	GitDir string
	// WorkTree holds a .git of its own, which is for the sandbox alone.
	WorkTree string
	// MayConvert says whether an edit of a file's text may change its line endings too, which else is taken for a tool's accident.
	MayConvert func(path string) bool

	// Fetch sets these.
	Head, Base pull.Commit
	HeadTree   Tree
	Revisions  []task.Revision // newest first
	related    bool            // head and base have an ancestor in common
	behind     bool            // the base has commits that the head lacks
	trusted    bool            // the default branch was fetched

	start     Tree // the head, or its merge with the base
	baseline  Tree // start, as setup left it
	merging   bool
	leftovers map[string]bool // untracked files, and directories ending in a slash, that are not the agent's

	root    *os.Root
	remote  string
	program string
	environ machine.Environ
}

// New makes an empty repository under dir.
func New(dir, remote string, environ machine.Environ) (*Workspace, error) {
	program, ok := environ.Find("git")
	if !ok {
		return nil, errors.New("git is not on PATH: install git 2.38 or later")
	}
	w := &Workspace{
		GitDir: filepath.Join(dir, "git"), WorkTree: filepath.Join(dir, "work"),
		MayConvert: func(string) bool { return false },
		leftovers:  map[string]bool{}, remote: remote, program: program, environ: environ,
	}
	if err := w.create(); err != nil {
		return nil, fmt.Errorf("create the work tree: %w", err)
	}
	return w, nil
}

func (w *Workspace) create() (err error) {
	if err := errors.Join(os.MkdirAll(w.GitDir, 0o700), os.MkdirAll(w.WorkTree, 0o755)); err != nil {
		return err
	}
	gitDir, err := os.OpenRoot(w.GitDir)
	if err != nil {
		return err
	}
	defer gitDir.Close()
	err = errors.Join(
		initRepository(gitDir),
		gitDir.MkdirAll(plainGitDir+"/refs", 0o755),
		replaceFile(gitDir, plainGitDir+"/HEAD", "ref: refs/heads/"+headBranch+"\n"),
	)
	if err != nil {
		return err
	}
	w.root, err = os.OpenRoot(w.WorkTree)
	return err
}

// initRepository is git init, less a process and the machine's templates.
func initRepository(dir *os.Root) error {
	return errors.Join(
		dir.MkdirAll("objects", 0o755),
		dir.MkdirAll("refs/heads", 0o755),
		replaceFile(dir, "HEAD", "ref: refs/heads/"+headBranch+"\n"),
		replaceFile(dir, "config", gitConfig),
		replaceFile(dir, "info/attributes", rawAttributes),
		replaceFile(dir, "info/exclude", litter),
	)
}

// replaceFile does not write through whatever has the name already.
func replaceFile(dir *os.Root, name, content string) error {
	if err := errors.Join(dir.RemoveAll(name), dir.MkdirAll(filepath.Dir(name), 0o755)); err != nil {
		return err
	}
	return dir.WriteFile(name, []byte(content), 0o644)
}

// Files is the work tree, for reading.
func (w *Workspace) Files() fs.FS { return w.root.FS() }

// Close releases the work tree. It removes no file.
func (w *Workspace) Close() error { return w.root.Close() }
