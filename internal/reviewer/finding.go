package reviewer

import (
	"html"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
)

// Finding is one thing that a bot asks for, without the noise around it.
type Finding struct {
	Path     string        `json:"path"`
	Line     int           `json:"line"`
	Severity pull.Severity `json:"severity"`
	Text     string        `json:"text"`
}

func newFinding(m markup) Finding { return Finding{Severity: severity(m, pull.High), Text: tidy(m)} }

func (f Finding) at(path, line string) Finding {
	f.Path = strings.TrimSpace(path)
	f.Line, _ = strconv.Atoi(line) // no line stands for the whole file
	return f
}

var placeInCode = lazily("(?:<code>|`)([^<`\n]+?):(\\d+)[-\\d]*(?:</code>|`)")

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

// severityLabels are the ways in which bots label a finding, the most exact
// first. Each is tied to its place, since a finding's prose may use any word.
var severityLabels = []pattern{
	lazily(`(?i)^[^\n]*?(?:_|<em>|\*)(?:🔴|🟠|🟡|🔵) (critical|major|minor|trivial)`),
	lazily(`(?i)^[^\n]*?(?:alt="|!\[)(?:security-)?(P[0-3]|critical|high|medium|low|action required|(?:remediation|review) recommended|advisory|optional|informational)\b`),
	lazily(`(?im)^(?:<!-- )?\*\*(critical|high|medium|low) severity\*\*`),
	lazily(`(?i)^[^\w\n]*(logic|syntax|style|nit|nitpick|suggestion|question|praise|issue \((?:complexity|code-quality|typo)\))(?: \([\w -]+\))?(?:\*\*)?[:\]]`),
	lazily(`(?i)^_[^\w\n]*(nitpick|refactor suggestion|verification agent)`),
	lazily(`^(?:\*\*)?(🔴|🟡|🟣)`),
}

func severity(m markup, fallback pull.Severity) pull.Severity {
	m = m.without(leadingNothing)
	for _, label := range severityLabels {
		switch strings.ToLower(m.capture(label)) {
		case "":
			continue
		case "minor", "medium", "p2", "remediation recommended", "review recommended", "suggestion", "question",
			"refactor suggestion", "verification agent", "issue (complexity)", "issue (code-quality)":
			return pull.Medium
		case "trivial", "low", "p3", "advisory", "optional", "informational", "style", "nit", "nitpick", "praise",
			"issue (typo)", "🟡", "🟣":
			return pull.Low
		default:
			return pull.High
		}
	}
	return fallback
}

var (
	leadingNothing = lazily(`^(?:\s|<!--[^*>]*-->)+`)
	hiddenComment  = lazily(`(?s)<!--.*?-->`)

	// noisyFold titles what repeats a finding, or tells how the bot came to it.
	noisyFold = lazily(`(?i)prompt (?:for|to fix)|agent prompt|analysis chain|static analysis|review (?:info|details)|learnings|\btools\b|\btips?\b|` +
		`extended reasoning|why this was flagged|about codex|consider sharing|autofix|fix (?:all|with)`)

	noise = []pattern{
		hiddenComment,
		// Buttons and badges. A button's link can hold the whole finding again, or a key.
		lazily(`(?is)<a\b[^>]*>\s*(?:<picture>.*?</picture>|<img\b[^>]*>)\s*</a>|<picture>.*?</picture>|<img\b[^>]*>`),
		lazily(`\[!\[[^\]\n]*\]\([^)\n]*\)\]\([^)\n]*\)|!\[[^\]\n]*\]\([^)\n]*\)(?:</sub>)* *`),
		lazily(`(?im)^(?:<su[bp]>.*</su[bp]>|Useful\? React with.*|Was this report helpful\?.*|_[^\n]*_ \| _[^\n]*_|\*\*\w+ severity\*\*|\*\*Reviewed commit:.*|` +
			`> (?:‼️ \*\*IMPORTANT|Carefully review the code before).*|- \[[ x]\]  .*)[ \t]*$`),
		lazily(`(?i)</?(?:details|summary|blockquote|su[bp]|div|pre|code|strong|em|b|i|br|hr|h[1-6]|a|p|table|tbody|thead|t[rdh]|ul|li)(?: +(?:open|[\w-]+=(?:"[^"]*"|'[^']*'|\w+)))* */?>`),
		lazily(`^(?:\s|---+\n)+|(?:\s|\n(?:---+|\*\*\*))+$`),
	}
	entity    = lazily(`&#?\w+;`)
	emptyRuns = lazily(`\n(?:[ \t]*\n){2,}`)
)

// tidy returns a finding's text with what a fixer needs, and nothing else.
func tidy(m markup) string {
	m = m.withoutFolds(m.foldsTitled(noisyFold))
	for _, p := range noise {
		m = m.without(p)
	}
	var b strings.Builder
	done := 0
	for _, match := range entity().FindAllStringIndex(m.masked, -1) {
		b.WriteString(m.raw[done:match[0]] + html.UnescapeString(m.raw[match[0]:match[1]]))
		done = match[1]
	}
	return emptyRuns().ReplaceAllString(strings.TrimSpace(b.String()+m.raw[done:]), "\n\n")
}
