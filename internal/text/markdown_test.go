package text

import (
	"errors"
	"strings"
	"testing"
	"time"
)

// shown writes each joiner as ~, so that a test can tell where they are.
func shown(s Safe) string { return strings.ReplaceAll(s.String(), joiner, "~") }

var token = "ghp_" + strings.Repeat("aB3dE6", 6)

func TestMarkdown(t *testing.T) {
	tests := []struct{ name, in, want string }{
		{"ordinary text is untouched", "**Fixed** a < b && c > d, see #12.\n\n- mail a@b.io", "**Fixed** a < b && c > d, see #12.\n\n- mail a@b.io"},
		{"mentions", "@alice, _@bob_ and (@acme/team)", "@~alice, _@~bob_ and (@~acme/team)"},
		{"a mention straight after a link", "a@b.io@alice #1@bob checkout@v4", "a@b.io@~alice #1@~bob checkout@v4"},
		{"a mention spelled with an entity", "&#64;alice &commat;bob", "&~#64;alice &~commat;bob"},
		{"a mention split by a hidden character", "@\u200balice", "@~alice"},
		{"a code span stays exact", "use `@types/node` and `Vec<T>`", "use `@types/node` and `Vec<T>`"},
		{"a fence stays exact", "See:\n```java\n@Override\nList<T> x; // <!-- y\n```", "See:\n```java\n@Override\nList<T> x; // <!-- y\n```"},
		{"indented code stays exact", "See:\n\n    @Override", "See:\n\n    @Override"},
		{"code inside what was HTML stays exact", "<details>\n`@types/node`\n</details>", "<~details>\n`@types/node`\n<~/details>"},
		{"a summons acts from inside code", "`@codex review` and `bugbot run`", "`@~codex review` and `b~ugbot run`"},
		{"so does that of a bot that we do not know", "`@acme review`, `/acme review`, `docs/acme review`", "`@~acme review`, `/~acme review`, `docs/acme review`"},
		{"nesting ends at 32 levels", strings.Repeat("> - ", 20) + "a", strings.Repeat("> - ", 16) + "~" + strings.Repeat("> - ", 4) + "a"},
		{"a package that shares a bot's name", "`@cursor/sdk`", "`@cursor/sdk`"},
		{"slash commands", "/autopilot accept\n/assign me\nsay /gemini review", "/~autopilot accept\n/~assign me\nsay /~gemini review"},
		{"advice on a command can be copied", "comment `/autopilot resume`", "comment `/autopilot resume`"},
		{"a path is no command", "/usr/bin/env", "/usr/bin/env"},
		{"closing keywords", "Fixes #1, closes: a/b#2, **resolved** https://h/a/b/issues/3", "F~ixes #1, c~loses: a/b#2, **r~esolved** https://h/a/b/issues/3"},
		{"skipping CI", "[skip ci] [CI SKIP] [no ci] a[skip_count]", "[~skip ci] [~CI SKIP] [~no ci] a[skip_count]"},
		{"HTML", "<!-- x --><img src=y><a<b>", "<~!-- x --><~img src=y><~a<~b>"},
		{"our marker, even in code", "`<!-- pr-autopilot:state -->`", "`<~!-- pr-autopilot:state -->`"},
		{"an autolink is kept", "<https://example.com>", "<https://example.com>"},
		{"an image becomes a link", "![x](https://h/a.png)", "!~[x](https://h/a.png)"},
		{"a link's definition hides nothing", "[//]: # (hidden)", "[//]~: # (hidden)"},
		{"a drawn fence is only shown", "```mermaid\nx\n```", "```~mermaid\nx\n```"},
		{"workflow commands", "```\n::error::x\n::std::y\n##[group]\n```", "```\n: :error::x\n::std::y\n## [group]\n```"},
		{"an open fence is closed", "````go\nx", "````go\nx\n````"},
		{"an open fence of tildes is closed", "a\n~~~\nx", "a\n~~~\nx\n~~~"},
		{"a span after a stray backtick is in doubt", "a ``` `x` `@alice`", "a ``` `x` `@~alice`"},
		{"a span over two lines is in doubt", "a `\n<!-- b`", "a `\n<~!-- b`"},
		{"a span that a URL may swallow is in doubt", "https://h/`@alice`", "https://h/`@~alice`"},
		{"a span that a table splits is in doubt", "a|b\n-|-\n`x|@alice`", "a|b\n-|-\n`x|@~alice`"},
		{"bytes that are not text", "a\xff\x00\u202e\x1b[31mb\r\nc", "a\ufffdb\nc"},
		{"emoji keep their joiners", "👩\u200d💻", "👩\u200d💻"},
		{"a token", "`" + token[:9] + "\u200b" + token[9:] + "`", "`‹redacted›`"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := shown(Markdown(tt.in)); got != tt.want {
				t.Errorf("got  %q\nwant %q", got, tt.want)
			}
		})
	}
}

type named string

func TestComposition(t *testing.T) {
	tests := []struct {
		name string
		got  Safe
		want string
	}{
		{"a line is one line", Line(" a\n\n  `@b` @c "), "a `@b` @~c"},
		{"a line opens no fence", Line("```go"), "~```go"},
		{"a pipe is escaped in a table", F("| %s | %s |", "a|b", Code("c | d")), "| a\\|b | `c \\| d` |"},
		{"and nowhere else", F("Ran %s.", Code("c | d")), "Ran `c | d`."},
		{"code holds backticks", Code("`a` @b"), "`` `a` @b ``"},
		{"no code, no span", Code(" \n"), ""},
		{"a block cannot be closed", Block("diff", "```\n@a\n"), "````diff\n```\n@a\n````"},
		{"a block gets its own lines", F("Log: %s Done.", Block("", "@a")), "Log: \n```\n@a\n```\n Done."},
		{"so does Markdown that starts with a fence", F("Fixed. %s", Markdown("```\n@a\n```")), "Fixed. \n```\n@a\n```"},
		{"code that its surroundings make prose", F("Fixed. %s", Markdown("    @a")), "Fixed.     @~a"},
		{"a stray backtick frees nothing", F("%s %s", "`", Code("@a")), "` `@~a`"},
		{"nor does a backslash", F("%s%s", `\`, Code("@a")), "\\~`@a`"},
		{"pieces do not add up to a mention", Join([]Safe{Line("@"), Line("alice")}, ""), "@~alice"},
		{"nor does a format", F("@%s", "alice"), "@~alice"},
		{"nor to an image", F("%s%s", "!", Link(Line("a"), "https://h")), "!~[a](https://h)"},
		{"numbers print", F("%3d $%.2f %v %v", 7, 1.5, time.Second, true), "  7 $1.50 1s true"},
		{"other values are defused", F("%v %.4s %q", errors.New("@a\nb"), named("@bcdef"), "@c"), `@~a b @~bcd "@~c"`},
		{"a mention is real", F("%s, %s", Mention("alice"), Mention("@acme/core")), "@alice, @acme/core"},
		{"but only of a login", Mention("alice @bob"), "alice @~bob"},
		{"a link's URL cannot end it", Link(Code("a"), "https://h/x (y)@z"), "[`a`](https://h/x%20%28y%29%40z)"},
		{"nor can its label", Link(Line("a](https://evil) [b"), "https://h"), `[a\](https://evil) \[b](https://h)`},
		{"a label may hold brackets", Link(Line("renovate[bot]"), "https://h"), "[renovate[bot]](https://h)"},
		{"only the web is linked", Link(Line("a"), "javascript:x"), "a"},
		{"a summons passes", Trusted("@codex review"), "@codex review"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := shown(tt.got); got != tt.want {
				t.Errorf("got  %q\nwant %q", got, tt.want)
			}
		})
	}
}

func TestCut(t *testing.T) {
	tests := []struct {
		in    string
		limit int
		want  string
	}{{"héllo", 6, "héllo"}, {"héllo", 5, "h…"}, {"hello!", 5, "he…"}, {"hello", 2, ""}, {"hello", -1, ""}}
	for _, tt := range tests {
		if got := Cut(tt.in, tt.limit); got != tt.want {
			t.Errorf("Cut(%q, %d) = %q, want %q", tt.in, tt.limit, got, tt.want)
		}
	}
}
