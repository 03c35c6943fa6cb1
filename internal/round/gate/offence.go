package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
)

// offence is one way in which a file breaks a rule.
type offence struct{ path, detail string }

func offencef(path, format string, args ...any) offence {
	return offence{path, fmt.Sprintf(format, args...)}
}

// onePerFile gives each file's first few offences, since a deleted file can have hundreds.
func (p Policy) onePerFile(rule task.Rule, offences []offence) []Violation {
	const shown, longest = 3, 160
	var found []Violation
	details := map[string][]string{}
	for _, o := range offences {
		if p.Protects(o.path) {
			continue // it is refused already
		}
		if details[o.path] == nil {
			found = append(found, Violation{Rule: rule, Path: o.path})
		}
		// Once it is cut, a secret could no longer be found.
		detail := p.Secrets.Redact(o.detail)
		if runes := []rune(detail); len(runes) > longest {
			detail = string(runes[:longest]) + "…`"
		}
		if !slices.Contains(details[o.path], detail) {
			details[o.path] = append(details[o.path], detail)
		}
	}
	for i, v := range found {
		all := details[v.Path]
		if found[i].Detail = strings.Join(all[:min(shown, len(all))], "; "); len(all) > shown {
			found[i].Detail += fmt.Sprintf("; and %d more", len(all)-shown)
		}
	}
	return found
}
