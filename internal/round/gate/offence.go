package gate

import (
	"fmt"
	"strings"
)

// offence is what a rule finds. The agent is sent its detail, which says what is wrong and where.
type offence struct {
	path, detail string // no path stands for the patch as a whole
	unwaivable   bool
}

func offencef(path, format string, args ...any) offence {
	return offence{path: path, detail: fmt.Sprintf(format, args...)}
}

// onePerFile makes one offence of each file's first few, since a deleted file can have hundreds.
func (p Policy) onePerFile(offences []offence) []offence {
	const shown, longest = 3, 160
	var merged []offence
	details, seen := map[string][]string{}, map[offence]bool{}
	for _, o := range offences {
		// Once it is cut, a secret could no longer be found.
		o.detail = p.Secrets.Redact(o.detail)
		if runes := []rune(o.detail); len(runes) > longest {
			o.detail = string(runes[:longest]) + "…`"
		}
		if seen[o] {
			continue
		}
		// A protected file is refused already.
		if details[o.path] == nil && (o.path == "" || !p.Protects(o.path)) {
			merged = append(merged, offence{path: o.path})
		}
		details[o.path], seen[o] = append(details[o.path], o.detail), true
	}
	for i, o := range merged {
		all := details[o.path]
		merged[i].detail = strings.Join(all[:min(shown, len(all))], "; ")
		if len(all) > shown {
			merged[i].detail += fmt.Sprintf("; and %d more", len(all)-shown)
		}
	}
	return merged
}
