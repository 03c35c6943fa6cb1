package sandbox

import (
	"fmt"
	"strings"
)

// Tail is a writer that keeps the end of a command's output, however much there is.
type Tail struct {
	Limit int // in bytes

	kept  []byte
	total int
}

func (t *Tail) Write(p []byte) (int, error) {
	t.total += len(p)
	t.kept = append(t.kept, p...)
	if len(t.kept) > 2*t.Limit {
		t.kept = t.kept[:copy(t.kept, t.kept[len(t.kept)-t.Limit:])]
	}
	return len(p), nil
}

// String is valid UTF-8, and says how much was dropped.
func (t *Tail) String() string {
	text := string(t.kept[max(0, len(t.kept)-t.Limit):])
	if len(text) < t.total {
		// Half a line may be half a secret, which no scan would find.
		if _, whole, ok := strings.Cut(text, "\n"); ok && whole != "" {
			text = whole
		}
		text = fmt.Sprintf("[the first %d bytes are left out]\n%s", t.total-len(text), text)
	}
	return strings.ToValidUTF8(strings.TrimRight(text, "\n"), "\uFFFD")
}
