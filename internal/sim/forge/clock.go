package forge

import (
	"time"
)

// Epoch is where the clock starts.
var Epoch = time.Date(2026, time.June, 15, 9, 0, 0, 0, time.UTC)

// Now reads the clock.
func (r *Repo) Now() time.Time { return r.now }

// Advance moves the clock.
func (r *Repo) Advance(d time.Duration) {
	r.now = r.now.Add(d)
	r.Tell(Entry{What: d.String() + " pass"})
}

// tick moves the clock for one write, so that no two writes share a time.
func (r *Repo) tick() time.Time {
	r.now = r.now.Add(time.Second)
	r.writes++
	return r.now
}

// Elapsed is how long the story would have taken. The clock gives each write a second, to tell them apart, and a limit
// on speed would never be met at that rate. Here a write takes a quarter of one.
func (r *Repo) Elapsed() time.Duration {
	return r.now.Sub(Epoch) - time.Duration(r.writes)*750*time.Millisecond
}
