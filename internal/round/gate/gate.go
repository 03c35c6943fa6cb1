// Package gate judges a patch, and the agent's claims about it. It is pure: it may
// import pull, task, text, config, workflow and a diff parser, and nothing that does I/O.
package gate

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// checks has the function that judges by each rule.
var checks = map[task.Rule]func(Policy, Patch) []Violation{
	task.ProtectedPath:   protectedPath,
	task.TestWeakened:    testWeakened,
	task.SupplyChain:     supplyChain,
	task.SpecialFile:     specialFile,
	task.TooLarge:        tooLarge,
	task.ConflictMarkers: conflictMarkers,
	task.Secret:          secret,
	task.WorkflowInvalid: workflowInvalid,
}

// Policy is what a patch is held to.
type Policy struct {
	config.Gate
	Allowed []task.Rule // rules that a writer waived
	Secrets *text.Secrets
}

// Violation is one way in which a patch breaks a rule.
type Violation struct {
	Rule   task.Rule `json:"rule"`
	Path   string    `json:"path"` // empty if it is the patch as a whole
	Detail string    `json:"detail"`

	firm bool // no waiver covers it
}

func (v Violation) String() string {
	if v.Path == "" {
		return fmt.Sprintf("%s: %s", v.Rule, v.Detail)
	}
	return fmt.Sprintf("%s: %s: %s", v.Rule, v.Path, v.Detail)
}

// Check lists what a patch violates.
func (p Policy) Check(patch Patch) []Violation {
	var found []Violation
	for _, rule := range task.Rules() {
		found = append(found, checks[rule](p, patch)...)
	}
	for i, v := range found {
		found[i].Path, found[i].Detail = p.Secrets.Redact(v.Path), p.Secrets.Redact(v.Detail)
	}
	return slices.DeleteFunc(found, func(v Violation) bool { return !v.firm && p.allows(v.Rule) })
}

func (p Policy) allows(rule task.Rule) bool {
	return slices.Contains(p.Allowed, rule)
}
