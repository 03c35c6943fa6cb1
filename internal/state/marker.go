package state

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// HasMarker reports whether the body starts like one of our comments.
func HasMarker(body string) bool { return strings.HasPrefix(body, markerPrefix) }

// Visible is one of our comments without its marker.
func Visible(body string) string {
	_, rest, _ := strings.Cut(body, markerSuffix)
	return strings.TrimSpace(rest)
}

// ReplyMarker opens a comment that answers findings. What was done about a
// finding lives here and not in the state, which therefore does not grow.
func ReplyMarker(answers ...Answer) text.Safe {
	receipts := make([]Receipt, len(answers))
	for i, a := range answers {
		receipts[i] = a.Receipt()
	}
	return text.Marker("reply v1", encode(receipts))
}

// Receipts reads the marker of a reply. Any other body has none.
func Receipts(body string) []Receipt {
	var receipts []Receipt
	if payload, ok := payloadOf(body, "reply v1"); !ok || json.Unmarshal(payload, &receipts) != nil {
		return nil
	}
	return receipts
}

type note struct {
	Key string `json:"key"`
}

// NoteMarker opens a comment that tells people something once.
func NoteMarker(key string) text.Safe {
	return text.Marker("note v1", encode(note{Key: key}))
}

// NoteKey reads the marker of a note. It is empty for any other body.
func NoteKey(body string) string {
	var n note
	if payload, ok := payloadOf(body, "note v1"); !ok || json.Unmarshal(payload, &n) != nil {
		return ""
	}
	return n.Key
}

// Marker opens a review of our own, and holds what it found.
func (r Review) Marker() text.Safe {
	return text.Marker("review v1", encode(Review{Commit: r.Commit, Assessment: r.Assessment}))
}

// ParseReview reads the marker of a review of our own.
func ParseReview(body string) (Review, bool) {
	var r Review
	payload, ok := payloadOf(body, "review v1")
	return r, ok && json.Unmarshal(payload, &r) == nil
}

// HasTrailer reports whether a commit message says that a round on this pull request made it.
func HasTrailer(message string, number int) bool {
	return strings.Contains(message+"\n", fmt.Sprintf("\n%s%d\n", task.Trailer, number))
}
