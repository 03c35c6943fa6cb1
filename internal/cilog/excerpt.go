package cilog

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// headSize is how much of a long line is shown before the rest has to earn its room.
	headSize = 300
	// A gap of up to shortGap lines is marked without a number.
	shortGap = 3
	// A repeat of up to smallRepeat bytes, such as a brace or a caret, costs about as much as marking its absence.
	smallRepeat = 6
	// Lines that are worth less are left out even if there is room.
	leastWorth = 0.05

	shortGapMark = "[...]"
	gapMarkStart = "[... line "
)

// page is an excerpt in the making.
type page struct {
	lines []line
	shown []string // by line; empty for one that is left out
	room  int
}

// excerpt fills the budget with the lines that are worth most.
func excerpt(lines []line, worth []float64, budget int) string {
	p := page{lines: lines, shown: make([]string, len(lines)), room: budget}
	// Each line bids twice: for its head, and for its whole length.
	head := min(headSize, budget-budget/3)
	bids := slices.Concat(worth, make([]float64, len(lines)))
	for i, l := range lines {
		if len(l.text) > head {
			bids[len(lines)+i] = worth[i] * halving(float64(len(l.text)-head), 1000)
		}
	}
	said := map[uint64]bool{}
	for _, bid := range bestFirst(bids) {
		if bids[bid] < leastWorth {
			break
		}
		i := bid % len(lines)
		switch l := lines[i]; {
		case bid != i:
			if p.shown[i] != "" {
				p.show(i, l.text)
			}
		case !said[l.content]:
			said[l.content] = p.show(i, clip(l.text, head))
		case len(strings.TrimSpace(l.text)) <= smallRepeat && i > 0 && p.shown[i-1] != "" && lines[i-1].content != l.content:
			p.show(i, l.text)
		}
	}
	return p.String()
}

// show puts a line on the page if there is room for it and for the marks that it brings.
func (p *page) show(i int, text string) bool {
	before, old := p.sizeFrom(i), p.shown[i]
	p.shown[i] = text
	cost := p.sizeFrom(i) - before
	if cost > p.room {
		p.shown[i] = old
		return false
	}
	p.room -= cost
	return true
}

// sizeFrom measures the part of the page that depends on whether line i is shown.
func (p *page) sizeFrom(i int) (size int) {
	for j := i; j < min(i+shortGap+2, len(p.lines)); j++ {
		if p.shown[j] != "" {
			size += len(p.gapBefore(j)) + len(p.shown[j]) + 1
		}
	}
	return size
}

// gapBefore marks what is left out before line i, and says where the log goes on.
func (p *page) gapBefore(i int) string {
	gap := shortGap + 1
	if p.lines[i].index == 0 {
		gap = 0
	}
	for j := max(0, i-shortGap-1); j < i; j++ {
		if p.shown[j] != "" {
			gap = p.lines[i].index - p.lines[j].index - 1
		}
	}
	switch {
	case gap == 0:
		return ""
	case gap <= shortGap:
		return shortGapMark + "\n"
	}
	return gapMarkStart + strconv.Itoa(p.lines[i].number) + "]\n"
}

func (p *page) String() string {
	var b strings.Builder
	for i, text := range p.shown {
		if text != "" {
			b.WriteString(p.gapBefore(i) + text + "\n")
		}
	}
	return b.String()
}
