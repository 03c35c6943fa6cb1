// Package doctor checks an installation, and gives each fault with its fix.
// What it cannot see, it says it cannot see. It changes nothing. It may import
// any package but pilot and cli.
package doctor

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/round"
	"github.com/org/pr-autopilot/internal/setup"
)

// Patient is an installation.
type Patient struct {
	GitHub     *github.Client
	Repository pull.Repository
	// Workflows are those of the default branch.
	Workflows  setup.Workflows
	ConfigPath string
	// Checkout is nil if there is none. Its files are checked in place of the default branch's, so that a fix shows before it is pushed.
	Checkout fs.FS
	// Round is the surroundings of a round on this machine, and Rehearse asks for setup and QA to be run in them.
	Round    round.Env
	Rehearse bool
}

// Finding is the result of one check.
type Finding struct {
	Check  string `json:"check"`
	Result Result `json:"result"`
	Detail string `json:"detail"`
	// Fix says what to do, and Command does it.
	Fix     string `json:"fix,omitempty"`
	Command string `json:"command,omitempty"`
}

// Result is how a check came out.
type Result string

// The results.
const (
	OK Result = "ok"
	// Warning works, but less well than it could.
	Warning Result = "warning"
	Failure Result = "failure"
	// Unseen could not be checked from here.
	Unseen Result = "unseen"
)

// exam is the checks so far, and what later ones need of earlier ones.
type exam struct {
	Patient
	gh       setup.GH
	findings []Finding
	check    string

	config config.Config
	// given has the inputs and secrets that the workflow passes. It is nil if there is no workflow.
	given map[string]string
}

// Examine runs every check.
func Examine(ctx context.Context, p Patient) []Finding {
	e := &exam{Patient: p, gh: setup.GH{Repository: p.Repository}}
	for _, step := range []struct {
		name string
		run  func(context.Context)
	}{
		{"workflow", e.checkWorkflow},
		{"config", e.checkConfig},
		{"secrets", e.checkSecrets},
		{"label", e.checkLabel},
		{"branch rules", e.checkRules},
		{"pull requests", e.checkOpening},
		{"reviewers", e.checkReviewers},
		{"sandbox", e.checkSandbox},
		{"setup and QA", e.checkScripts},
	} {
		e.check = step.name
		step.run(ctx)
	}
	return e.findings
}

// found notes a finding, and returns it so that its fix can be added at once.
func (e *exam) found(result Result, format string, args ...any) *Finding {
	e.findings = append(e.findings, Finding{Check: e.check, Result: result, Detail: fmt.Sprintf(format, args...)})
	return &e.findings[len(e.findings)-1]
}

func (f *Finding) fix(format string, args ...any) { f.Fix = fmt.Sprintf(format, args...) }

func (f *Finding) run(command string) { f.Command = command }

// sees reports whether a request succeeded, and says so if it did not.
func (e *exam) sees(err error) bool {
	if err != nil {
		e.found(Unseen, "Cannot %v", err)
	}
	return err == nil
}

func (e *exam) branch() string { return e.Repository.Default.Branch }
