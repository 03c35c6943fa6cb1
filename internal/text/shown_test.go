package text_test

import (
	"testing"

	"github.com/org/pr-autopilot/internal/text"
)

func TestShown(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"inline", "a <!-- b --> c <!--d-->", "a  c "},
		{"over paragraphs", "a\n<!-- b\n\nc -->\nd", "a\n\nd"},
		{"never closed", "a\n\n<!-- b\n\nc", "a\n\n"},
		{"in a code span", "`<!-- a -->` <!-- b -->", "`<!-- a -->` "},
		{"in a fence", "```\n<!-- a\n```\nb <!-- c -->", "```\n<!-- a\n```\nb "},
		{"around a fence", "<!--\n```\na\n```\n-->b", "b"},
	} {
		if got := text.Shown(c.in); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
