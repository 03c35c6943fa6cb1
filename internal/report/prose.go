package report

import (
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// paragraphs joins the parts that are not empty.
func paragraphs(parts ...text.Safe) text.Safe {
	return text.Join(slices.DeleteFunc(parts, text.Safe.IsZero), "\n\n")
}

// sentence ends a reason with a full stop, unless it has its own.
func sentence(s string) string {
	if s = strings.TrimSpace(s); s == "" || strings.ContainsAny(s[len(s)-1:], ".?!") {
		return s
	}
	return s + "."
}

func details(summary, body text.Safe) text.Safe {
	return text.F("<details><summary>%s</summary>\n\n%s\n\n</details>", summary, body)
}

func mentions(logins []string) text.Safe {
	all := make([]text.Safe, len(logins))
	for i, login := range logins {
		all[i] = text.Mention(strings.TrimPrefix(login, "@"))
	}
	return text.Join(all, " ")
}

func phaseName(p pull.Phase) string {
	switch p {
	case pull.NeedsHuman:
		return "needs a person"
	case pull.Ready:
		return "ready to merge"
	case pull.Held:
		return "on hold"
	case pull.Queued:
		return "in the merge queue"
	case pull.Untracked:
		return "not tracked"
	default:
		return string(p)
	}
}

func clock(t time.Time) string { return t.UTC().Format("Jan 2 15:04 UTC") }
