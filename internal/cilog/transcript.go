package cilog

import (
	"bytes"
	"hash/maphash"
	"io"
	"slices"
)

// A transcript that outgrows either limit is thinned, which bounds the memory.
const (
	maxLines = 40_000
	maxBytes = 6 << 20
)

// maxLine is the length at which a line is cut for good.
const maxLine = 4096

// transcript holds the lines of a log, or of a long one those that could matter.
type transcript struct {
	lines []line
	size  int // of the lines' texts
	count int // of all lines, kept or not
	step  *step
	// timed is set between Travis's start of a timer and the command that it times.
	timed bool

	matcher     *matcher
	seed        maphash.Seed
	text, shape []byte // scratch
}

func transcribe(log io.Reader) (*transcript, error) {
	t := &transcript{step: &step{}, matcher: phrases(), seed: maphash.MakeSeed(), text: make([]byte, 0, maxRow)}
	return t, split(log, t.add)
}

func (t *transcript) add(number int, row []byte) {
	text := clean(t.text, row)
	if len(text) == 0 {
		t.timed = t.timed || bytes.Contains(row, []byte("travis_time:start"))
		return
	}
	if len(text) > maxLine {
		text = []byte(clip(string(text), maxLine))
	}
	t.shape = appendShape(t.shape[:0], text)
	found, phrase := t.matcher.match(t.shape)
	if found = found.settled(); found.has(progress) {
		return
	}
	if t.timed && bytes.HasPrefix(text, []byte("$ ")) {
		found = opening
	}
	t.timed = false
	if title, ok := bytes.CutPrefix(text, []byte("##[group]")); ok && len(title) > 0 {
		text = title
	}
	t.dropMeter(number)
	t.file(line{
		text: string(text), number: number, signs: found, phrase: phrase,
		content: maphash.Bytes(t.seed, bytes.TrimLeft(text, " \t")), shape: maphash.Bytes(t.seed, t.shape),
	})
}

// dropMeter forgets the last row if the next overwrites it, and it only counted something.
func (t *transcript) dropMeter(number int) {
	if len(t.lines) == 0 {
		return
	}
	last := t.lines[len(t.lines)-1]
	if last.number == number && !last.signs.has(grave|opening) && slices.ContainsFunc([]byte(last.text), isDigit) {
		t.lines, t.size, t.count = t.lines[:len(t.lines)-1], t.size-len(last.text), t.count-1
	}
}

func (t *transcript) file(l line) {
	if n := len(t.lines); n > 0 && t.lines[n-1].text == l.text && t.lines[n-1].index == t.count-1 {
		return // it only repeats the last
	}
	if len(t.lines) >= maxLines || t.size >= maxBytes {
		t.thin()
	}
	if l.signs.has(opening) {
		t.step = &step{}
	}
	l.step, l.index = t.step, t.count
	l.step.failed = l.step.failed || l.signs.has(exit)
	l.step.blamed = l.step.blamed || l.signs.has(verdict)
	if l.signs.has(closing) {
		t.step = &step{}
	}
	t.lines, t.size, t.count = append(t.lines, l), t.size+len(l.text), t.count+1
}

// thin keeps the best lines, up to a quarter of each limit.
func (t *transcript) thin() {
	// The step that is running may yet fail, and with its next line.
	failed := t.step.failed
	t.step.failed = true
	worth := rank(t.lines)
	t.step.failed = failed

	keep := make([]bool, len(t.lines))
	t.size = 0
	for n, i := range bestFirst(worth) {
		if n >= maxLines/4 || t.size >= maxBytes/4 {
			break
		}
		keep[i], t.size = true, t.size+len(t.lines[i].text)
	}
	kept := t.lines[:0]
	for i, l := range t.lines {
		if keep[i] {
			kept = append(kept, l)
		}
	}
	clear(t.lines[len(kept):])
	t.lines = kept
}
