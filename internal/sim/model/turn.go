package model

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Turn is one step of a script: Write, Edit, Bash, Answer, Garbage, Say,
// Error, Cut, Hang or Call. It may take more than one request to play.
type Turn interface {
	fmt.Stringer
	play(*conversation, Request) reply
}

// conversation is what the script remembers of one Claude Code session.
type conversation struct {
	number      int
	subject     string
	firstChange Place
	// unfinished gets the next request before the script does. It returns
	// nil if the request is none of its business.
	unfinished func(Request) reply
}

func (c *conversation) resume(r Request) reply {
	unfinished := c.unfinished
	c.unfinished = nil
	if unfinished == nil {
		return nil
	}
	return unfinished(r)
}

// insist gives the same reply for as long as Claude Code asks again of its own accord.
func (c *conversation) insist(answer reply, asksAgain func(Request) bool) reply {
	c.unfinished = func(r Request) reply {
		if !asksAgain(r) {
			return nil
		}
		return c.insist(answer, asksAgain)
	}
	return answer
}

// change reads a file and then changes it, since Claude Code refuses to change one unread.
func (c *conversation) change(path string, change message, mayFail bool, apply func(string) string) reply {
	checkResult := func(r Request) reply {
		if r.latest.IsError && !mayFail {
			return failf("the scripted %s of %s failed: %s", change.tool, path, r.latest.Text)
		}
		return nil
	}
	c.unfinished = func(r Request) reply {
		if before := r.latest.file(); c.firstChange.Path == "" {
			c.firstChange = Place{path, firstDifference(before, apply(before))}
		}
		c.unfinished = checkResult
		return change
	}
	return use("Read", arguments{"file_path": path})
}

// firstDifference is the number of the first line of a text that an older one does not have there.
func firstDifference(before, after string) int {
	old, lines := strings.Split(before, "\n"), strings.Split(strings.TrimSuffix(after, "\n"), "\n")
	n := 1
	for n < len(lines) && n <= len(old) && old[n-1] == lines[n-1] {
		n++
	}
	return n
}

// Write creates or replaces a file, in two requests. A relative path starts at the work tree.
type Write struct {
	Path, Content string
	MayFail       bool // a refusal by Claude Code or the sandbox is expected, so no failure
}

func (t Write) String() string { return "write " + t.Path }

func (t Write) play(c *conversation, _ Request) reply {
	write := use("Write", arguments{"file_path": t.Path, "content": t.Content})
	return c.change(t.Path, write, t.MayFail, func(string) string { return t.Content })
}

// Edit replaces the one occurrence of Old in a file, in two requests.
type Edit struct {
	Path, Old, New string
	MayFail        bool // as for Write
}

func (t Edit) String() string { return "edit " + t.Path }

func (t Edit) play(c *conversation, _ Request) reply {
	edit := use("Edit", arguments{"file_path": t.Path, "old_string": t.Old, "new_string": t.New})
	return c.change(t.Path, edit, t.MayFail, func(before string) string { return strings.Replace(before, t.Old, t.New, 1) })
}

// Bash runs a command. It may fail; its output is in the next request's Results.
type Bash struct{ Command string }

func (t Bash) String() string { return "run " + t.Command }

func (t Bash) play(*conversation, Request) reply {
	return use("Bash", arguments{"command": t.Command})
}

// Garbage gives Raw as the answer, again each time that Claude Code rejects it.
// Text that is no JSON object is wrapped in one, as the API sends nothing else.
type Garbage struct{ Raw string }

func (t Garbage) String() string { return "answer garbage" }

func (t Garbage) play(c *conversation, _ Request) reply {
	answer := use(answerTool, arguments{"garbage": t.Raw})
	if json.Valid([]byte(t.Raw)) && strings.HasPrefix(strings.TrimSpace(t.Raw), "{") {
		answer.input = json.RawMessage(t.Raw)
	}
	return c.insist(answer, func(r Request) bool { return r.latest.IsError })
}

// Say ends with plain text and no answer, even when Claude Code reminds it to give one.
type Say struct{ Text string }

func (t Say) String() string { return "say " + t.Text }

func (t Say) play(c *conversation, _ Request) reply {
	isReminder := func(r Request) bool { return strings.Contains(r.latest.Text, "[structured-output-enforce]") }
	return c.insist(message{text: t.Text}, isReminder)
}

// Call runs when a request reaches it. The next turn then answers that request.
type Call func()

func (Call) String() string { return "call back" }

func (Call) play(*conversation, Request) reply {
	panic("the server runs a Call itself")
}
