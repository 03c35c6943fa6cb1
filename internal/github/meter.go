package github

import (
	"net/http"
	"strconv"
	"sync"
	"time"
)

// clock tells GitHub's time. Every timestamp that we compare is GitHub's, so the
// runner's own clock, which may be off, only counts the time since its last answer.
type clock struct {
	mu             sync.Mutex
	date, received time.Time
}

func (c *clock) note(h http.Header) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if date, err := http.ParseTime(h.Get("Date")); err == nil {
		c.date, c.received = date, time.Now()
	}
}

func (c *clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := time.Now()
	if !c.date.IsZero() {
		now = c.date.Add(now.Sub(c.received))
	}
	return now.UTC().Truncate(time.Second)
}

const resetHeader = "X-Ratelimit-Reset"

// quota is what an answer says of the hourly limit that it counted against.
type quota struct {
	limit, remaining int
	reset            time.Time
}

func quotaOf(h http.Header) (q quota, told bool) {
	reset, err := strconv.ParseInt(h.Get(resetHeader), 10, 64)
	q.reset = time.Unix(reset, 0)
	q.limit, _ = strconv.Atoi(h.Get("X-Ratelimit-Limit"))
	q.remaining, _ = strconv.Atoi(h.Get("X-Ratelimit-Remaining"))
	return q, err == nil
}

// allowance holds one token's quotas. Each API has its own.
type allowance struct {
	mu     sync.Mutex
	quotas map[string]quota
}

func (a *allowance) note(h http.Header) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if q, told := quotaOf(h); told {
		a.quotas[h.Get("X-Ratelimit-Resource")] = q
	}
}

func (a *allowance) low(now time.Time) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, q := range a.quotas {
		if q.remaining*5 < q.limit && now.Before(q.reset) {
			return true
		}
	}
	return false
}
