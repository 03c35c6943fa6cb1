// Package history makes up whole lives of pull requests and issues from seeds, as scenarios, and shortens those that fail.
// It may import the forge, for the names of its quirks, and does no I/O.
package history

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// frame is the scenario that each history fills in.
//
//go:embed frame.txtar
var frame string

// A History is the lines of a scenario that one seed decides.
type History struct {
	Seed  uint64
	Lines []string
}

// String is the whole scenario.
func (h History) String() string {
	return strings.NewReplacer("{seed}", fmt.Sprint(h.Seed), "{lines}", strings.Join(h.Lines, "\n")).Replace(frame)
}

// New makes the history of a seed.
func New(seed uint64) History {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.plot = w.choosePlot()
	w.setScene()
	w.plot.open(w)
	for range 3 + w.IntN(4) {
		for range 1 + w.IntN(3) {
			w.add(w.happening())
		}
		if w.chance(55) {
			w.add(w.moment() + " " + w.interruption())
		}
		if w.chance(15) {
			w.add(w.fault())
		}
		w.wake()
	}
	if w.chance(30) {
		w.blind()
	}
	return History{Seed: seed, Lines: w.lines}
}

// Shrink drops every line without which the history still fails.
func (h History) Shrink(fails func(History) bool) History {
	for size := max(1, len(h.Lines)/4); size > 0; size /= 2 {
		for end := len(h.Lines); end > 0; end -= size {
			shorter := History{Seed: h.Seed, Lines: slices.Concat(h.Lines[:max(0, end-size)], h.Lines[end:])}
			if fails(shorter) {
				h = shorter
			}
		}
	}
	return h
}

// A writer adds lines at random.
type writer struct {
	*rand.Rand
	plot  plot
	lines []string
	// serial makes each file and remark differ from the others.
	serial int
	// grouped says that the two-job workflow is in use, where only watch jobs overlap with work.
	grouped bool
	// troubled says that a fault or a signal is on its way, so that a job may rightly fail.
	troubled bool
}

func (w *writer) add(line string)            { w.lines = append(w.lines, line) }
func (w *writer) chance(percent int) bool    { return w.IntN(100) < percent }
func (w *writer) oneOf(all ...string) string { return all[w.IntN(len(all))] }

// wake has events delivered, dropped, doubled or delayed.
func (w *writer) wake() {
	if w.chance(25) {
		w.add("autopilot misses")
	}
	if w.grouped {
		w.add(w.run(w.oneOf("deliver", "deliver", "deliver schedule")))
		return
	}
	w.add(w.run(w.oneOf("run", "run", "run "+w.plot.event, "run schedule")))
	if w.chance(20) {
		w.add(w.run("again"))
	}
	w.add("autopilot misses")
}

func (w *writer) run(how string) string {
	if w.troubled {
		return "perhaps autopilot " + how
	}
	return "autopilot " + how
}

// moment is a point within a coming run.
func (w *writer) moment() string {
	return w.oneOf("meanwhile", "meanwhile", "before 'git push'", "before ThreadReply", "before statuses", "before addComment",
		fmt.Sprintf("nth %d updateIssueComment", 1+w.IntN(3)), fmt.Sprintf("nth %d .", 1+w.IntN(10)))
}

func (w *writer) interruption() string {
	switch n := w.IntN(10); {
	case n < 3 && w.grouped:
		return "perhaps autopilot run schedule mode=watch"
	case n < 3:
		return "perhaps autopilot run " + w.oneOf(w.plot.event, "schedule")
	case n == 3:
		w.troubled = true
		return "perhaps autopilot " + w.oneOf("killed", "killed", "interrupted", fmt.Sprintf("interrupted --in %dms", 1+w.IntN(60)))
	case n < 7:
		return "perhaps " + w.push()
	}
	return w.happening()
}

func (w *writer) fault() string {
	w.troubled = true
	request := w.oneOf("ThreadReply", "addComment", "updateIssueComment", "statuses", "'git push'", "query")
	if request == "query" && w.chance(70) {
		return "github fails query --times 4 --field " + w.oneOf("statusCheckRollup", "reviewThreads", "comments")
	}
	return "github fails " + request + " --with " + w.oneOf("502", "502-after", "502-after")
}

// blind clears what it can of the way to ready, and then hides the one thing that blocks. Chance alone seldom does both.
func (w *writer) blind() {
	w.troubled = true
	w.add("perhaps resolve maintainer all")
	w.add("comment maintainer '/autopilot resume'")
	w.add("perhaps check test success")
	w.add(w.run("run " + w.plot.event)) // the settling time starts here
	w.add("perhaps status deploy pending")
	w.add("github fails query --times 4 --field statusCheckRollup")
	w.add(w.run("run " + w.plot.event + " --after 25m"))
}
