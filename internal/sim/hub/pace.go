package hub

import (
	"net/http"
	"regexp"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

// A pace is one of GitHub's secondary rate limits: so much of something within a time.
type pace struct {
	most   int
	within time.Duration
	weigh  func(operation) int
}

var paces = []pace{
	{80, time.Minute, func(op operation) int { return op.creations }},
	{500, time.Hour, func(op operation) int { return op.creations }},
	{900, time.Minute, points(core)},
	{2000, time.Minute, points(graphQL)},
}

func points(of resource) func(operation) int {
	return func(op operation) int {
		switch {
		case op.resource != of:
			return 0
		case op.write:
			return 5
		}
		return 1
	}
}

// GitHub does not say what creates content. This takes the wide view: statuses count, and so does each mutation of a batch.
var (
	creatingMutation = regexp.MustCompile(`^(add|create)`)
	creatingPath     = regexp.MustCompile(`/(comments|issues|pulls|reactions|replies|reviews|statuses/\w+)$`)
)

func restCreations(r *http.Request) int {
	if r.Method == http.MethodPost && creatingPath.MatchString(r.URL.Path) {
		return 1
	}
	return 0
}

// A paced is a request that counts against the secondary limits.
type paced struct {
	at time.Duration
	op operation
}

// admit counts a request, or else says how long its account has to wait.
func (h *Hub) admit(account *forge.Account, op operation) (wait time.Duration) {
	now := h.Elapsed()
	recent := forge.Filter(h.recent[account], func(p paced) bool { return now-p.at < time.Hour })
	for _, limit := range paces {
		used := limit.weigh(op)
		if used > limit.most {
			wait = max(wait, limit.within)
		}
		for i := len(recent) - 1; i >= 0 && used > 0 && used <= limit.most; i-- {
			if used += limit.weigh(recent[i].op); used > limit.most {
				wait = max(wait, recent[i].at+limit.within-now)
			}
		}
	}
	if wait == 0 {
		h.recent[account] = append(recent, paced{now, op})
	}
	return wait
}
