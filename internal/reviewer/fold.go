package reviewer

import (
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// fold is a <details> element.
type fold struct {
	title, body           markup
	start, bodyStart, end int // in the markup that holds it
}

var (
	foldTag   = lazy.Compile(`(?i)<(/?)details\b[^>]*>`)
	foldTitle = lazy.Compile(`(?is)^[\s>]*<summary\b[^>]*>(.*?)</summary>`)
)

// folds returns the outermost folds. One that is never closed runs to the end.
func (m markup) folds() []fold {
	var folds []fold
	depth, start, inside := 0, 0, 0
	add := func(insideEnd, end int) {
		f := fold{body: m.slice(inside, insideEnd), start: start, bodyStart: inside, end: end}
		if title := foldTitle().FindStringSubmatchIndex(f.body.masked); title != nil {
			f.title, f.body = f.body.slice(title[2], title[3]), f.body.from(title[1])
			f.bodyStart += title[1]
		}
		folds = append(folds, f)
	}
	for _, tag := range foldTag().FindAllStringSubmatchIndex(m.masked, -1) {
		if opens := tag[2] == tag[3]; opens {
			if depth++; depth == 1 {
				start, inside = tag[0], tag[1]
			}
		} else if depth > 0 {
			if depth--; depth == 0 {
				add(tag[0], tag[1])
			}
		}
	}
	if depth > 0 {
		add(len(m.raw), len(m.raw))
	}
	return folds
}

// foldsTitled returns the outermost folds with a matching title, however deep.
func (m markup) foldsTitled(title lazy.Regexp) []fold {
	const deepest = 6 // more than any bot uses; it bounds the work on a hostile message
	var found []fold
	var search func(within markup, offset, depth int)
	search = func(within markup, offset, depth int) {
		for _, f := range within.folds() {
			f.start, f.bodyStart, f.end = f.start+offset, f.bodyStart+offset, f.end+offset
			if f.title.has(title) {
				found = append(found, f)
			} else if depth < deepest {
				search(f.body, f.bodyStart, depth+1)
			}
		}
	}
	search(m, 0, 1)
	return found
}

func (m markup) withoutFolds(folds []fold) markup {
	ranges := make([][]int, len(folds))
	for i, f := range folds {
		ranges[i] = []int{f.start, f.end}
	}
	return m.cut(ranges)
}

// unfolded is what a reader sees at first: no folds and no hidden comments.
func (m markup) unfolded() markup { return m.withoutFolds(m.folds()).without(hiddenComment) }

// unquoted takes one level of quoting off a fold's body that stands in a quote.
func (m markup) unquoted() markup {
	if _, rest, _ := strings.Cut(m.raw, "\n"); !strings.HasPrefix(rest, ">") {
		return m
	}
	return parse(quoteMark().ReplaceAllString(m.raw, ""))
}

var (
	quoteMark   = lazy.Compile(`(?m)^> ?`)
	quotedLines = lazy.Compile(`(?m)^>.*\n?`)
)
