package reviewer

import (
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/pull"
)

func TestAcknowledges(t *testing.T) {
	tests := []struct {
		author, reply string
		want          bool
	}{
		{"alice", "Thanks!", true},
		{"alice", "> Fixed in abc1234\r\n\r\n@bob 👍🏽 Makes sense, thanks for the quick fix.", true},
		{"alice", "Ah, you’re right. Never mind", true},
		{"alice", "Thanks, but it still leaks.", false},
		{"alice", "Fixed?", false},
		{"alice", "Not fixed.", false},
		{"alice", "👎", false},
		{"alice", "Thanks. Rename it too.", false},
		{"alice", "", false},
		{"coderabbitai[bot]", "`@alice`, confirmed: the guard covers the nil case. 🐇\n<details><summary>Learnings</summary>It still fails elsewhere.</details>", true},
		{"coderabbitai[bot]", "However, I was wrong.\n<!-- <review_comment_withdrawn> -->", true},
		{"coderabbitai[bot]", "Thanks. The file is still not closed on the error path.", false},
		{"coderabbitai[bot]", "I don't see the change on this branch.", false},
		{"coderabbitai[bot]", "_⚠️ Potential issue_ | _🟠 Major_\n\nThe new code races.", false},
	}
	for _, tt := range tests {
		if got := Acknowledges(pull.ParseActor(tt.author), tt.reply); got != tt.want {
			t.Errorf("Acknowledges(%s, %q) = %v", tt.author, tt.reply, got)
		}
	}
}

func TestWithdrawn(t *testing.T) {
	for body, want := range map[string]bool{
		"Close it.\n\n✅ Addressed in commits abc1234 to def5678": true,
		"Close it.\n\n✅ Addressed in abc1234: it is closed.":     true,
		"Agreed.\n<!-- <review_comment_withdrawn> -->":           true,
		"Match this:\n```\n✅ Addressed in commit abc1234\n```":   false,
		"The `<review_comment_withdrawn>` marker is missed.":     false,
		"This should be addressed in commit abc1234.":            false,
	} {
		if got := Withdrawn(body); got != want {
			t.Errorf("Withdrawn(%q) = %v", body, got)
		}
	}
}

func TestSame(t *testing.T) {
	const long = "**Close the file.** On line 12, `load` opens the file and returns early when the header is invalid, " +
		"so the descriptor leaks on every bad upload until the process runs out of them."
	tests := []struct {
		name, a, b string
		want       bool
	}{
		{"other markup and noise", "**Close the file.**<!-- id:1 -->", "### close the file\n<!-- id:2 -->", true},
		{"a moved line and a changed word", long, strings.NewReplacer("12", "40", "every", "each").Replace(long), true},
		{"another function", long, strings.Replace(long, "`load`", "`save`", 1), false},
		{"a negation", long, strings.Replace(long, "is invalid", "is not invalid", 1), false},
		{"one word of a few", "The greeting is misspelled.", "The farewell is misspelled.", false},
		{"another operator", "Use a < b.", "Use a <= b.", false},
		{"nothing", "", "", false},
	}
	for _, tt := range tests {
		if got := WordingOf(tt.a).Same(WordingOf(tt.b)); got != tt.want {
			t.Errorf("%s: Same = %v", tt.name, got)
		}
	}
}
