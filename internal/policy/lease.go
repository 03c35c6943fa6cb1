package policy

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// longestJob is GitHub's limit.
const longestJob = 6 * time.Hour

// othersAtWork reports whether another process holds the lease and still lives. A round that
// runs the tests several times can outlast its lease, so a job is asked for as long as one can last.
func (d *decider) othersAtWork() bool {
	switch lease := d.next.Lease; {
	case lease.Holder == "" || lease.Holder == d.Run.Holder:
		return false
	case lease.Run == 0:
		return d.now.Before(lease.Until)
	default:
		return lease.Run != d.Run.ID && d.now.Before(lease.Until.Add(longestJob)) && d.Holds(pull.Need{Kind: pull.NeedRunState, Run: lease.Run})
	}
}

// recoverRound settles a round whose run died. The branch tells whether its
// push went through, and only then are its answers posted.
func (d *decider) recoverRound() {
	mine := d.next.Lease.Holder == d.Run.Holder
	d.next.Lease = state.Lease{}
	switch last := d.next.Ledger.Last(); {
	case last == nil:
	case mine && last.Ending == state.Running:
		// We took the lease, and a failed write kept the round from starting.
		d.next.Ledger.Settle(0, d.now)
		d.next.Ledger.Drop()
	case last.Ending == state.Prepared && last.Commit == "":
		last.Ending = state.Answered
	case last.Ending == state.Prepared && d.HasCommit(last.Commit):
		land(&d.next)
	case last.Ending == state.Prepared, last.Ending == state.Running:
		discard(&d.next, state.Interrupted)
	}
}
