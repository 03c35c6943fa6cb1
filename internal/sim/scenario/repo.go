package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/gitrepo"
	"github.com/org/pr-autopilot/internal/sim/hub"
)

const configPath = ".github/pr-autopilot.yml"

func repoVerbs() []verb {
	return []verb{
		{usage: "config LINE...", do: func(s *story, l line) error { return s.addConfig(strings.Join(l.args(), "\n")) }},
		{usage: "repo import PATH [REV]", do: (*story).importRepo},
		{usage: "repo private", do: func(s *story, _ line) error { s.Private = true; return nil }},
		{usage: "repo allows merge|squash|rebase...", do: surely(func(s *story, l line) { s.Methods = l.args() })},
		{usage: "person NAME none|read|triage|write|maintain|admin", do: (*story).person},
		{
			usage: "push WHO BRANCH [FILE...] [--delete PATH] [--rename OLD=NEW] [--message TEXT] [--merge REV] [--force] [--onto REV] [--at REV]",
			do:    (*story).push,
		},
		{
			usage: "rules BRANCH [--classic] [--check NAME] [--strict] [--approvals N] [--dismiss-stale] [--resolve-threads] " +
				"[--signatures] [--no-pushes] [--merge-queue]",
			do: (*story).rules,
		},
		{usage: "later DURATION", do: (*story).later},
		{
			usage: "github fails PATTERN [--with 502|502-after|403|secondary-limit] [--field NAME] [--retry-after DURATION] " +
				"[--skip N] [--times N] [--always]",
			do: (*story).fail,
		},
		{usage: "before PATTERN COMMAND...", do: (*story).before},
		{usage: "github quirk " + strings.Join(each(forge.Quirks(), func(q forge.Quirk) string { return string(q) }), "|") + " [--off]", do: surely(func(s *story, l line) {
			s.Quirks[forge.Quirk(l.arg(0))] = !l.has("--off")
		})},
		{usage: "github recovers", do: func(s *story, _ line) error { s.Mend(); return nil }},
		{usage: "github allows N", do: func(s *story, l line) error { s.Drain(l.number("", 0)); return nil }},
	}
}

func (s *story) addConfig(lines string) error {
	if lines == "" {
		return nil
	}
	tip := s.Branch(forge.DefaultBranch)
	config, _ := s.Git.File(tip, configPath)
	return s.Plant(tip, map[string]string{configPath: config + lines + "\n"})
}

func (s *story) importRepo(l line) error {
	if len(s.Events) > 0 {
		return errors.New("`repo import` has to come before anything happens in the repository")
	}
	commit, err := s.Git.Borrow(s.beside(l.arg(0)), cmp.Or(l.arg(1), "HEAD"))
	if err != nil {
		return err
	}
	return s.Plant(commit, s.project)
}

func (s *story) person(l line) error {
	role := forge.Role(l.arg(1))
	if role == "none" {
		role = forge.NoRole
	}
	s.AddAccount(l.arg(0), role)
	return nil
}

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
	draft := gitrepo.Draft{Parents: []string{parent}, Author: s.Sign(l.by.Account), Message: "Change the project"}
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

func (s *story) rules(l line) error {
	s.Rules[l.arg(0)] = forge.Rules{
		Classic:        l.has("--classic"),
		Checks:         l.all("--check"),
		Strict:         l.has("--strict"),
		Approvals:      l.number("--approvals", 0),
		DismissStale:   l.has("--dismiss-stale"),
		ResolveThreads: l.has("--resolve-threads"),
		Signatures:     l.has("--signatures"),
		NoPushes:       l.has("--no-pushes"),
		MergeQueue:     l.has("--merge-queue"),
	}
	return nil
}

func (s *story) later(l line) error {
	d, err := parseDuration(l.arg(0))
	s.Advance(d)
	return err
}

func (s *story) before(l line) error {
	match, err := regexp.Compile(l.arg(0))
	if err == nil {
		_, _, err = parse(l.args()[1:])
	}
	s.Inject(hub.Fault{Match: match, Times: 1, Interlude: func() {
		if err := s.playAside(l.args()[1:]); err != nil {
			s.Report(err)
		}
	}})
	return err
}

func (s *story) fail(l line) error {
	match, err := regexp.Compile(l.arg(0))
	if err != nil {
		return err
	}
	fault := hub.Fault{
		Kind: hub.FaultKind(cmp.Or(l.flag("--with"), string(hub.BadGateway))), Match: match, Field: l.flag("--field"),
		Skip: l.number("--skip", 0), Times: l.number("--times", 1), RetryAfter: time.Minute,
	}
	if l.has("--field") {
		fault.Kind = hub.Partial
	}
	if l.has("--always") {
		fault.Times = -1
	}
	if l.has("--retry-after") {
		fault.RetryAfter, err = parseDuration(l.flag("--retry-after"))
	}
	s.Inject(fault)
	return err
}
