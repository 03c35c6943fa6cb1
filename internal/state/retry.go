package state

import (
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// When the state comment cannot be read or written, the time of the next try
// is kept at the end of the status's description.
const (
	retryPhrase = " Next try "
	retryLayout = "2006-01-02 15:04 UTC."
)

// RetrySuffix ends a status description with the time of the next try.
func RetrySuffix(at time.Time) string {
	return retryPhrase + at.UTC().Format(retryLayout)
}

// RetryTime reads that time back. It is zero for any other description, which may end in a name that someone chose.
func RetryTime(description string) time.Time {
	code, _, _ := strings.Cut(description, ":")
	i := strings.LastIndex(description, retryPhrase)
	if i < 0 || !slices.Contains([]pull.Code{pull.ReadIncomplete, pull.CannotRun}, pull.Code(code)) {
		return time.Time{}
	}
	at, _ := time.Parse(retryLayout, description[i+len(retryPhrase):])
	return at
}
