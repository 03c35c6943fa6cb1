package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

func (s *story) push(l line) error {
	branch, tip := l.arg(1), s.Branch(l.arg(1))
	var fork *forge.Pull
	if branch == "head" {
		if s.current == nil || s.current.Pull == nil {
			return errors.New("there is no current pull request, so no branch is `head`")
		}
		if branch, tip = s.pull().HeadRef, s.pull().Head; s.pull().Fork != nil {
			fork = s.pull()
		}
	}
	parent := cmp.Or(tip, forge.DefaultBranch)
	if l.has("--force") {
		parent += "~1"
	}
	commit, err := s.commit(l, cmp.Or(l.flag("--onto"), parent), l.args()[2:])
	if l.has("--at") {
		commit, err = s.revision(l.flag("--at"))
	}
	if err != nil {
		return err
	}
	if fork != nil {
		s.MoveHead(l.by, fork, commit)
		return nil
	}
	return s.Push(l.by, branch, commit)
}

// commit makes a commit on a parent, from files and the line's flags.
func (s *story) commit(l line, parentRev string, files []string) (string, error) {
	parent, err := s.revision(parentRev)
	if err != nil {
		return "", err
	}
	draft := gitrepo.Draft{Parents: []string{parent}, Author: s.AuthorLine(l.by.Account), Message: "Change the project"}
	if len(files) > 0 {
		path, _, _ := strings.Cut(files[0], "=")
		draft.Message = "Change " + path
	}
	if l.has("--merge") {
		other, err := s.revision(l.flag("--merge"))
		if err != nil {
			return "", err
		}
		// After a conflict, the files that the line names are the whole of the merge.
		draft.Tree, _ = s.Git.Merge(parent, other)
		draft.Parents, draft.Message = append(draft.Parents, other), "Merge "+l.flag("--merge")
	}
	for _, path := range l.all("--delete") {
		draft.Edits = append(draft.Edits, gitrepo.Delete(path))
	}
	for _, rename := range l.all("--rename") {
		from, to, ok := strings.Cut(rename, "=")
		if !ok {
			return "", fmt.Errorf("--rename takes OLD=NEW, not %q", rename)
		}
		draft.Edits = append(draft.Edits, gitrepo.Rename(from, to))
	}
	for n := range l.number("--files", 0) {
		draft.Edits = append(draft.Edits, gitrepo.Write(fmt.Sprintf("new/part%d/file%d.txt", n/100, n), fmt.Sprintln("New file", n)))
	}
	writes, err := s.writes(files)
	if err != nil {
		return "", err
	}
	draft.Edits, draft.Message = append(draft.Edits, writes...), cmp.Or(l.flag("--message"), draft.Message)
	return s.Git.Create(draft)
}
