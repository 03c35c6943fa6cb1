package history

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestASeedDecidesItsHistory(t *testing.T) {
	if diff := cmp.Diff(New(7).String(), New(7).String()); diff != "" {
		t.Errorf("one seed gave two histories:\n%s", diff)
	}
	if slices.Equal(New(7).Lines, New(8).Lines) {
		t.Error("two seeds gave one history")
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	h := History{Lines: []string{"a", "b", "c", "d", "e", "f", "g", "h", "i"}}
	got := h.Shrink(func(h History) bool { return slices.Contains(h.Lines, "b") && slices.Contains(h.Lines, "i") })
	if diff := cmp.Diff([]string{"b", "i"}, got.Lines); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}
