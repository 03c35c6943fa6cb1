package cilog

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

const (
	escape = 0x1b
	bell   = 0x07
	bom    = '\ufeff'
)

// clean appends to dst what a person would read in a row: valid UTF-8, without
// the runner's timestamp and markers, escape sequences or control characters.
func clean(dst, row []byte) []byte {
	for len(row) > 0 {
		plain := 0
		for plain < len(row) && ' ' <= row[plain] && row[plain] <= '~' && row[plain] != '^' {
			plain++
		}
		if dst, row = append(dst, row[:plain]...), row[plain:]; len(row) == 0 {
			break
		}
		r, size := utf8.DecodeRune(row)
		switch {
		case r == escape:
			size += sequenceLength(row[1:])
		case bytes.HasPrefix(row, []byte("^[[")): // how gh prints an escape
			size = 2 + sequenceLength(row[2:])
		case r == '\t' || r != bom && !unicode.IsControl(r):
			dst = utf8.AppendRune(dst, r)
		}
		row = row[size:]
	}
	return bytes.TrimRight(withoutMarkers(withoutTimestamp(dst)), " \t")
}

// sequenceLength measures what follows an escape character, by ECMA-48.
func sequenceLength(s []byte) int {
	if len(s) == 0 {
		return 0
	}
	n, lastInner := 0, byte('/')
	switch s[0] {
	case ']': // a title or a link, which runs to a bell or to the next escape
		if end := bytes.IndexAny(s, string([]byte{bell, escape})); end >= 0 {
			return end
		}
	case '[':
		n, lastInner = 1, '?'
	}
	for n < len(s) && ' ' <= s[n] && s[n] <= lastInner {
		n++
	}
	if n < len(s) && '0' <= s[n] && s[n] <= '~' {
		n++
	}
	return n
}

// withoutTimestamp drops the time that Actions, Azure or Jenkins puts before
// each line, and the job and step that `gh run view --log` puts before that.
func withoutTimestamp(s []byte) []byte {
	if rest, ok := cutTimestamp(s); ok {
		return rest
	}
	_, rest, _ := bytes.Cut(s, []byte("\t"))
	_, rest, _ = bytes.Cut(rest, []byte("\t"))
	if rest, ok := cutTimestamp(rest); ok {
		return rest
	}
	return s
}

func cutTimestamp(s []byte) (rest []byte, ok bool) {
	const layout = "0000-00-00T00:00:00."
	s, bracketed := bytes.CutPrefix(s, []byte("["))
	if len(s) < len(layout) {
		return nil, false
	}
	for i := range len(layout) {
		if s[i] != layout[i] && (layout[i] != '0' || !isDigit(s[i])) {
			return nil, false
		}
	}
	for s = s[len(layout):]; len(s) > 0 && isDigit(s[0]); {
		s = s[1:]
	}
	if s, ok = bytes.CutPrefix(s, []byte("Z")); ok && bracketed {
		s, ok = bytes.CutPrefix(s, []byte("]"))
	}
	return bytes.TrimPrefix(s, []byte(" ")), ok
}

// withoutMarkers drops what tells a CI's web page where to fold.
func withoutMarkers(s []byte) []byte {
	for _, marker := range [...]string{"##[endgroup]", "section_start:", "section_end:"} {
		if bytes.HasPrefix(s, []byte(marker)) {
			return nil
		}
	}
	// These follow output that did not end its line.
	output, kind, _ := bytes.Cut(s, []byte("travis_"))
	if bytes.HasPrefix(kind, []byte("time:")) || bytes.HasPrefix(kind, []byte("fold:")) {
		return output
	}
	return s
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
