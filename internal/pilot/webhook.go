package pilot

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/report"
)

const webhookTimeout = 10 * time.Second

// notify posts to the webhook, once. Every failure is a refusal, since a post
// that timed out may have arrived, and none names the address, which is a secret.
func (p *Pilot) notify(ctx context.Context, n report.Notification) error {
	refusal := func(why string) error {
		return &github.Error{Kind: github.Refused, Message: "`notify-url` " + why}
	}
	body, err := json.Marshal(n)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, webhookTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, p.WebhookURL, bytes.NewReader(body))
	if err != nil {
		return refusal("is not an address")
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := (&http.Client{Transport: p.Network}).Do(req)
	if err != nil {
		return refusal("cannot be reached")
	}
	_ = resp.Body.Close()
	if resp.StatusCode >= http.StatusMultipleChoices {
		return refusal("answered " + resp.Status)
	}
	return nil
}
