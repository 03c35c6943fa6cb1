package cilog

import "unicode/utf8"

// line is a row of the log that has something to read.
type line struct {
	text   string
	number int // in the full log, from 1
	index  int // among the rows that have something to read
	step   *step
	signs  signs
	phrase phraseID // the one that gave its gravest sign
	// Lines with the same content are repeats; those with the same shape differ only in numbers.
	content, shape uint64
}

func (l line) follows(other line) bool { return l.index == other.index+1 && l.step == other.step }

// continues reports whether the line looks like part of a longer report.
func (l line) continues() bool {
	return l.signs.has(detail|finding) || l.text[0] == ' ' || l.text[0] == '\t'
}

// step is a stretch of the log that one command of the CI wrote.
type step struct {
	failed bool
	// blamed is set once a test, compiler or linter has spoken against the code.
	blamed bool
}

// firstFailed returns nil if the log does not say which step failed.
func firstFailed(lines []line) *step {
	for _, l := range lines {
		if l.step.failed {
			return l.step
		}
	}
	return nil
}

// weight favours the first step that failed, since later ones often fail because of it.
// The others still count a little: a step may fail on what an earlier one found.
func (s *step) weight(first *step) float64 {
	switch {
	case first == nil || s == first:
		return 1
	case s.failed:
		return 0.75
	}
	return 0.15
}

// clip cuts a text to at most size bytes, and marks the cut.
func clip(text string, size int) string {
	const mark = " [...]"
	if len(text) <= size {
		return text
	}
	if size < len(mark) {
		return ""
	}
	end := size - len(mark)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + mark
}
