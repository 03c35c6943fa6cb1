package text

import (
	"cmp"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// redacted stands for a secret. It means nothing in Markdown or in a JSON string.
const redacted = "‹redacted›"

// Secrets finds known values and common token shapes. It is safe for
// concurrent use. A nil or zero one knows only the shapes.
type Secrets struct {
	mu    sync.RWMutex
	forms []string
}

// Add makes a value known, in its usual encodings. One of under six bytes is
// ignored: it would turn up everywhere by chance.
func (s *Secrets) Add(value string) {
	const shortest = 6
	if value = strings.TrimSpace(value); len(value) < shortest {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, form := range encodings(value) {
		if form, _ = unwrap(form); len(form) >= shortest && !slices.Contains(s.forms, form) {
			s.forms = append(s.forms, form)
		}
	}
}

// Redact replaces each secret in text.
func (s *Secrets) Redact(text string) string {
	found := s.known(text)
	for _, shape := range shapes {
		found = append(found, shape.find(text)...)
	}
	if len(found) == 0 {
		return text
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })

	var b strings.Builder
	done := 0
	for _, f := range found {
		if f.start >= done {
			b.WriteString(text[done:f.start])
			b.WriteString(redacted)
		}
		done = max(done, f.end)
	}
	return b.String() + text[done:]
}

// Find reports whether text holds a secret, and its kind, such as "GitHub
// token". Since a find stops a patch, it passes over what Redact hides only as
// a precaution: placeholders, and shapes that test fixtures are full of.
func (s *Secrets) Find(text string) (kind string, found bool) {
	if len(s.known(text)) > 0 {
		return "secret of this run", true
	}
	for _, shape := range shapes {
		if shape.common {
			continue
		}
		for _, f := range shape.find(text) {
			if !isPlaceholder(text[f.start:f.end]) {
				return shape.kind, true
			}
		}
	}
	return "", false
}

func (s *Secrets) known(text string) []span {
	if s == nil {
		return nil
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	if len(s.forms) == 0 {
		return nil
	}
	unwrapped, origin := unwrap(text)
	var found []span
	for _, form := range s.forms {
		for from := 0; ; {
			i := strings.Index(unwrapped[from:], form)
			if i < 0 {
				break
			}
			from += i + len(form)
			found = append(found, span{origin(from - len(form)), origin(from-1) + 1})
		}
	}
	return found
}

// unwrap drops the line breaks that base64 and hex tools add, and the joiners
// that defusing adds. origin maps an offset in the result back to one in s.
func unwrap(s string) (unwrapped string, origin func(int) int) {
	var b strings.Builder
	var dropped []int // for each dropped byte, the length of the result so far
	for i := 0; i < len(s); {
		switch {
		case s[i] == '\n' || s[i] == '\r':
			dropped = append(dropped, b.Len())
			i++
		case strings.HasPrefix(s[i:], joiner):
			dropped = append(dropped, slices.Repeat([]int{b.Len()}, len(joiner))...)
			i += len(joiner)
		default:
			b.WriteByte(s[i])
			i++
		}
	}
	return b.String(), func(offset int) int {
		before, _ := slices.BinarySearch(dropped, offset+1)
		return offset + before
	}
}

func encodings(value string) []string {
	quoted, _ := json.Marshal(value) // a string always marshals
	inJSON := string(quoted[1 : len(quoted)-1])
	inHex := hex.EncodeToString([]byte(value))
	inQuery := url.QueryEscape(value)
	forms := []string{
		value,
		inJSON,
		escapeJSON(inJSON),
		strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(inJSON),
		inHex,
		strings.ToUpper(inHex),
		inQuery,
		strings.ReplaceAll(inQuery, "+", "%20"),
		url.PathEscape(value),
	}
	// Base64 works on threes of bytes, so a value within a longer text has three
	// spellings. The characters at either end depend on its neighbours too.
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		for lead := range 3 {
			encoded := encoding.EncodeToString(append(make([]byte, lead), value...))
			forms = append(forms, encoded[(lead*8+5)/6:(lead+len(value))*8/6])
		}
	}
	// Each line of a key gives away a part of it. Its armour is the same for all.
	const shortestLine = 16
	for line := range strings.Lines(strings.ReplaceAll(value, `\n`, "\n")) {
		if line = strings.TrimSpace(line); len(line) >= shortestLine && !strings.Contains(line, " ") {
			forms = append(forms, line)
		}
	}
	return forms
}
