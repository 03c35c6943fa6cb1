package setup

import (
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/setup/settings"
)

func TestAnImportedQAStaysUnlessItIsEdited(t *testing.T) {
	imported := settings.Settings{}.With("qa", []any{"make lint", "make test"})
	tests := []struct {
		name   string
		answer func(*Answers)
		want   config.Script
	}{
		{"never asked", func(*Answers) {}, "make lint\nmake test"},
		{"left as proposed", func(a *Answers) { a.Propose(Survey{}, imported) }, "make lint\nmake test"},
		{"added to", func(a *Answers) { a.Propose(Survey{}, imported); a.QA += " e2e" }, "make lint && make test e2e"},
		{"emptied", func(a *Answers) { a.Propose(Survey{}, imported); a.QA = "" }, ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var a Answers
			tt.answer(&a)
			if _, got, err := a.Over(imported).File(); err != nil || got.QA != tt.want {
				t.Errorf("got %q, %v; want %q", got.QA, err, tt.want)
			}
		})
	}
}
