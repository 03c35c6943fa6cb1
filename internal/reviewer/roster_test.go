package reviewer

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

func listed(t *testing.T, file string) []Bot {
	t.Helper()
	c, err := config.Parse("f", []byte(file), Names())
	if err != nil {
		t.Fatal(err)
	}
	return Roster(c.Reviewers)
}

func TestRoster(t *testing.T) {
	roster := listed(t, `reviewers:
- bugbot
- {name: greptile, logins: greptile-apps, summon: "@greptile go"}
- {name: ci-claude, parser: claude, logins: "github-actions[bot]"}
- {name: house, parser: regex, logins: house-user, options: {marker: x}}`)

	var titles []string
	for _, b := range roster {
		titles = append(titles, b.Title)
	}
	want := []string{"Cursor Bugbot", "Greptile", "ci-claude", "house"}
	for _, b := range known {
		if b.Name != cursor.Name && b.Name != greptile.Name {
			want = append(want, b.Title)
		}
	}
	if diff := cmp.Diff(want, titles); diff != "" {
		t.Errorf("roster (-want +got):\n%s", diff)
	}

	bugbot, greptile, inActions, house := roster[0], roster[1], roster[2], roster[3]
	for claim, holds := range map[string]bool{
		"a bot is its App, in any case":           bugbot.Is(pull.ParseActor("Cursor[bot]")),
		"and not the person of that name":         !bugbot.Is(pull.ParseActor("cursor")),
		"nor a deleted account":                   !bugbot.Is(pull.Actor{Bot: true}),
		"a known bare login means the App":        greptile.Is(pull.ParseActor("greptile-apps[bot]")) && !greptile.Is(pull.ParseActor("greptile-apps")),
		"any other bare login means a user":       house.Is(pull.ParseActor("house-user")) && !house.Is(pull.ParseActor("house-user[bot]")),
		"the summons is the config's":             greptile.Summon.Comment == "@greptile go",
		"a bot owns its App's checks":             bugbot.OwnsCheck("cursor", "Anything") && codeRabbit.OwnsCheck("coderabbitai[bot]", "CodeRabbit"),
		"and its status that has no creator":      codeRabbit.OwnsCheck("", "CodeRabbit") && !codeRabbit.OwnsCheck("", "build"),
		"but not a job that took its name":        !bugbot.OwnsCheck("github-actions", "Cursor Bugbot"),
		"Copilot's review is a job":               copilot.OwnsCheck("github-actions", "copilot-pull-request-reviewer"),
		"a reviewer in Actions does not own CI":   !inActions.OwnsCheck("github-actions", "build"),
		"a listed reviewer owns its own name":     house.OwnsCheck("house-user", "House"),
		"a listed reviewer is read by its parser": inActions.Read(Message{Surface: Comment, Body: "Claude Code is working…"}).State == InProgress,
	} {
		if !holds {
			t.Errorf("not so: %s", claim)
		}
	}
}

func TestByLogin(t *testing.T) {
	for login, want := range map[string]string{
		"coderabbitai[bot]": "coderabbit", "coderabbitai": "coderabbit", "Copilot": "copilot",
		"copilot-swe-agent": "copilot-agent", "coderabbit": "", "": "",
	} {
		if got, found := ByLogin(login); got.Name != want || found != (want != "") {
			t.Errorf("ByLogin(%q) = %q, %v; want %q", login, got.Name, found, want)
		}
	}
}

// Bots read the raw text, so a log or a finding that we quote could call one.
func TestAQuotedSummonsIsDefused(t *testing.T) {
	for _, b := range known {
		if summons := b.Summon.Comment; summons != "" && strings.Contains(text.Block("", summons).String(), summons) {
			t.Errorf("%q acts from inside code; add it to rawCommands in internal/text", summons)
		}
	}
}

func TestDocs(t *testing.T) {
	data, err := os.ReadFile("../../docs/reviewers.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range known[:len(known)-1] { // self, the last, has no login
		if row := "| `" + b.Name + "` | `" + b.accounts[0].String() + "` |"; !strings.Contains(string(data), row) {
			t.Errorf("the table has no row that starts with %s", row)
		}
	}
}
