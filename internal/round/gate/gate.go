// Package gate judges a patch, and the agent's claims about it. It is pure: it may
// import pull, task, text, config, workflow and a diff parser, and nothing that does I/O.
package gate

import (
	"fmt"
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/text"
)

// Rule is the name by which people know a rule, and waive it.
type Rule string

// The rules.
const (
	ProtectedPath   Rule = "protected_path"
	TestWeakened    Rule = "test_weakened"
	SupplyChain     Rule = "supply_chain"
	SpecialFile     Rule = "special_file"
	TooLarge        Rule = "too_large"
	ConflictMarkers Rule = "conflict_markers"
	Secret          Rule = "secret"
	WorkflowInvalid Rule = "workflow_invalid"
)

// Rules lists the rules.
func Rules() []Rule {
	return []Rule{ProtectedPath, TestWeakened, SupplyChain, SpecialFile, TooLarge, ConflictMarkers, Secret, WorkflowInvalid}
}

// rules has one function for each rule, in a file of the rule's name.
var rules = []func(Policy, Patch) []Violation{
	protectedPath, testWeakened, supplyChain, specialFile, tooLarge, conflictMarkers, secret, workflowInvalid,
}

// Policy is what a patch is held to.
type Policy struct {
	config.Gate
	Allowed []string // rules that a writer waived
	Secrets *text.Secrets
}

// Violation is one way in which a patch breaks a rule.
type Violation struct {
	Rule   Rule   `json:"rule"`
	Path   string `json:"path"` // empty if it is the patch as a whole
	Detail string `json:"detail"`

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
	for _, rule := range rules {
		found = append(found, rule(p, patch)...)
	}
	for i, v := range found {
		found[i].Path, found[i].Detail = p.Secrets.Redact(v.Path), p.Secrets.Redact(v.Detail)
	}
	return slices.DeleteFunc(found, func(v Violation) bool { return !v.firm && p.allows(v.Rule) })
}

func (p Policy) allows(rule Rule) bool {
	return slices.Contains(p.Allowed, string(rule))
}
