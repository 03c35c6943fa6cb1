package policy

import (
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
)

// othersAtWork reports whether another process holds the lease and still lives.
func (d *decider) othersAtWork() bool {
	lease := d.next.Lease
	if lease.Holder == "" || lease.Holder == d.Run.Holder || !d.now.Before(lease.Until) {
		return false
	}
	return lease.Run == 0 || lease.Run != d.Run.ID && d.Holds(pull.Need{Kind: pull.NeedRunState, Run: lease.Run})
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
