package scenario

import (
	"cmp"
	"errors"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/world"
)

const defaultWorkflow = "CI"

func checkVerbs() []verb {
	return []verb{
		{
			usage: "check NAME queued|pending|success|failure|neutral|skipped|cancelled|timed_out|action_required|parked " +
				"[--on REV] [--workflow NAME] [--new-run] [--step NAME] [--log FILE] [--log-expired] [--app SLUG] [--title TEXT] " +
				"[--summary TEXT] [--text TEXT] [--annotation PLACE=MESSAGE]",
			do: (*story).check,
		},
		{usage: "status NAME pending|success|failure|error [TEXT] [--on REV] [--by WHO]", do: (*story).status},
		{usage: "ci NAME SCRIPT [--workflow NAME]", do: surely(func(s *story, l line) {
			s.AddCI(s.ctx, world.CI{Workflow: cmp.Or(l.flag("--workflow"), defaultWorkflow), Name: l.arg(0), Command: l.arg(1)})
		})},
	}
}

func (s *story) check(l line) error {
	suite, err := s.suite(l)
	if err != nil {
		return err
	}
	if l.arg(1) == "parked" {
		if suite.Run == nil || len(suite.Checks) > 0 {
			return errors.New("only a workflow run with no jobs yet can be parked")
		}
		s.Park(suite.Run)
		return nil
	}

	report := forge.Report{
		Name: l.arg(0), Outcome: forge.Outcome(l.arg(1)), Step: cmp.Or(l.flag("--step"), "Run "+l.arg(0)),
		Title: l.flag("--title"), Summary: l.flag("--summary"), Text: l.flag("--text"), LogExpired: l.has("--log-expired"),
	}
	if l.arg(1) == "pending" {
		report.Outcome = forge.InProgress
	}
	if l.has("--log") {
		if report.Log, err = s.fixture(l.flag("--log")); err != nil {
			return err
		}
	}
	for _, annotation := range l.all("--annotation") {
		at, message, _ := strings.Cut(annotation, "=")
		path, number, err := place(at)
		if err != nil {
			return err
		}
		report.Annotations = append(report.Annotations, forge.Note{Path: path, Line: number, Body: message})
	}
	s.ReportCheck(suite, report)
	return nil
}

// suite returns the one that a check line reports to. On a branch that --on names, a workflow runs for the push.
func (s *story) suite(l line) (*forge.Suite, error) {
	on := cmp.Or(l.flag("--on"), "head")
	commit, err := s.revision(on)
	if err != nil {
		return nil, err
	}
	event, branch := "push", on
	if s.current != nil && s.current.Pull != nil {
		switch {
		case on == "base":
			branch = s.pull().BaseRef
		case on == "queue":
			event = "merge_group"
		case s.Branch(on) == "":
			event, branch = "pull_request", s.pull().HeadRef
		}
	}
	if !l.has("--app") {
		run := s.RunOf(cmp.Or(l.flag("--workflow"), defaultWorkflow), event, commit, branch)
		if l.has("--new-run") {
			run = s.StartRun(run.Workflow, event, run.Actor, commit, branch)
		}
		return run.Suite, nil
	}
	app, err := s.As(strings.TrimSuffix(l.flag("--app"), "[bot]") + "[bot]")
	if err != nil {
		return nil, err
	}
	return s.AppSuite(app.Account, commit, branch), nil
}

func (s *story) status(l line) error {
	commit, err := s.revision(cmp.Or(l.flag("--on"), "head"))
	if err != nil {
		return err
	}
	by, err := s.As(cmp.Or(l.flag("--by"), "other-ci[bot]"))
	if err != nil {
		return err
	}
	return s.SetStatus(by, &forge.Status{
		Commit: commit, Context: l.arg(0), State: l.arg(1), Description: l.arg(2), TargetURL: "https://ci.example/" + commit[:7],
	})
}
