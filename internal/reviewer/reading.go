// Package reviewer reads what review bots write: the verdict, the score, the
// commit and the findings. It goes by structure rather than by sentences, since
// formats drift and a review may quote a marker. A message that it does not
// recognise is Unknown, never Clean.
//
// Each bot has a file of its name, and a place in roster.go.
//
// It is pure: it may import pull, config, state and text/lazy, and nothing that
// does I/O.
package reviewer

import (
	"time"

	"github.com/org/pr-autopilot/internal/pull"
)

// State is what one message says about a commit.
type State string

// The states.
const (
	Clean       State = "clean"
	Findings    State = "findings"
	InProgress  State = "in_progress"
	Unavailable State = "unavailable" // out of quota, skipped, paused or failed
	Unknown     State = "unknown"
)

// Surface is where on a pull request a message stands.
type Surface string

// The surfaces.
const (
	Review      Surface = "review"
	Comment     Surface = "comment"
	Thread      Surface = "thread"
	Description Surface = "description"
	Check       Surface = "check" // a bot's check run or commit status
)

// Message is one thing that a bot wrote.
type Message struct {
	Surface  Surface
	Body     string
	Commit   pull.Commit // what GitHub says it is on, if anything
	Threads  int         // a review's inline comments; zero also if they were not counted
	Approved bool
	Check    CheckRun
}

// CheckRun is a check run, whose text is the Message's Body, or a commit
// status, whose description may be in Title, Summary or Body.
type CheckRun struct {
	Name       string
	Title      string
	Summary    string
	Running    bool
	Conclusion string // in lower case
}

// Reading is what a message means.
type Reading struct {
	State  State       `json:"state"`
	Score  *int        `json:"score"`
	Commit pull.Commit `json:"commit"` // named in the text, perhaps abbreviated; else the Message's
	// Findings is a thread's one finding, or those that exist in the body alone. It is never nil.
	Findings []Finding `json:"findings"`

	// Fresh is set for a review that counts only what it found itself. A summary or a check counts earlier findings too.
	Fresh bool `json:"-"`
	// Took is how long the bot says that it worked.
	Took time.Duration `json:"-"`
	// CleanOn is the commit of a clean verdict that stands beneath a notice.
	CleanOn pull.Commit `json:"-"`
}

// counted is the state of a review that says how much it found.
func counted(findings int) State {
	if findings > 0 {
		return Findings
	}
	return Clean
}
