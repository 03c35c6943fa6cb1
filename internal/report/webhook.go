package report

import (
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// Notification is the body of a webhook post. Slack reads Text, and ignores the rest.
type Notification struct {
	Text       string      `json:"text"`
	Repository string      `json:"repository"`
	Number     int         `json:"number"`
	URL        string      `json:"url"`
	State      pull.Phase  `json:"state"`
	Blockers   []pull.Code `json:"blockers"`
}

// Notify sums a plan up for the webhook.
func Notify(snap pull.Snapshot, plan policy.Plan) Notification {
	// These three are how Slack's markup links and mentions.
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	plain := func(s string) string { return escape.Replace(text.Plain(s).String()) }
	n := Notification{Repository: snap.Repository.Name, Number: snap.Number, URL: snap.URL, State: plan.Phase, Blockers: []pull.Code{}}
	n.Text = "<" + snap.URL + "|" + snap.Repository.Name + "#" + strconv.Itoa(snap.Number) + "> " + plain(snap.Title) + "\n" + plain(Headline(plan))
	for _, b := range plan.Blockers {
		n.Blockers = append(n.Blockers, b.Code)
	}
	return n
}
