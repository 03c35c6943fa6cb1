package reviewer

import (
	"html"
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var (
	leadingNothing = lazy.Compile(`^(?:\s|<!--[^*>]*-->)+`)
	hiddenComment  = lazy.Compile(`(?s)<!--.*?-->`)

	// noisyFold titles what repeats a finding, or tells how the bot came to it.
	noisyFold = lazy.Compile(`(?i)prompt (?:for|to fix)|agent prompt|analysis chain|static analysis|review (?:info|details)|learnings|\btools\b|\btips?\b|` +
		`extended reasoning|why this was flagged|about codex|consider sharing|autofix|fix (?:all|with)`)

	noise = []lazy.Regexp{
		hiddenComment,
		// Buttons and badges. A button's link can hold the whole finding again, or a key.
		// As one pattern, these would search for a picture's end anew after each image.
		lazy.Compile(`(?is)<a\b[^>]*>\s*<picture>.*?</picture>\s*</a>`),
		lazy.Compile(`(?is)<picture>.*?</picture>`),
		lazy.Compile(`(?is)<a\b[^>]*>\s*<img\b[^>]*>\s*</a>`),
		lazy.Compile(`(?is)<img\b[^>]*>`),
		lazy.Compile(`\[!\[[^\]\n]*\]\([^)\n]*\)\]\([^)\n]*\)|!\[[^\]\n]*\]\([^)\n]*\)(?:</sub>)* *`),
		lazy.Compile(`(?im)^(?:<su[bp]>.*</su[bp]>|Useful\? React with.*|Was this report helpful\?.*|_[^\n]*_ \| _[^\n]*_|\*\*\w+ severity\*\*|\*\*Reviewed commit:.*|` +
			`> (?:‼️ \*\*IMPORTANT|Carefully review the code before).*|- \[[ x]\]  .*)[ \t]*$`),
		lazy.Compile(`(?i)</?(?:details|summary|blockquote|su[bp]|div|pre|code|strong|em|b|i|br|hr|h[1-6]|a|p|table|tbody|thead|t[rdh]|ul|` +
			`li)(?: +(?:open|[\w-]+=(?:"[^"]*"|'[^']*'|\w+)))* */?>`),
		lazy.Compile(`^(?:\s|---+\n)+|(?:\s|\n(?:---+|\*\*\*))+$`),
	}
	entity    = lazy.Compile(`&#?\w+;`)
	emptyRuns = lazy.Compile(`\n(?:[ \t]*\n){2,}`)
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
