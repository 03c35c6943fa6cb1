package state

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// Review is what Claude made of a commit, read-only.
type Review struct {
	Commit pull.Commit `json:"commit"`
	task.Assessment
	// Posted is when GitHub took the review. A read may not show it at once.
	Posted time.Time `json:"posted,omitzero"`
}

// Marker opens a review of our own, and holds what it found.
func (r Review) Marker() text.Safe {
	return text.Marker("review v1", encode(Review{Commit: r.Commit, Assessment: r.Assessment}))
}

// ParseReview reads the marker of a review of our own.
func ParseReview(body string) (Review, bool) { return decode[Review](body, "review v1") }
