package forge

import (
	"fmt"
	"strings"
	"time"
)

const maxEntryLines = 60

// An Entry is one thing that a person watching the repository would see happen.
type Entry struct {
	At time.Time
	// Number is that of the issue or pull request, if there is one.
	Number int
	Who    string
	What   string
	// Body is the text that was written, or the diff that was pushed.
	Body string
}

// Tell adds an entry to the transcript.
func (r *Repo) Tell(e Entry) {
	e.At = r.now
	r.Transcript = append(r.Transcript, e)
	r.OnEntry(e)
}

func (r *Repo) tell(on *Issue, by *Token, body, format string, args ...any) {
	e := Entry{Who: by.Login, What: fmt.Sprintf(format, args...), Body: body}
	if by.Kind == PersonalToken {
		e.Who = "pr-autopilot, as " + by.Login + ","
	}
	if on != nil {
		e.Number = on.Number
	}
	r.Tell(e)
}

// either picks a word.
func either(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}

// String renders the entry as a headline and an indented body, each line ending in a newline.
func (e Entry) String() string {
	var b strings.Builder
	b.WriteString(e.At.Format(time.TimeOnly))
	if e.Number != 0 {
		fmt.Fprintf(&b, " #%d", e.Number)
	}
	fmt.Fprintf(&b, " %s\n", strings.TrimSpace(e.Who+" "+e.What))
	if e.Body == "" {
		return b.String()
	}
	lines := strings.Split(strings.TrimRight(e.Body, "\n"), "\n")
	if extra := len(lines) - maxEntryLines; extra > 1 {
		lines = append(lines[:maxEntryLines], fmt.Sprintf("(%d more lines)", extra))
	}
	for _, line := range lines {
		b.WriteString(strings.TrimRight("         │ "+line, " ") + "\n")
	}
	return b.String()
}
