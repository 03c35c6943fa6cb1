package state

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/text"
)

// HasMarker reports whether the body starts like one of our comments.
func HasMarker(body string) bool { return strings.HasPrefix(body, markerPrefix) }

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

// HasTrailer reports whether a commit message says that a round on this pull request made it.
func HasTrailer(message string, number int) bool {
	return strings.Contains(message+"\n", fmt.Sprintf("\nAutopilot-Round: #%d\n", number))
}
