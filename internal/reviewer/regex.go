package reviewer

import (
	"cmp"
	"math"
	"regexp"
	"strconv"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

// patterns reads a bot by the regular expressions in its config. They see the
// raw text, code included, since their author knows where the verdict stands.
type patterns struct {
	config.ReviewerOptions
	minScore int
}

func newPatterns(r config.Reviewer) *patterns {
	if r.Options.Marker == "" && r.Options.Score == "" {
		return nil
	}
	return &patterns{r.Options, r.MinScore}
}

var (
	outOf    = lazy.Compile(`^ ?/ ?(\d+)`)
	commitID = lazy.Compile(`^[0-9a-fA-F]{7,64}$`)
)

func (p *patterns) read(msg Message, m markup) Reading {
	text := m.raw
	if msg.Surface == Check {
		text = msg.Check.Title + "\n" + msg.Check.Summary + "\n" + text
	}
	if marked, _ := regexp.MatchString(p.Marker, text); !marked {
		return Reading{}
	}
	// A marker says that the bot has reviewed, and not that it is content.
	r := Reading{State: Findings}
	if p.Score != "" {
		captured, rest := firstGroup(p.Score, text)
		value, err := strconv.ParseFloat(captured, 64)
		if err != nil || !(math.Abs(value) < math.MaxInt32) {
			return Reading{}
		}
		scale, _ := parse(rest).count(outOf)
		r = scored(m, new(int(value)), cmp.Or(p.minScore, scale, fullMarks))
	}
	if p.ReviewedCommit != "" {
		if id, _ := firstGroup(p.ReviewedCommit, text); commitID.In(id) {
			r.Commit = pull.Commit(id)
		}
	}
	return r
}

// firstGroup returns what expr captures first in text, and the text after that.
func firstGroup(expr, text string) (captured, rest string) {
	re, err := regexp.Compile(expr)
	if err != nil {
		return "", "" // config.Parse has reported it
	}
	match := re.FindStringSubmatchIndex(text)
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			return text[match[i]:match[i+1]], text[match[i+1]:]
		}
	}
	return "", ""
}
