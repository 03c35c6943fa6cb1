package policy

import (
	"slices"
	"time"

	"github.com/org/pr-autopilot/internal/policy/command"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/text"
)

const (
	firstRetry = 5 * time.Minute
	lastRetry  = 6 * time.Hour
)

func retryDelay(wanted time.Duration) time.Duration { return min(max(wanted, firstRetry), lastRetry) }

// backOff takes the round back, and waits longer with each fault in a row.
func backOff(st *state.State, code pull.Code, reason string, now time.Time, atLeast time.Duration) {
	st.Ledger.Drop()
	attempts := st.Backoff.Attempts + 1
	st.Backoff = state.Backoff{
		Code: code, Reason: text.Cut(reason, maxReason), Attempts: attempts,
		Until: now.Add(max(atLeast, retryDelay(firstRetry<<min(attempts-1, 16)))),
	}
}

// patientAttempts is how often the model may be out before a person is told.
const patientAttempts = 5

func (d *decider) backingOff() (pull.Blocker, bool) {
	fault := d.next.Backoff
	b := pull.Blocker{
		Code: fault.Code, Who: pull.Machine, Reason: fault.Reason, Until: fault.Until,
		Next: "The autopilot tries again at " + fault.Until.UTC().Format("15:04 UTC") + ", or at once on `/autopilot status`",
	}
	if fault.Code == pull.CannotRun || fault.Attempts >= patientAttempts {
		b.Who = pull.Person
	}
	return b, d.now.Before(fault.Until)
}

// NextTry is when to try again after a fault that keeps us from writing the state.
// The status is then all the memory that we have. Each wait that it names is as
// long as the fault has lasted, so the waits double, and the status tells when it began.
func NextTry(s pull.Snapshot, now time.Time) time.Time {
	switch next := state.RetryTime(s.Status.Description); {
	case next.IsZero():
		return now.Add(firstRetry + time.Minute) // the status drops the seconds
	case now.Before(next):
		return next
	default:
		return now.Add(retryDelay(now.Sub(faultBegan(s, now))))
	}
}

func faultBegan(s pull.Snapshot, now time.Time) time.Time {
	next := state.RetryTime(s.Status.Description)
	if next.IsZero() {
		return now
	}
	return s.StatusAt.Add(-next.Sub(s.StatusAt))
}

// AwaitsNextTry reports whether the status names a next try that is still ahead, and no command has come since.
func AwaitsNextTry(s pull.Snapshot, now time.Time) bool {
	commanded := slices.ContainsFunc(s.Comments, func(c pull.Comment) bool { return c.Created.After(s.StatusAt) && command.Is(c.Body) })
	return now.Before(state.RetryTime(s.Status.Description)) && !commanded
}
