package round_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/sim/model"
	"github.com/org/pr-autopilot/internal/task"
)

func TestLineEndings(t *testing.T) {
	const lf, crlf, mixed, newLF, newCRLF = "a\nb\n", "a\r\nb\r\n", "a\r\nb\n", "a\nc\n", "a\r\nc\r\n"
	tests := []struct{ name, attributes, old, written, want string }{
		{"edit-keeps-crlf", "", crlf, newLF, newCRLF},
		{"edit-keeps-lf", "", lf, newCRLF, newLF},
		{"edit-keeps-crlf-under-text", "text", crlf, newLF, newCRLF},
		{"appended-line-follows", "-text", crlf, crlf + "c\n", crlf + "c\r\n"},
		{"mixed-is-as-written", "text", mixed, mixed + "c\n", mixed + "c\n"},
		{"conversion-stands", "", lf, crlf, crlf},
		{"conversion-stands-without-text", "-text eol=crlf", lf, crlf, crlf},
		{"normalising-stands", "text=auto", crlf, lf, lf},
		{"auto-spares-old-crlf", "text=auto", mixed, crlf, crlf},
		{"conversion-undone-by-auto", "text=auto", lf, crlf, lf},
		{"conversion-undone-by-eol", "eol=crlf", lf, crlf, lf},
		{"new-is-normalised", "text eol=crlf", "", crlf, lf},
		{"new-is-as-written", "", "", crlf, crlf},
		{"binary-by-content", "text=auto", "\x00" + crlf, "\x00" + newLF, "\x00" + newLF},
		{"binary-by-attribute", "binary", crlf, newLF, newLF},
	}
	before, want := files{"moved": strings.Repeat(crlf, 9)}, files{"moved": deleted, "renamed": strings.Repeat(crlf, 9) + "c\r\n"}
	script := "tr -d '\\r' < moved > renamed; echo c >> renamed; rm moved\n"
	var qa string
	for _, tt := range tests {
		before[".gitattributes"] += tt.name + " " + tt.attributes + "\n"
		if tt.old != "" {
			before[tt.name] = tt.old
		}
		if tt.want != tt.old {
			want[tt.name] = tt.want
		}
		script += fmt.Sprintf("printf %q > %s\n", tt.written, tt.name)
		qa += fmt.Sprintf("printf %q | cmp - %s\n", tt.want, tt.name)
	}
	attributes := before[".gitattributes"]
	delete(before, ".gitattributes")
	f := newFixture(t, nil, before)
	f.write(f.repo+"/.gitattributes", attributes)
	f.git("add", ".gitattributes") // alone, or git would normalise the others
	f.git("commit", "-qm", "Add attributes")
	f.env.Config.QA = config.Script(qa)
	f.finding("edit-keeps-crlf", 2, "Wrong letter.")

	f.deliver(model.Bash{Command: script}, answers(task.Fixed, model.Place{Path: "edit-keeps-crlf", Line: 2}))
	f.wantPushed(want)
}
