package doctor

import (
	"context"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
	"github.com/org/pr-autopilot/internal/setup"
)

func (e *exam) checkReviewers(ctx context.Context) {
	if len(e.config.Reviewers) == 0 {
		e.found(OK, "None is listed, so a known bot is waited for only once it has reviewed")
		return
	}
	history, err := e.GitHub.History(ctx)
	if !e.sees(err) {
		return
	}
	for i, bot := range reviewer.Listed(e.config.Reviewers) {
		switch {
		case e.config.Reviewers[i].Parser == config.SelfParser:
			e.found(OK, "%s is Claude, and needs no installing", bot.Name)
		case setup.HasSpoken(bot, history):
			e.found(OK, "%s has spoken on a recent pull request", bot.Title)
		case len(history.Pulls) == 0:
			e.found(Unseen, "There is no pull request yet to tell whether %s is installed", bot.Title)
		default:
			e.found(Warning, "%s has not spoken on recent pull requests (%d read), and each tracked one will wait for it", bot.Title, len(history.Pulls)).
				fix("Install it on the repository, or take %s out of `reviewers`", bot.Name)
		}
	}
}
