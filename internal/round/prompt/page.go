package prompt

import (
	"fmt"
	"html"
	"strings"
	"unicode"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// ourTags finds what would open or close one of the prompt's own elements.
var ourTags = lazy.Compile(`(?i)<(\s*/?\s*(?:data|item|system-reminder)\b)`)

// page is a prompt being written.
type page struct {
	text strings.Builder
	// shown holds the numbered lines of each file that are on it.
	shown map[string][]string
}

func (p *page) String() string { return strings.ToValidUTF8(p.text.String(), "\uFFFD") }

func (p *page) line(format string, args ...any) {
	fmt.Fprintf(&p.text, format+"\n", args...)
}

func (p *page) paragraph(text string) {
	if p.text.Len() > 0 {
		p.text.WriteByte('\n')
	}
	p.line("%s", strings.TrimRight(text, "\n"))
}

// data quotes other people's text, so that it cannot pass for ours. Empty text is left out.
func (p *page) data(what, text string, limit int) {
	if text = quoted(text, limit); text != "" {
		p.line("<data is=\"%s\">\n%s\n</data>", attribute(what), text)
	}
}

// quoted is other people's text as they typed it, less what is invisible, too long, or like one of our tags.
func quoted(text string, limit int) string {
	return ourTags().ReplaceAllString(clip(strings.TrimRight(visible(text), " \n"), limit), "&lt;$1")
}

func attribute(value string) string {
	return strings.ReplaceAll(html.EscapeString(visible(value)), "\n", "&#10;")
}

// visible drops control characters, and the tag characters that can hide a sentence from a person.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r >= 0xE0000 && r <= 0xE007F {
			return -1
		}
		return r
	}, text)
}

// clip keeps the start and the end of a long text, and says what is missing between them.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	start, end := text[:limit*3/4], text[len(text)-limit/4:]
	if i := strings.LastIndexByte(start, '\n'); i > len(start)/2 {
		start = start[:i]
	}
	if i := strings.IndexByte(end, '\n'); i >= 0 && i < len(end)/2 {
		end = end[i+1:]
	}
	start, end = strings.ToValidUTF8(start, ""), strings.ToValidUTF8(end, "")
	return fmt.Sprintf("%s\n[%d bytes are left out here]\n%s", start, len(text)-len(start)-len(end), end)
}

// list puts entries on lines of their own, and counts those that are too many.
func list(entries []string, most int) string {
	if len(entries) > most {
		return fmt.Sprintf("%s\n[and %d more]", strings.Join(entries[:most], "\n"), len(entries)-most)
	}
	return strings.Join(entries, "\n")
}
