package hub

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/graph"
	"github.com/org/pr-autopilot/internal/sim/hub/restapi"
)

// A FaultKind is a way for a request to fail.
type FaultKind string

// The kinds of fault.
const (
	// BadGateway answers 502, and the request has no effect.
	BadGateway FaultKind = "502"
	// BadGatewayAfter answers 502 after the request has had its effect.
	BadGatewayAfter FaultKind = "502-after"
	// Denied answers 403, as for a token that lacks a permission.
	Denied FaultKind = "403"
	// SecondaryLimit answers 403 with Retry-After.
	SecondaryLimit FaultKind = "secondary-limit"
	// Partial makes one GraphQL field null, with an error beside the rest of the data.
	Partial FaultKind = "partial"
)

// A Fault fails chosen requests.
type Fault struct {
	Kind FaultKind
	// Match selects requests by their Name.
	Match *regexp.Regexp
	// Skip is how many of them pass first. Times is how many then fail; below zero, all do.
	Skip, Times int
	// Field is what a Partial fault breaks. Requests that do not ask for it are not selected.
	Field      string
	RetryAfter time.Duration
	// Interlude, if set, happens just before the request, which then goes on.
	Interlude func()

	// Struck names the latest request that it met.
	Struck string
}

// Inject adds a fault, and returns it for a look at what it struck.
func (h *Hub) Inject(f Fault) *Fault {
	h.faults = append(h.faults, &f)
	return &f
}

// IdleFaults lists the faults that no request has met.
func (h *Hub) IdleFaults() []*Fault {
	return forge.Filter(h.faults, func(f *Fault) bool { return f.Struck == "" })
}

// Mend ends every fault.
func (h *Hub) Mend() {
	for _, f := range h.faults {
		f.Times = 0
	}
}

// takeFault returns the fault for a request. The zero Fault is none.
func (h *Hub) takeFault(name, body string) Fault {
	for _, f := range h.faults {
		switch {
		case f.Times == 0 || !f.Match.MatchString(name) || !strings.Contains(body, f.Field):
		case f.Skip > 0:
			f.Skip--
		default:
			f.Times--
			if f.Struck = name; f.Interlude != nil {
				f.Interlude()
				continue
			}
			h.Tell(forge.Entry{Who: "GitHub", What: "fails the request " + name + " (" + string(f.Kind) + ")"})
			return *f
		}
	}
	return Fault{}
}

const tooFast = "You have exceeded a secondary rate limit. Please wait a few minutes before you try again."

// before returns the answer that takes the place of running the request, if the fault has one.
func (f Fault) before() (restapi.Response, bool) {
	switch f.Kind {
	case BadGateway:
		return badGateway(), true
	case Denied:
		return message(http.StatusForbidden, "Resource not accessible by integration"), true
	case SecondaryLimit:
		return restapi.Response{
			Status: http.StatusForbidden,
			Header: http.Header{"Retry-After": {strconv.Itoa(int(f.RetryAfter.Seconds()))}},
			Body: forge.JSON{
				"message":           tooFast,
				"documentation_url": "https://docs.github.com/rest/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits",
			},
		}, true
	default:
		return restapi.Response{}, false
	}
}

func (f Fault) brokenFields() map[string]*graph.Error {
	if f.Kind != Partial {
		return nil
	}
	return map[string]*graph.Error{f.Field: {Type: "RESOURCE_LIMITS_EXCEEDED", Message: "Resource limits for this query exceeded."}}
}

// softLimit reports a secondary rate limit among a GraphQL answer's errors. If the request creates content, only those
// of its fields fail, and the others take effect.
func softLimit(op operation, token *forge.Token, q *quota) (restapi.Response, error) {
	if op.creations == 0 {
		return restapi.Response{Status: http.StatusOK, Body: graph.Response{Errors: []*graph.Error{{Message: tooFast}}}}, nil
	}
	broken := map[string]*graph.Error{}
	for _, field := range forge.Filter(strings.Fields(op.name), creatingMutation.MatchString) {
		broken[field] = &graph.Error{Type: "UNPROCESSABLE", Message: "was submitted too quickly"}
	}
	return op.run(token, q, broken)
}

func badGateway() restapi.Response {
	return restapi.Response{Status: http.StatusBadGateway, Body: "<html><body><h1>502 Bad Gateway</h1></body></html>\n"}
}
