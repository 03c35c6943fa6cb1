package prompt_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/round/prompt"
)

func TestImports(t *testing.T) {
	tests := []struct {
		name, text string
		want       []string
	}{
		{"paths start at the document", "@a.md\r\n- @./b/c.md\n@../README", []string{"pkg/a.md", "pkg/b/c.md", "README"}},
		{"a sentence is no part of the path", "See **@a.md**, @a.md#top (or @my\\ b.md).", []string{"pkg/a.md", "pkg/my b.md"}},
		{"nothing outside the repository", "@/etc/a.md @~/a.md @../../a.md", nil},
		{"an address is not an import", "me@example.com", nil},
		{"spans and comments are passed over", "`see @a` ``x ` @b`` <!--\n@c\n--> @d", []string{"pkg/d"}},
		{"fences are passed over", "````md\n```\n@a\n```\n````\n@b\n- ~~~\n  @c\n  ~~~\n@d", []string{"pkg/b", "pkg/d"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if diff := cmp.Diff(tt.want, prompt.Document{Path: "pkg/CLAUDE.md", Text: tt.text}.Imports()); diff != "" {
				t.Errorf("imports (-want +got):\n%s", diff)
			}
		})
	}
}
