package setup

import (
	"slices"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/reviewer"
)

// Credentials are the user's choices of how to pay and to push.
type Credentials struct {
	Model Model
	Push  Push
}

// Model is what pays for Claude.
type Model string

// The ways to pay.
const (
	APIKey       Model = "api-key"
	Subscription Model = "subscription"
)

// Push is what pushes.
type Push string

// The ways to push.
const (
	PushToken Push = "token"
	PushApp   Push = "app"
	// PushNone leaves it to the workflow's own token, whose pushes start CI only after a click.
	PushNone Push = "none"
)

// The names under which the workflow looks for them.
const (
	apiKeySecret      = "ANTHROPIC_API_KEY"
	oauthSecret       = "CLAUDE_CODE_OAUTH_TOKEN"
	pushTokenSecret   = "AUTOPILOT_PUSH_TOKEN"
	appKeySecret      = "AUTOPILOT_APP_PRIVATE_KEY"
	appIDVariable     = "AUTOPILOT_APP_ID"
	reviewTokenSecret = "AUTOPILOT_REVIEW_TOKEN"
)

// NeedsReviewToken reports whether the config has us address a bot that ignores other bots.
func NeedsReviewToken(cfg config.Config) bool {
	return cfg.CopilotFixes() || slices.ContainsFunc(reviewer.Listed(cfg.Reviewers), func(b reviewer.Bot) bool { return b.Summon.NeedsPerson && !b.Automatic })
}
