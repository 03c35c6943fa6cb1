package reviewer

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
)

// sample is one message in testdata/<bot>.txtar. Its header is
// `-- surface: what it shows --`, its first lines are the reading as describe
// writes it, and the message follows a line of three equals signs.
type sample struct {
	name    string
	bot     Bot
	message Message
	want    string
}

func samples(t testing.TB) []sample {
	t.Helper()
	var all []sample
	for _, bot := range known {
		data, err := os.ReadFile(filepath.Join("testdata", bot.Name+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range txtar.Parse(data).Files {
			surface, _, _ := strings.Cut(file.Name, ":")
			want, body, _ := strings.Cut(string(file.Data), "===\n")
			all = append(all, sample{bot.Name + " " + file.Name, bot, Message{Surface: Surface(surface), Body: body}, want})
		}
	}
	return all
}

func describe(r Reading) string {
	s := string(r.State)
	if r.Score != nil {
		s += " score " + strconv.Itoa(*r.Score)
	}
	if r.Commit != "" {
		s += " on " + string(r.Commit)
	}
	for _, f := range r.Findings {
		s += "\n" + strings.TrimSpace(string(f.Severity)+" "+pull.Location{Path: f.Path, Line: f.Line}.String()) + " " + strconv.Quote(f.Text)
	}
	return s + "\n"
}

func TestRead(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			if diff := cmp.Diff(s.want, describe(s.bot.Read(s.message))); diff != "" {
				t.Errorf("reading (-want +got):\n%s", diff)
			}
			s.message.Body = strings.ReplaceAll(s.message.Body, "\n", "\r\n")
			if diff := cmp.Diff(s.want, describe(s.bot.Read(s.message))); diff != "" {
				t.Errorf("reading with CRLF (-want +got):\n%s", diff)
			}
		})
	}
}

func TestAQuotedVerdictIsNone(t *testing.T) {
	for _, s := range samples(t) {
		s.message.Body = "It once said:\n\n~~~~~~\n" + s.message.Body + "~~~~~~\n"
		if got := s.bot.Read(s.message); s.message.Surface != Thread && got.State != Unknown {
			t.Errorf("%s, quoted in a fence, reads as %s", s.name, got.State)
		}
	}
}

func TestWhatGitHubSaysBesideTheText(t *testing.T) {
	const clean = "Copilot reviewed 1 out of 1 changed files in this pull request and generated no comments."
	check := func(conclusion, title, text string) Message {
		return Message{Surface: Check, Body: text, Check: CheckRun{Title: title, Conclusion: conclusion}}
	}
	tests := []struct {
		name    string
		bot     Bot
		message Message
		want    string
	}{
		{"the commit is GitHub's unless the text names one", copilot, Message{Surface: Review, Body: clean, Commit: "abc1234"}, "clean on abc1234"},
		{"threads outweigh a clean text", copilot, Message{Surface: Review, Body: clean, Threads: 1}, "findings"},
		{"threads explain an unknown text", copilot, Message{Surface: Review, Body: "Hm.", Threads: 1}, "findings"},
		{"a reply's empty review is no verdict", codeRabbit, Message{Surface: Review, Threads: 1}, "unknown"},
		{"an empty approval is clean", codeRabbit, Message{Surface: Review, Approved: true}, "clean"},
		{"the description is no place for its verdict", codeRabbit, Message{Surface: Description, Body: "Actionable comments posted: 0"}, "unknown"},
		{"a running check", greptile, Message{Surface: Check, Check: CheckRun{Running: true}}, "in_progress"},
		{"a status that succeeds while limited", codeRabbit, check("success", "Review rate limited", ""), "unavailable"},
		{"a completed status is no verdict", codeRabbit, check("success", "Review completed", ""), "unknown"},
		{"a check that succeeds with comments", greptile, check("success", "Greptile Review", "4 files reviewed, 2 comments added"), "findings"},
		{"a check that succeeds with none", greptile, check("success", "Greptile Review", "4 files reviewed, 0 comments added"), "clean"},
		{"Bugbot's success", cursor, check("success", "Bugbot Review", ""), "clean"},
		{"Bugbot's neutral with a count", cursor, check("neutral", "Bugbot Review", "Found 2 potential issues"), "findings"},
		{"Bugbot's neutral alone", cursor, check("neutral", "Bugbot Review", ""), "unknown"},
		{"another check of Cursor's", cursor, Message{Surface: Check, Check: CheckRun{Name: "Cursor Agent", Conclusion: "success"}}, "unknown"},
		{"Claude's empty tally", claude, check("neutral", "Review", `<!-- bughunter-severity: {"normal":0,"nit":0,"pre_existing":0} -->`), "clean"},
		{"Claude's tally of a nit", claude, check("neutral", "Review", `bughunter-severity: {"normal":0,"nit":1,"pre_existing":0}`), "findings"},
		{"Claude's timeout", claude, check("neutral", "Code review timed out", ""), "unavailable"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := describe(tt.bot.Read(tt.message)); got != tt.want+"\n" {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestRegexParser(t *testing.T) {
	full := config.ReviewerOptions{Marker: "<!-- acme -->", Score: `Grade: (\S+?)/`, ReviewedCommit: "at `(\\w+)`"}
	tests := []struct {
		name     string
		options  config.ReviewerOptions
		minScore int
		body     string
		want     string
	}{
		{"full marks", full, 0, "<!-- acme -->Grade: 10/10 at `ABC1234`", "clean score 10 on abc1234"},
		{"short of full marks", full, 0, "<!-- acme -->Grade: 8.5/10", "findings score 8\nhigh \"Grade: 8.5/10\""},
		{"enough for minScore", full, 8, "<!-- acme -->Grade: 8/10 at `tip`", "clean score 8"},
		{"no marker", full, 0, "Grade: 10/10", "unknown"},
		{"no score", full, 0, "<!-- acme -->Grade: NaN/10", "unknown"},
		{"a marker alone is never clean", config.ReviewerOptions{Marker: "Reviewed"}, 0, "Reviewed.", "findings"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			bot := Roster([]config.Reviewer{{Name: "acme", Parser: "regex", MinScore: tt.minScore, Options: tt.options}})[0]
			if got := describe(bot.Read(Message{Surface: Comment, Body: tt.body})); got != tt.want+"\n" {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestReadingAsJSON(t *testing.T) {
	got, err := json.Marshal(codex.Read(Message{Surface: Comment}))
	if want := `{"state":"unknown","score":null,"commit":"","findings":[]}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.message.Body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, bot := range known {
			for _, surface := range []Surface{Review, Comment, Thread, Description, Check} {
				r := bot.Read(Message{Surface: surface, Body: body})
				if r.State == "" || r.Findings == nil || len(r.Findings) > 0 && r.State != Findings || r.State == Clean && surface == Thread {
					t.Fatalf("%s reads a %s as %+v", bot.Name, surface, r)
				}
			}
		}
		// Nor is any text a verdict while it is quoted in a fence.
		fence := strings.Repeat("~", strings.Count(body, "~")+3)
		for _, bot := range known {
			if r := bot.Read(Message{Surface: Review, Body: "It once said:\n\n" + fence + "\n" + body + "\n" + fence}); r.State != Unknown {
				t.Fatalf("%s reads a quotation as %+v", bot.Name, r)
			}
		}
		if a, b := WordingOf(body), WordingOf("Close the file."); a.Same(b) != b.Same(a) {
			t.Fatal("Same depends on the order")
		}
	})
}

func TestOptionsLeaveAKnownBotsFindings(t *testing.T) {
	for parser, body := range map[string]string{
		"claude": "## Code review\n\n### Critical issues\n\nThe map is never made.\n\nRating 5/5",
		"cursor": "### Bug: Nil map\n\nThe map is never made.",
	} {
		bot := Roster([]config.Reviewer{{Name: parser, Parser: parser, Options: config.ReviewerOptions{Score: `Rating (\d)`}}})[0]
		if got := bot.Read(Message{Surface: Comment, Body: body}); got.State != Findings || len(got.Findings) != 1 {
			t.Errorf("%s: got %s, want one finding", parser, describe(got))
		}
	}
}
