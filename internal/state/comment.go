package state

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"strings"

	"github.com/org/pr-autopilot/internal/text"
)

const statePrefix = markerPrefix + "state "

// ErrNewer is a state in a format that a later release wrote. It must not be overwritten.
var ErrNewer = errors.New("the state comment was written by a newer release of pr-autopilot; use that release or a later one")

// Marker is the first bytes of the state comment: the state as JSON, gzipped,
// as a JSON string of base64. Packed like that, fifty verdicts fit in a
// comment, and no bot finds a command in the text that they quote.
func (s State) Marker() text.Safe {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, _ = zip.Write(encode(s)) // a bytes.Buffer takes everything
	_ = zip.Close()
	return text.Marker("state v1", encode(packed.Bytes()))
}

// Equal reports whether both states would be stored alike.
func (s State) Equal(other State) bool {
	return bytes.Equal(encode(s), encode(other))
}

// IsComment reports whether the body claims to be a state comment.
func IsComment(body string) bool { return strings.HasPrefix(body, statePrefix) }

// Parse opens the state comment of the given pull request.
func Parse(body string, number int) (State, error) {
	payload, ok := payloadOf(body, "state v1")
	if !ok {
		var version int
		if _, err := fmt.Sscanf(strings.TrimPrefix(body, statePrefix), "v%d ", &version); err == nil && version > 1 {
			return State{}, ErrNewer
		}
		return State{}, errors.New("its hidden part is cut off")
	}
	s, err := unpack(payload)
	if err != nil {
		return State{}, fmt.Errorf("its hidden part is damaged: %w", err)
	}
	if s.Number != number {
		return State{}, fmt.Errorf("it belongs to #%d", s.Number)
	}
	return s, nil
}
