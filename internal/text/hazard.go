package text

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// hazard is text that something would act on. In its pattern, an empty group
// stands where the antidote goes.
type hazard struct {
	pattern  func() *regexp.Regexp
	antidote string
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const (
	lineStart = `(?m)^[\t\p{Z}]*`

	botHandles = `claude|codex|copilot|coderabbit|cursor|greptile|gemini|sourcery|qodo|codium|devin|dependabot|renovate|mergify|bors|openhands|jules|ellipsis`
	ciNames    = `(?:ci|cd|actions|azp|azurepipelines|appveyor|travis|circle|circleci|netlify|vercel|release)`
	issue      = `(?:[\w.-]+/[\w.-]+)?#\d|gh-\d|https?://\S+/(?:issues|pull)/\d`
	closes     = `[\s:*_~\[<]*(?:` + issue + `)`
)

// mention spares an @ within a word, as in checkout@v4, unless what precedes it
// becomes a link and so leaves the @ at the start of its own text.
var mention = lazily(`(?:^|[^A-Za-z0-9]|[@#][\w.-]+|(?:www\.|://)[\w.:-]+)@()[A-Za-z0-9]`)

// runnerCommands get a visible space, since the runner compares strings in a
// way that may pass over an invisible character.
var runnerCommands = []hazard{
	{lazily(lineStart + `:():`), " "},
	{lazily(`##()\[`), " "},
}

// rawCommands are read from the raw text, so they act from inside code too.
var rawCommands = []hazard{
	// A bot's name with a slash after it is a package's scope.
	{lazily(`(?i)@()(?:` + botHandles + `)[\w-]*(?:[^\w/-]|/\W|/?$)`), joiner},
	{lazily(`(?i)(?:b()ugbot\s+run|c()ursor\s+review)\b`), joiner},
	{lazily(`(?i)\B/()gemini(?:\s|$)`), joiner},
	{lazily(`(?i)` + lineStart + `/()(?:autopilot|review|improve|describe|ask|agentic_\w+|lgtm|approve|merge|close|retest|ok-to-test)(?:\s|$)`), joiner},
	{lazily(`(?i)(?:c()lose[sd]?|f()ix(?:e[sd])?|r()esolve[sd]?)` + closes), joiner},
	{lazily(`(?i)\[()(?:(?:skip|no)[ _-]` + ciNames + `|` + ciNames + `[ _-]skip)\]`), joiner},
	{lazily(`(?i)s()kip-checks\s*:|\*N()O_CI\*`), joiner},
	{lazily(`(?i)` + lineStart + `:():(?:(?:add|remove|save|set|stop)-\w+|debug|echo|(?:end)?group|error|notice|warning)\b`), " "},
	{lazily(`##()\[`), " "},
	{lazily(`<()!--\s*pr-autopilot`), joiner},
}

// markup acts only outside code.
var markup = []hazard{
	{mention, joinerInProse},
	// No tag's name holds a colon, so <https://…> stays a link.
	{lazily(`<()(?:[/!?]|[A-Za-z][A-Za-z0-9-]*(?:[^A-Za-z0-9:-]|$))`), joinerInProse},
	{lazily(`!()\[`), joinerInProse},
	// An entity can spell an @, a letter or a hidden character.
	{lazily(`&()(?:#|[A-Za-z][A-Za-z0-9]*;)`), joinerInProse},
	// A link's definition is not shown, and turns our own brackets into links.
	{lazily(`\]():`), joinerInProse},
	{lazily(lineStart + `/()[A-Za-z][\w-]*(?:\s|$)`), joinerInProse},
	{lazily(lineStart + `:():`), joinerInProse},
	// GitHub draws these fences, or offers to commit them, where others are only shown.
	{lazily("(?i)(?:```|~~~)[ \t]*()(?:mermaid|suggestion|math|geojson|topojson|stl)"), joiner},
}

// commitHazards are what a commit message can do besides rawCommands.
var commitHazards = []hazard{
	{mention, joiner},
	{lazily(`<()!--`), joiner},
	{lazily(`(?i)` + lineStart + `[a-z]()(?:[\w-]*-(?:by|id|to|of)|c|REAKING[ -]CHANGE|elease-as)[ \t]*:`), joiner},
}

// places returns the offsets in s that need the antidote, in order.
func (h hazard) places(s string) []int {
	var places []int
	for _, match := range h.pattern().FindAllStringSubmatchIndex(s, -1) {
		for group := 2; group < len(match); group += 2 {
			if match[group] >= 0 {
				places = append(places, match[group])
			}
		}
	}
	return places
}

func defuse(s string, lists ...[]hazard) string {
	for _, hazards := range lists {
		for _, h := range hazards {
			// One match may use up the start of the next, as in "<a<b>".
			for places := h.places(s); len(places) > 0; places = h.places(s) {
				s = insert(s, places, h.antidote)
			}
		}
	}
	return s
}

func insert(s string, places []int, addition string) string {
	var b strings.Builder
	done := 0
	for _, place := range places {
		b.WriteString(s[done:place])
		b.WriteString(addition)
		done = place
	}
	return b.String() + s[done:]
}

var terminalEscape = lazily(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))`)

// printable returns valid UTF-8 with one kind of line break and nothing hidden.
func printable(s string) string {
	if strings.Contains(s, "\x1b") {
		s = terminalEscape().ReplaceAllString(s, "")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029':
			return '\n'
		case isHidden(r):
			return -1
		default:
			return r
		}
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// isHidden spares the two joiners that emoji and some scripts are written with.
func isHidden(r rune) bool {
	if r == '\n' || r == '\t' || r == '\u200c' || r == '\u200d' {
		return false
	}
	return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

// clean is the first step for all untrusted text.
func clean(s string) string { return (*Secrets)(nil).Redact(printable(s)) }
