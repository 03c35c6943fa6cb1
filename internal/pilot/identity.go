package pilot

import (
	"cmp"
	"context"

	"github.com/org/pr-autopilot/internal/github"
)

// pusher acts with the credential whose writes start CI. An App's token is
// minted only now, since a round can outlast its hour.
func (p *Pilot) pusher(ctx context.Context) (*github.Client, error) {
	if p.BadInput != nil {
		return nil, p.BadInput
	}
	token := cmp.Or(p.PushToken, p.GitHub.Token())
	if p.App != nil {
		var err error
		if token, err = p.GitHub.Mint(ctx, p.App); err != nil {
			return nil, err
		}
		p.Mask(token.Value)
	}
	return p.GitHub.As(token), nil
}

// asPerson addresses a bot with a person's token, if there is one or it would answer no other.
func (v *visit) asPerson(must bool, ask func(*github.Client) error) error {
	switch {
	case v.ReviewToken.Value != "":
		return ask(v.GitHub.As(v.ReviewToken))
	case must && v.snap.Repository.Viewer.Bot:
		return &github.Error{Kind: github.Refused, Message: "it ignores other bots, so set `review-token` to a person's token"}
	default:
		return ask(v.GitHub)
	}
}
