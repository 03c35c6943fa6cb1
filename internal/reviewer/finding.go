package reviewer

import (
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// Finding is one thing that a bot asks for, without the noise around it.
type Finding struct {
	Path     string        `json:"path"`
	Line     int           `json:"line"`
	Severity pull.Severity `json:"severity"`
	Text     string        `json:"text"`
}

func newFinding(m markup) Finding { return Finding{Severity: severity(m, pull.High), Text: tidy(m)} }

// shifting is what a bot rewrites as it carries a finding on: its place in the list, its links and their lines.
var shifting = lazy.Compile(`^\d+\.\s+`, `https?://[^\s)]+`, `\[R?\d+[-R\d]*\]`)

// Identity is what stays the same in a finding from one commit to the next.
func (f Finding) Identity() string { return f.Path + "\x00" + shifting().ReplaceAllString(f.Text, "") }

func (f Finding) at(path, line string) Finding {
	f.Path = strings.TrimSpace(path)
	f.Line, _ = strconv.Atoi(line) // no line stands for the whole file
	return f
}

var placeInCode = lazy.Compile("(?:<code>|`)([^<`\n]+?):(\\d+)[-\\d]*(?:</code>|`)")

// atPlaceIn takes the finding's place from the first `path:line` in text, if there is one.
func (f Finding) atPlaceIn(text string) Finding {
	if place := placeInCode().FindStringSubmatch(text); place != nil {
		return f.at(place[1], place[2])
	}
	return f
}

// orWhole stands in the whole of a section for items that could not be told
// apart, so that a change of layout loses no finding.
func orWhole(items []Finding, section markup) []Finding {
	if len(items) > 0 || tidy(section) == "" {
		return items
	}
	return []Finding{newFinding(section)}
}
