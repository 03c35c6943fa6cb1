package text

import "testing"

func TestPlainAndLog(t *testing.T) {
	tests := []struct {
		name string
		got  Safe
		want string
	}{
		{"a commit's words are untouched", Plain("fix: use Vec<T> | `x`"), "fix: use Vec<T> | `x`"},
		{"backticks shield nothing in a commit", Plain("`@a` `fixes #1` `[skip ci]`"), "`@~a` `f~ixes #1` `[~skip ci]`"},
		{"trailers", Plain("x\n\nCo-authored-by: A\nSigned-off-by: B\nskip-checks: true"), "x\n\nC~o-authored-by: A\nS~igned-off-by: B\ns~kip-checks: true"},
		{"runner commands", Log("::add-mask::a\r  :::b\nc ##[error]"), ": :add-mask::a\n  : ::b\nc ## [error]"},
		{"a log keeps its markup", Log("@a <b> std::error"), "@a <b> std::error"},
		{"terminal escapes", Log("\x1b]0;title\x07\x1b[2Ja\x08"), "a"},
		{"a token in a log", Log("x=" + token), "x=‹redacted›"},
		{"a plain marker", Marker("state v1", []byte(`{"n":-1}`)), `<!-- pr-autopilot:state v1 {"n":-1} -->`},
		{"a marker that tries to act", Marker("reply", []byte(`["--> @a bugbot run"]`)), `<!-- pr-autopilot:reply ["-\u002d\u003e \u0040a b\u0075gbot run"] -->`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := shown(tt.got); got != tt.want {
				t.Errorf("got  %q\nwant %q", got, tt.want)
			}
		})
	}
}
