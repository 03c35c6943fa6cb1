package sandbox_test

import (
	"io"
	"testing"

	"github.com/org/pr-autopilot/internal/round/sandbox"
)

func TestTailKeepsWholeLastLines(t *testing.T) {
	tail := sandbox.Tail{Limit: 10}
	for range 100 {
		_, _ = io.WriteString(&tail, "a line\n")
	}
	if got, want := tail.String(), "[the first 693 bytes are left out]\na line"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
