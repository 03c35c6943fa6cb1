package task

import (
	"fmt"
	"slices"
	"strings"
)

// Rule names one of the gate's rules. It is declared here and not in the gate,
// since commands and the state name rules too, and may not import a round.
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

// Rules lists every rule, in the order in which violations are reported.
func Rules() []Rule {
	return []Rule{ProtectedPath, TestWeakened, SupplyChain, SpecialFile, TooLarge, ConflictMarkers, Secret, WorkflowInvalid}
}

// ParseRules reads the names that a person typed. Its error follows the name of the flag or field.
func ParseRules(names []string) ([]Rule, error) {
	var rules []Rule
	for _, name := range names {
		if !slices.Contains(Rules(), Rule(name)) {
			return nil, fmt.Errorf("cannot be %q; use one of: %s", name, JoinRules(Rules(), ", "))
		}
		rules = append(rules, Rule(name))
	}
	return rules, nil
}

// JoinRules writes the rules' names with a separator between them.
func JoinRules(rules []Rule, separator string) string {
	names := make([]string, len(rules))
	for i, rule := range rules {
		names[i] = string(rule)
	}
	return strings.Join(names, separator)
}
