package setup

import (
	"fmt"
	"math"
	"strings"
	"time"
)

const (
	month = 30 * 24 * time.Hour
	// slimPrice is that of a minute on ubuntu-slim, in dollars.
	slimPrice = 0.002
)

// Estimate is the Actions minutes a month that watching takes. GitHub rounds each job up to a minute.
type Estimate struct {
	Sweeps int `json:"sweeps"`
	Events int `json:"events"`
	// Known is false if GitHub was not asked, so that Events is missing.
	Known   bool `json:"known"`
	Private bool `json:"private"`
}

// Estimate goes by the pace of the latest pull requests, and takes each commit for a push.
func (p Plan) Estimate() Estimate {
	minutes, _, _ := strings.Cut(p.cron(), " ")
	e := Estimate{Sweeps: len(strings.Split(minutes, ",")) * int(month.Hours()), Known: p.Repository.Name != "", Private: p.History.Private}
	if len(p.History.Pulls) == 0 {
		return e
	}
	const openedClosedAndPushed = 3
	events, perPush := 0, 1+len(p.Workflows.CI())
	for _, past := range p.History.Pulls {
		events += openedClosedAndPushed + past.Commits*perPush + past.Remarks
	}
	span := max(p.Now.Sub(p.History.Pulls[0].Opened), 24*time.Hour)
	e.Events = int(math.Round(float64(events) * float64(month) / float64(span)))
	return e
}

func (e Estimate) String() string {
	const rounds = " Rounds add a few minutes each on ubuntu-latest, and the model's price."
	total := e.Sweeps + e.Events
	parts := fmt.Sprintf("Watching will take about %d Actions minutes a month: %d for sweeps and %d for events.", total, e.Sweeps, e.Events)
	switch {
	case !e.Known:
		return fmt.Sprintf("Watching will take %d Actions minutes a month for sweeps, and one for each event.", e.Sweeps) + rounds
	case e.Private:
		return fmt.Sprintf("%s That is $%.2f on ubuntu-slim, beyond what your plan includes.", parts, float64(total)*slimPrice) + rounds
	default:
		return parts + " They are free in a public repository." + rounds
	}
}
