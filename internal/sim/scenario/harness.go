package scenario

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// A harness stands in for a testing.T.
type harness struct {
	log    strings.Builder
	failed bool
}

func (t *harness) Log(args ...any)   { fmt.Fprintln(&t.log, args...) }
func (t *harness) Fatal(args ...any) { t.Log(args...); t.FailNow() }
func (t *harness) Skip(...any)       { t.Fatal("a scenario cannot be skipped") }
func (t *harness) FailNow()          { t.failed = true; runtime.Goexit() }
func (t *harness) Parallel()         {}
func (t *harness) Verbose() bool     { return false }

// Run gives f a goroutine of its own, for FailNow to end.
func (t *harness) Run(_ string, f func(testscript.T)) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f(t)
	}()
	<-done
}

// failure is the log from the last line that was played.
func (t *harness) failure() string {
	log := "\n" + t.log.String()
	if end := strings.Index(log, "\nFAIL: "); end >= 0 {
		log = log[max(0, strings.LastIndex(log[:end], "\n> ")):]
	}
	return strings.TrimSpace(log) + "\n"
}
