package github

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/pull"
)

// fault is one entry of a GraphQL answer's errors.
type fault struct {
	Type    string
	Message string
	Path    []json.RawMessage // names and indexes
	// Extensions has a code, in place of a type, if the request does not fit the server's schema.
	Extensions struct{ Code string }
}

// faultsKey holds, in a request's context, where the transport is to put the answer's faults.
type faultsKey struct{}

// collecting runs a GraphQL call. Data can come with faults beside it, and it
// is for the caller to say whether what is left will do.
func collecting(ctx context.Context, call func(context.Context) error) ([]fault, error) {
	var faults []fault
	err := call(context.WithValue(ctx, faultsKey{}, &faults))
	if len(faults) > 0 && err != nil && err.Error() == faults[0].Message {
		return faults, nil
	}
	return nil, err
}

// whole takes any fault for a failure.
func whole(faults []fault, err error) error {
	if len(faults) > 0 {
		return faults[0].err()
	}
	return err
}

func (f fault) err() *Error {
	switch {
	case f.Type == "NOT_FOUND":
		return &Error{Kind: NotFound, Message: f.Message}
	case f.Type == "FORBIDDEN", f.Type == "INSUFFICIENT_SCOPES", f.Type == "UNPROCESSABLE", f.Extensions.Code == "undefinedField":
		return &Error{Kind: Refused, Message: f.Message}
	default:
		return &Error{Kind: Transient, Message: f.Message}
	}
}

func (f fault) isRateLimit() bool {
	return strings.HasPrefix(f.Type, "RATE_LIMIT") || tooMuch.In(f.Message)
}

// fields is the fault's path without the indexes.
func (f fault) fields() []string {
	var names []string
	for _, step := range f.Path {
		var name string
		if json.Unmarshal(step, &name) == nil {
			names = append(names, name)
		}
	}
	return names
}

func (f fault) isWithin(fields ...string) bool {
	return slices.ContainsFunc(f.fields(), func(field string) bool { return slices.Contains(fields, field) })
}

// gaps words what a partial answer lacks. Without the parts that say whether a
// pull request is tracked, nothing at all can be said of it.
func gaps(faults []fault, err error) (pull.Gaps, error) {
	var missing pull.Gaps
	for _, f := range faults {
		switch {
		case f.isWithin("rules") && strings.Contains(f.Message, "Upgrade to GitHub"):
			// On a plan without rulesets there are none.
		case f.isWithin("requestedReviewer"):
			// A workflow's token may not see teams, and only people and bots matter here.
		case f.isWithin("tip", "reviews", "reviewThreads", "base", "head", "headRef", "history", "reviewRequests", "mergeable", "reviewDecision"):
			fields := f.fields()
			if gap := (pull.Gap{What: fmt.Sprintf("%s (%s)", fields[len(fields)-1], f.Message)}); !slices.Contains(missing, gap) {
				missing = append(missing, gap)
			}
		default:
			return nil, f.err()
		}
	}
	return missing, err
}
