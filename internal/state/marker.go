package state

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

const (
	markerPrefix = "<!-- pr-autopilot:"
	markerSuffix = " -->"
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
	receipts, _ := decode[[]Receipt](body, "reply v1")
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
	n, _ := decode[note](body, "note v1")
	return n.Key
}

type origin struct {
	By string `json:"by"`
}

// OriginMarker opens the description of an issue's pull request, and names who handed us the issue.
func OriginMarker(login string) text.Safe { return text.Marker("origin v1", encode(origin{By: login})) }

// Originator reads that marker. It is empty for any other description.
func Originator(description string) string {
	o, _ := decode[origin](description, "origin v1")
	return o.By
}

// HasTrailer reports whether a commit message says that a round on this pull request made it.
func HasTrailer(message string, number int) bool {
	return strings.Contains(message+"\n", fmt.Sprintf("\n%s%d\n", task.Trailer, number))
}

// payloadOf finds a marker, which counts only as a comment's very first bytes.
func payloadOf(body, name string) ([]byte, bool) {
	rest, ok := strings.CutPrefix(body, markerPrefix+name+" ")
	if !ok {
		return nil, false
	}
	payload, _, ok := strings.Cut(rest, markerSuffix)
	return []byte(payload), ok
}

func encode[T State | []Receipt | note | origin | Review | []byte](v T) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // these types hold nothing that JSON cannot
	}
	return data
}

// decode takes a marker whole or not at all.
func decode[T []Receipt | note | origin | Review](body, name string) (T, bool) {
	var value, none T
	if payload, ok := payloadOf(body, name); !ok || json.Unmarshal(payload, &value) != nil {
		return none, false
	}
	return value, true
}
