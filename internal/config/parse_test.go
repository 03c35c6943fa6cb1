package config

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

var parsers = []string{"coderabbit", "greptile", "regex"}

func utf16(t *testing.T, s string) string {
	t.Helper()
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestParseReadsWhatIsMeant(t *testing.T) {
	unchanged := func(*Config) {}
	tests := []struct {
		name, file string
		change     func(*Config)
	}{
		{"an empty file", "", unchanged},
		{"only comments and markers", "---\n# nothing yet\n---\n", unchanged},
		{"empty sections and keys", "limits:\nreviewers:\nmerge:\n  never:\nlabel: ~", unchanged},
		{"CRLF and a byte-order mark", "\ufeffqa: |\r\n  a\r\n  b\r\n", func(c *Config) { c.QA = "a\nb\n" }},
		{"UTF-16", utf16(t, "label: réparer\r\n"), func(c *Config) { c.Label = "réparer" }},
		{"yes and off", "commit: {signoff: Yes}\nnotify: {ready: off}", func(c *Config) { c.Commit.Signoff, c.Notify.Ready = true, false }},
		{"a choice in any case", "resolve: All", func(c *Config) { c.Resolve = ResolveAll }},
		{"false for off", "sandbox: {mode: false}", func(c *Config) { c.Sandbox.Mode = SandboxOff }},
		{"days, words and zero", "limits: {hold: 2d, qaTimeout: 1 hour 30 min, settle: 0}", func(c *Config) {
			c.Limits.Hold.Duration, c.Limits.QATimeout.Duration, c.Limits.Settle.Duration = 48*time.Hour, 90*time.Minute, 0
		}},
		{"dollars", "limits: {roundBudget: $2.50, dailyBudget: 9 USD}", func(c *Config) { c.Limits.RoundBudgetUSD, c.Limits.DailyBudgetUSD = 2.5, 9 }},
		{"one value for a list", "merge: {never: trunk}\nsandbox: {ports: 5432}", func(c *Config) { c.Merge.Never, c.Sandbox.Ports = []string{"trunk"}, []int{5432} }},
		{"an empty list clears the default", "merge: {never: []}", func(c *Config) { c.Merge.Never = []string{} }},
		{"a list of commands", "setup: [a, b]\nqa: true", func(c *Config) { c.Setup, c.QA = "a\nb", "true" }},
		{"a no-break space that a command quotes", "qa: grep '1\u00a0€' a", func(c *Config) { c.QA = "grep '1\u00a0€' a" }},
		{"values as typed", "sandbox: {env: {GO: 1.20, CI: true, NONE: }}", func(c *Config) {
			c.Sandbox.Env = map[string]string{"GO": "1.20", "CI": "true", "NONE": ""}
		}},
		{"logins with an at sign", `{track: {authors: ["@me", "@bob"]}, nudge: {escalateTo: "@acme/core"}}`, func(c *Config) {
			c.Track.Authors, c.Nudge.EscalateTo = []string{"@me", "bob"}, []string{"acme/core"}
		}},
		{"paths as in .gitignore", "gate: {protectedPaths: [/db/, ./a.sql]}", func(c *Config) { c.Gate.ProtectedPaths = []string{"db/**", "a.sql"} }},
		{"an alias", "checks: {required: &ci [a], ignore: *ci}", func(c *Config) { c.Checks.Required, c.Checks.Ignore = []string{"a"}, []string{"a"} }},
		{"reviewers, bare and in full", "reviewers: [CodeRabbit, {name: g, parser: greptile, minScore: 4, required: no}]", func(c *Config) {
			c.Reviewers = []Reviewer{
				{Name: "CodeRabbit", Parser: "coderabbit", Mode: EachHead, Required: true, RequireOnHead: true},
				{Name: "g", Parser: "greptile", Mode: EachHead, MinScore: 4, RequireOnHead: true},
			}
		}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			want := Default()
			tt.change(&want)
			got, err := Parse("f", []byte(tt.file), parsers)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("config (-want +got):\n%s", diff)
			}
			checkRoundTrip(t, got)
		})
	}
}

// checkRoundTrip also catches a field that has no key, since its JSON is then refused.
func checkRoundTrip(t *testing.T, want Config) {
	t.Helper()
	data, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	got, err := Parse("json", data, parsers)
	if err != nil {
		t.Fatalf("%s does not parse back: %v", data, err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("config after JSON (-want +got):\n%s", diff)
	}
}

func TestParseNamesPlaceAndRemedy(t *testing.T) {
	bomb := "setup: &a " + strings.Repeat("x", 9000) + "\nqa: [" + strings.Repeat("*a,", 9000) + "]"
	tests := []struct{ name, file, start, remedy string }{
		{"a typo", "limits:\n  ronuds: 3", `f:2: unknown key "limits.ronuds"`, `did you mean "rounds"?`},
		{"another spelling", "agent:\n  max_turns: 3", "f:2:", `did you mean "maxTurns"?`},
		{"a key outside its section", "rounds: 3", "f:1:", "it belongs under limits"},
		{"a key indented too far", "limits:\n  qa: make", "f:2:", "top level"},
		{"a dotted key", "limits.rounds: 3", "f:1:", `indent "rounds:" below it`},
		{"a key like no other", "commit:\n  zzz: 1", "f:2:", "subject, signoff"},
		{"a bad choice", "\nresolve: bot", `f:2: resolve cannot be "bot"`, "use one of: bots, all, none"},
		{"a bad switch", "commit: {signoff: maybe}", "f:1:", "true or false"},
		{"a repeated key", "qa: a\nlabel: b\nqa: c", "f:3:", "on line 1"},
		{"a repeated variable", "sandbox:\n  env:\n    A: 1\n    A: 2", "f:4:", "on line 3"},
		{"a tab", "label: a\nlimits:\n\trounds: 3", "f:3:", "use spaces"},
		{"no unit", "nudge:\n  after: 10", "f:2:", "with a unit"},
		{"a timeout of nothing", "limits: {qaTimeout: 0s}", "f:1:", "above zero"},
		{"a negative limit", "limits:\n  rounds: -1", "f:2:", "0 or more"},
		{"a decimal comma", "limits:\n  roundBudget: 2,50", "f:2:", "no comma"},
		{"no number", "limits: {roundBudget: NaN}", "f:1:", "US dollars"},
		{"a port out of range", "sandbox: {ports: [70000]}", "f:1:", "65535"},
		{"a URL for a host", "sandbox: {allowHosts: https://a.io/}", "f:1:", "host alone"},
		{"a bad glob", "gate:\n  allowPaths:\n    - a\n    - 'b['", "f:4:", "closed"},
		{"a path outside the repository", "agent: {rubric: ../x}", "f:1:", "repository's root"},
		{"an unknown placeholder", "commit:\n  subject: 'x {title}'", "f:2:", "use {summary}, {number}"},
		{"unquoted braces", "commit:\n  subject: {summary}", "f:2:", "in quotes"},
		{"an unquoted colon", "label: a\ncommit:\n  subject: fix: x\nqa: b", "f:3:", "holds a colon"},
		{"an unquoted at sign", "track:\n  authors:\n    - @me\nqa: b", "f:3:", "quotes"},
		{"an unquoted star", "gate:\n  allowPaths:\n    - *md\nqa: b", "f:3:", "quotes"},
		{"an unquoted bang", "checks:\n  ignore: !lint", "f:2:", "quotes"},
		{"an open bracket", "label: a\nqa: [a, b\nresolve: all", "f:2:", "close the bracket"},
		{"bad indentation", "limits:\n    rounds: 1\n    repairs: 1\n  hold: 1h", "f:4:", "indentation"},
		{"a pasted fence", "```yaml\nqa: a\n```", "f:1:", "remove the Markdown fence"},
		{"a pasted no-break space", "label: a\nqa:\u00a0b\nresolve: all", "f:2:", "no-break space"},
		{"one after a section's only key", "limits:\n  rounds:\u00a03", "f:2:", "no-break space"},
		{"one within a command", "label: a\nqa: make\u00a0test", "f:2:", "no-break space"},
		{"a pasted colour code", `label: "\e[32mfix"`, "f:1:", "control character"},
		{"Latin-1", "qa: a\nlabel: r\xe9parer", "f:2:", "UTF-8"},
		{"QA switched off", "qa: false", "f:1:", `write qa: "true"`},
		{"a value for a section", "sandbox: off", "f:1:", "mode, env"},
		{"no space after the colon", "label:a", "f:1:", "a space after the colon"},
		{"an unknown bot", "reviewers:\n  - greptil", "f:2:", "coderabbit, greptile"},
		{"a bot twice", "reviewers:\n  - greptile\n  - Greptile", "f:3:", "remove or rename"},
		{"regex with no login", "reviewers: {name: a, parser: regex}", "f:1:", "needs logins"},
		{"regex with no pattern", "reviewers: {name: a, parser: regex, logins: a}", "f:1:", "options.score"},
		{"a bad pattern", "reviewers:\n- name: greptile\n  options: {marker: '(?=a)'}", "f:3:", "lookaround"},
		{"a pattern that captures nothing", "reviewers: {name: greptile, options: {score: a}}", "f:1:", "parentheses"},
		{"a policy with no paths", "readiness:\n  baseFreshness: {policy: paths}", "f:2:", "needs paths"},
		{"a second document", "qa: a\n---\nqa: b", "f:2:", "remove the ---"},
		{"an alias bomb", bomb, "f:2:", "write out"},
		{"a huge file", strings.Repeat("# x\n", 20000), "f:1:", "64 KiB"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			_, err := Parse("f", []byte(tt.file), parsers)
			var problems Problems
			if !errors.As(err, &problems) || len(problems) != 1 || !strings.HasPrefix(err.Error(), tt.start) || !strings.Contains(err.Error(), tt.remedy) {
				t.Errorf("got %v\nwant one problem: %s … %s", err, tt.start, tt.remedy)
			}
		})
	}
}

func TestDurationReadsAsPeopleWriteIt(t *testing.T) {
	for in, want := range map[string]string{"90s": "1m30s", "1.5d": "1d12h", "2W": "14d", "0": "0s", "0.25s": "250ms"} {
		var d Duration
		if err := d.UnmarshalText([]byte(in)); err != nil || d.String() != want {
			t.Errorf("%s reads as %s, %v; want %s", in, d, err, want)
		}
	}
	for _, in := range []string{"", "h", "5", "1h5", "-1h", "1y", "1..2h", "99999999999999999999d"} {
		if d, err := ParseDuration(in); err == nil {
			t.Errorf("%q reads as %s, want an error", in, d)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("reviewers: &a [greptile, {name: *a}]\nlimits: {hold: 1d}\n? [a]\n: b\n---\n")
	f.Add("sandbox:\n  env: {A: b}\n  ports: [1]\nqa:\n\t- a")
	f.Add("{qa: [a, b], limits: {hold: 1.5d, roundBudget: $2}, gate: {allowPaths: ./a/}, agent: {rubric: a/../b}, track: {authors: '@a'}, reviewers: greptile}")
	f.Fuzz(func(t *testing.T, file string) {
		c, err := Parse("f", []byte(file), parsers)
		var problems Problems
		if err != nil && (!errors.As(err, &problems) || problems[0].Line < 1) {
			t.Errorf("%v names no line", err)
		}
		// What `validate --json` prints of a good file is a file that means the same.
		if printed, _ := json.Marshal(c); err == nil && len(printed) < maxFileSize && isASCII(printed) {
			checkRoundTrip(t, c)
		}
	})
}

// isASCII leaves out the characters that JSON may hold raw and YAML may not.
func isASCII(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b > '~' })
}

func TestAMistakeAcrossKeysHasNoPath(t *testing.T) {
	_, err := Parse("f", []byte("reviewers: [copilot-agent, greptile]"), append(parsers, "copilot-agent"))
	if err == nil || !strings.HasPrefix(err.Error(), "f:1: it is unclear who fixes") {
		t.Errorf("got %v", err)
	}
}
