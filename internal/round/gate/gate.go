// Package gate judges a patch, and the agent's claims about it.
//
// Parse reads a diff, and Policy.Check holds it to the rules in rules.go. Two
// of those read code: test_weakened (weakened*.go) sees it as tests and checks
// (language.go, lex.go, suite.go), and supply_chain as the entries of manifests
// (manifest.go, outline.go). Facts.Judge checks the claims.
//
// It is pure: it may import pull, task, text, config, workflow and a diff
// parser, and nothing that does I/O.
package gate

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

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
		for _, o := range rules[rule](p, patch) {
			if o.unwaivable || !p.allows(rule) {
				found = append(found, Violation{Rule: rule, Path: p.Secrets.Redact(o.path), Detail: p.Secrets.Redact(o.detail)})
			}
		}
	}
	return found
}

func (p Policy) allows(rule task.Rule) bool { return slices.Contains(p.Allowed, rule) }
