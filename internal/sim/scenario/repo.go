package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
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
			usage: "rules BRANCH [--classic] [--check NAME] [--classic-check NAME] [--strict] [--approvals N] [--dismiss-stale] [--resolve-threads] " +
				"[--signatures] [--no-pushes] [--merge-queue]",
			do: (*story).rules,
		},
		{usage: "later DURATION", do: (*story).later},
		{usage: "repo files N", do: (*story).addFiles},
		{usage: "repo takes PATH...", do: (*story).takeFiles},
		{usage: "repo secret NAME... [--organization]", do: surely((*story).addSecrets)},
		{usage: "repo lets-actions-open-pulls", do: surely(func(s *story, _ line) { s.Settings().ActionsOpenPulls = true })},
		{usage: "repo disables-workflow", do: surely(func(s *story, _ line) { s.Settings().WorkflowState = "disabled_inactivity" })},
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

func (s *story) rules(l line) error {
	s.Rules[l.arg(0)] = forge.Rules{
		Classic:        l.has("--classic"),
		Checks:         slices.Concat(l.all("--check"), l.all("--classic-check")),
		ClassicChecks:  l.all("--classic-check"),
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

func (s *story) addSecrets(l line) {
	names := &s.Settings().Secrets
	if l.has("--organization") {
		names = &s.Settings().OrganizationSecrets
	}
	*names = append(*names, l.args()...)
}

// takeFiles puts on the default branch what the command line wrote among the fixtures.
func (s *story) takeFiles(l line) error {
	files := map[string]string{}
	for _, path := range l.args() {
		data, err := os.ReadFile(filepath.Join(s.dir, path))
		if err != nil {
			return err
		}
		files[path] = string(data)
	}
	return s.Plant(s.Branch(forge.DefaultBranch), files)
}

func (s *story) addFiles(l line) error {
	files := map[string]string{}
	for n := range l.count() {
		files[fmt.Sprintf("src/part%d/file%d.txt", n/100, n)] = strings.Repeat(fmt.Sprintf("Line of file %d.\n", n), 40)
	}
	return s.Plant(s.Branch(forge.DefaultBranch), files)
}
