package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/cache"
	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/picture"
	"github.com/org/pr-autopilot/internal/sim/scenario"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// A story is a scenario that is worth watching. The tests play it too.
type story struct{ name, title, file string }

var stories = []story{
	{"review", "A review comes in", "review/story.txtar"},
	{"check", "A check goes red", "checks/repair.txtar"},
	{"issue", "An issue is labelled", "issues/story.txtar"},
}

func (s story) play(ctx context.Context, player scenario.Player) (scenario.Result, error) {
	root, err := cache.ModuleRoot()
	if err != nil {
		return scenario.Result{}, err
	}
	result := player.Play(ctx, filepath.Join(root, "testdata", "scenarios", s.file))
	if result.Failure != "" {
		return result, fmt.Errorf("the story went another way:\n%s", result.Failure)
	}
	return result, nil
}

func runDemo(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := newFlagSet(stderr, "demo [flags] [review|check|issue]...", "Shows a pull request's conversation as it unfolds.")
	live := flags.Bool("live", false, "use the real model, paid for with ANTHROPIC_API_KEY")
	pace := flags.Duration("pace", 0, "pause after each entry")
	if flags.Parse(args) != nil {
		return 2
	}
	return exitStatus(stderr, demo(ctx, stdout, flags.binary, flags.Args(), *live, *pace))
}

func demo(ctx context.Context, out io.Writer, binary string, names []string, live bool, pace time.Duration) (err error) {
	chosen := slices.DeleteFunc(slices.Clone(stories), func(s story) bool { return len(names) > 0 && !slices.Contains(names, s.name) })
	if len(chosen) < len(names) {
		return fmt.Errorf("the stories are review, check and issue, and not all of %q", names)
	}
	var state string
	player := scenario.Player{OnEntry: func(e forge.Entry) {
		shown, worth := forPeople(e)
		if shown.What == picture.WroteState {
			worth, state = worth && shown.Body != state, shown.Body
		}
		if worth {
			fmt.Fprint(out, shown)
			time.Sleep(pace)
		}
	}}
	simulated := "GitHub, its people and bots, and the model's answers are simulated"
	if live {
		if player.LiveKey = os.Getenv("ANTHROPIC_API_KEY"); player.LiveKey == "" {
			return errors.New("a live demo needs ANTHROPIC_API_KEY")
		}
		simulated = "GitHub and its people and bots are simulated, and the model is real"
	}
	fmt.Fprintf(out, "%s; pr-autopilot, git, the sandbox and Claude Code are real.\n", simulated)
	if player.Product, err = world.Prepare(ctx, binary); err != nil {
		return err
	}
	for _, s := range chosen {
		fmt.Fprintf(out, "\n━━ %s %s\n\n", s.title, strings.Repeat("━", 70-len(s.title)))
		if _, err := s.play(ctx, player); err != nil {
			return err
		}
	}
	return nil
}

var (
	hidden   = regexp.MustCompile(`(?s)<!--.*?-->\n?|</?sub>|\[open\]\([^)]*\) · `)
	link     = regexp.MustCompile(`\[([^]]*)\]\(http[^)]*\)`)
	footer   = regexp.MustCompile("(?m)^Comment `/autopilot.*")
	diffHead = regexp.MustCompile(`(?m)^(diff --git|index|new file mode|---) .*\n`)
)

// forPeople shows an entry as GitHub's page would, and leaves out the machinery.
func forPeople(e forge.Entry) (forge.Entry, bool) {
	if strings.HasPrefix(e.Body, forge.StateMarker) {
		e.What = picture.WroteState
	}
	e.Body = diffHead.ReplaceAllString(footer.ReplaceAllString(link.ReplaceAllString(hidden.ReplaceAllString(e.Body, ""), "$1"), ""), "")
	return e, e.Who != "Actions" && !strings.HasSuffix(e.What, ": queued") && !strings.Contains(e.Body, "About to deliver")
}
