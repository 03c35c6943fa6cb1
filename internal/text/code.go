package text

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// span is a range of bytes.
type span struct{ start, end int }

func parse(s string) ast.Node { return goldmark.DefaultParser().Parse(gmtext.NewReader([]byte(s))) }

func endsInFence(s string) bool {
	return parse(s+"\n\nnext").LastChild().Kind() == ast.KindFencedCodeBlock
}

// maxParsed is past the largest comment that GitHub takes. The parser is
// quadratic on some inputs, so longer text counts as prose throughout.
const maxParsed = 128 << 10

// findCode returns, in order, the parts of a document that GitHub is sure to show as code.
func findCode(s string) []span {
	if len(s) > maxParsed {
		return nil
	}
	var code []span
	var visit func(ast.Node)
	visit = func(parent ast.Node) {
		for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
			switch lines := n.Lines(); {
			case n.Kind() == ast.KindFencedCodeBlock || n.Kind() == ast.KindCodeBlock:
				for _, line := range lines.Sliced(0, lines.Len()) {
					code = append(code, span{line.Start, line.Stop})
				}
			case lines.Len() > 0:
				code = append(code, sureSpans(s, n)...)
			default:
				visit(n)
			}
		}
	}
	visit(parse(s))
	return code
}

var (
	tableRule = lazy.Compile(`(?m)^[ \t>|:]*-[ \t|:-]*$`)
	openURL   = lazy.Compile(`(?i)(?:://|www\.)\S*$`)
)

// sureSpans returns a block's code spans up to the first one that GitHub may
// pair differently: its parser loses track after a stray or very long run of
// backticks, lets a bare URL swallow one, and splits table cells first. A span
// over several lines is in doubt too, since one of them may start a block.
func sureSpans(s string, block ast.Node) []span {
	const longestTicks = 80
	lines := block.Lines()
	done := lines.At(0).Start
	isTable := tableRule.In(s[done:lines.At(lines.Len()-1).Stop])

	var sure []span
	for _, c := range codeSpans(block) {
		if c.start < done || c.end < c.start {
			break
		}
		opening := strings.TrimRight(s[done:c.start], " ")
		before := strings.TrimRight(opening, "`")
		ticks, inner := opening[len(before):], s[c.start:c.end]
		rest, closed := strings.CutPrefix(strings.TrimLeft(s[c.end:], " "), ticks)
		if ticks == "" || !closed || strings.Contains(inner, "\n") ||
			len(ticks) > longestTicks || strings.Contains(before, "`") || openURL.In(before) ||
			isTable && strings.Count(inner, "|") > strings.Count(inner, `\|`) {
			break
		}
		sure = append(sure, c)
		done = len(s) - len(rest)
	}
	return sure
}

func codeSpans(parent ast.Node) []span {
	var spans []span
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		first, _ := n.FirstChild().(*ast.Text)
		last, _ := n.LastChild().(*ast.Text)
		if n.Kind() == ast.KindCodeSpan && first != nil && last != nil {
			spans = append(spans, span{first.Segment.Start, last.Segment.Stop})
		} else {
			spans = append(spans, codeSpans(n)...)
		}
	}
	return spans
}
