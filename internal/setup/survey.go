package setup

import (
	"context"
	"io/fs"
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/round/detect"
)

// Survey is what there is to know about a repository before installing.
type Survey struct {
	Checkout  fs.FS
	Workflows Workflows
	Scripts   detect.Plan
	// Bases are the branches that pull requests go into, the default one first.
	Bases []string

	// The rest comes from GitHub. Without it, Repository has no name.
	Repository pull.Repository
	History    github.History
	Now        time.Time
}

// Look surveys a checkout.
func Look(checkout fs.FS, bases ...string) Survey {
	return Survey{Checkout: checkout, Workflows: ReadWorkflows(checkout), Scripts: detect.Project(checkout), Bases: bases}
}

// Scripts are the setup and the QA that a round would run: the config's, or else those that are detected.
func Scripts(cfg config.Config, detected detect.Plan) (setup, qa string) {
	s, q := detected.Under(string(cfg.Setup), string(cfg.QA))
	return s.Text, q.Text
}

// Ask adds what GitHub knows.
func (s *Survey) Ask(ctx context.Context, client *github.Client, repo pull.Repository) error {
	history, err := client.History(ctx)
	if err != nil {
		return err
	}
	s.Repository, s.History, s.Now = repo, history, client.Now()
	if repo.Default.Branch != "" {
		s.Bases = []string{repo.Default.Branch}
	}
	// A base that was used once or twice is a step in a stack, or a backport.
	uses := map[string]int{}
	for _, p := range history.Pulls {
		if uses[p.Base]++; uses[p.Base] == 3 {
			s.addBase(p.Base)
		}
	}
	dev, err := client.Branch(ctx, "dev")
	if dev.Tip != "" {
		s.addBase("dev")
	}
	return err
}

func (s *Survey) addBase(branch string) {
	if branch != "" && !slices.Contains(s.Bases, branch) {
		s.Bases = append(slices.Clone(s.Bases), branch)
	}
}

// Bots are the known review bots that have spoken on the latest pull requests.
func (s Survey) Bots() []reviewer.Bot {
	return slices.DeleteFunc(reviewer.Roster(nil), func(b reviewer.Bot) bool { return !HasSpoken(b, s.History) })
}

// HasSpoken reports whether a bot reviewed or commented on any of them.
func HasSpoken(bot reviewer.Bot, history github.History) bool {
	return slices.ContainsFunc(history.Pulls, func(p github.PastPull) bool { return slices.ContainsFunc(p.Speakers, bot.Is) })
}
