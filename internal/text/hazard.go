package text

import (
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// hazard is text that something would act on. In its pattern, an empty group
// stands where the antidote goes.
type hazard struct {
	pattern  lazy.Regexp
	antidote string
}

const (
	lineStart = `(?m)^[\t\p{Z}]*`
	// container opens a quote or a list's item.
	container = `(?:>[ \t]*|(?:[-*+]|\d+[.)])[ \t]+)`

	botHandles = `claude|codex|copilot|coderabbit|cursor|greptile|gemini|sourcery|qodo|codium|devin|dependabot|renovate|mergify|bors|openhands|jules|ellipsis`
	ciNames    = `(?:ci|cd|actions|azp|azurepipelines|appveyor|travis|circle|circleci|netlify|vercel|release)`
	issue      = `(?:[\w.-]+/[\w.-]+)?#\d|gh-\d|https?://\S+/(?:issues|pull)/\d`
	closes     = `[\s:*_~\[<]*(?:` + issue + `)`
)

// mention spares an @ within a word, as in checkout@v4, unless what precedes it
// becomes a link and so leaves the @ at the start of its own text.
var mention = lazy.Compile(`(?:^|[^A-Za-z0-9]|[@#][\w.-]+|(?:www\.|://)[\w.:-]+)@()[A-Za-z0-9]`)

// runnerCommands get a visible space, since the runner compares strings in a
// way that may pass over an invisible character.
var runnerCommands = []hazard{
	{lazy.Compile(lineStart + `:():`), " "},
	{lazy.Compile(`##()\[`), " "},
}

// rawCommands are read from the raw text, so they act from inside code too.
var rawCommands = []hazard{
	// A bot's name with a slash after it is a package's scope. A dot earns no such exception, though
	// @cursor.setter is code: a bot that looks for its name as a word or a substring would answer.
	{lazy.Compile(`(?i)@()(?:` + botHandles + `)[\w-]*(?:[^\w/-]|/\W|/?$)`), joiner},
	{lazy.Compile(`(?i)(?:b()ugbot\s+run|c()ursor\s+review)\b`), joiner},
	{lazy.Compile(`(?i)\B/()gemini(?:\s|$)`), joiner},
	// This is how nearly every review bot is asked, so a new one needs no entry here.
	{lazy.Compile(`(?i)\B[@/]()[\w-]+ review\b`), joiner},
	{lazy.Compile(`(?i)` + lineStart + `/()(?:autopilot|review|improve|describe|ask|agentic_\w+|lgtm|approve|merge|close|retest|ok-to-test)(?:\s|$)`), joiner},
	{lazy.Compile(`(?i)(?:c()lose[sd]?|f()ix(?:e[sd])?|r()esolve[sd]?)` + closes), joiner},
	{lazy.Compile(`(?i)\[()(?:(?:skip|no)[ _-]` + ciNames + `|` + ciNames + `[ _-]skip)\]`), joiner},
	{lazy.Compile(`(?i)s()kip-checks\s*:|\*N()O_CI\*`), joiner},
	{lazy.Compile(`(?i)` + lineStart + `:():(?:(?:add|remove|save|set|stop)-\w+|debug|echo|(?:end)?group|error|notice|warning)\b`), " "},
	{lazy.Compile(`##()\[`), " "},
	{lazy.Compile(`<()!--\s*pr-autopilot`), joiner},
}

// markup acts only outside code.
var markup = []hazard{
	{mention, joinerInProse},
	// No tag's name holds a colon, so <https://…> stays a link.
	{lazy.Compile(`<()(?:[/!?]|[A-Za-z][A-Za-z0-9-]*(?:[^A-Za-z0-9:-]|$))`), joinerInProse},
	{lazy.Compile(`!()\[`), joinerInProse},
	// An entity can spell an @, a letter or a hidden character.
	{lazy.Compile(`&()(?:#|[A-Za-z][A-Za-z0-9]*;)`), joinerInProse},
	// A link's definition is not shown, and turns our own brackets into links.
	{lazy.Compile(`\]():`), joinerInProse},
	{lazy.Compile(lineStart + `/()[A-Za-z][\w-]*(?:\s|$)`), joinerInProse},
	{lazy.Compile(lineStart + `:():`), joinerInProse},
	// Nesting deeper than any reader follows takes a Markdown parser seconds.
	{lazy.Compile(`(?m)^[ \t]*(?:` + container + `){32}()` + container), joinerInProse},
	// GitHub draws these fences, or offers to commit them, where others are only shown.
	{lazy.Compile("(?i)(?:```|~~~)[ \t]*()(?:mermaid|suggestion|math|geojson|topojson|stl)"), joiner},
}

// commitHazards are what a commit message can do besides rawCommands.
var commitHazards = []hazard{
	{mention, joiner},
	{lazy.Compile(`<()!--`), joiner},
	{lazy.Compile(`(?i)` + lineStart + `[a-z]()(?:[\w-]*-(?:by|id|to|of)|c|REAKING[ -]CHANGE|elease-as)[ \t]*:`), joiner},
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
