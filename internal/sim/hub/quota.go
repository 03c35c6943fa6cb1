package hub

import (
	"net/http"
	"strconv"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
)

// A resource is an API with a rate limit of its own.
type resource string

const (
	core    resource = "core"
	graphQL resource = "graphql"
)

// A limit belongs to an account, so all the repository's jobs share one.
type quotaKey struct {
	account  *forge.Account
	resource resource
}

type quota struct {
	limit, used int
	reset       time.Time
}

func (h *Hub) quota(account *forge.Account, of resource) *quota {
	key := quotaKey{account, of}
	if q := h.quotas[key]; q != nil && h.Now().Before(q.reset) {
		return q
	}
	q := &quota{limit: 5000, reset: h.Now().Add(time.Hour)}
	if account.Login == forge.ActionsBot {
		q.limit = 1000
	}
	h.quotas[key] = q
	return q
}

// Drain leaves the jobs' tokens with so much of this hour's allowance, in both APIs.
func (h *Hub) Drain(remaining int) {
	for _, of := range []resource{core, graphQL} {
		q := h.quota(h.Account(forge.ActionsBot), of)
		q.used = max(0, q.limit-remaining)
	}
}

func (q *quota) remaining() int { return q.limit - q.used }

func (q *quota) pay(cost int) bool {
	if q.used >= q.limit {
		return false
	}
	q.used = min(q.limit, q.used+cost)
	return true
}

func (q *quota) describe(header http.Header, of resource) {
	header.Set("X-RateLimit-Limit", strconv.Itoa(q.limit))
	header.Set("X-RateLimit-Used", strconv.Itoa(q.used))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(q.remaining()))
	header.Set("X-RateLimit-Reset", strconv.FormatInt(q.reset.Unix(), 10))
	header.Set("X-RateLimit-Resource", string(of))
}

// exhausted is a 403 from the REST API, but a 200 from the GraphQL API.
func exhausted(of resource) restapi.Response {
	const text = "API rate limit exceeded for installation."
	if of == graphQL {
		return restapi.Response{Status: http.StatusOK, Body: graph.Response{Errors: []*graph.Error{{Type: "RATE_LIMITED", Message: text}}}}
	}
	return message(http.StatusForbidden, text)
}
