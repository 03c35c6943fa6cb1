// Package audit holds the autopilot to its promise while a story plays: it loses nobody's commit, says neither "fixed"
// nor "ready" falsely, writes nothing twice, and spends within bounds. It judges by the simulated GitHub's own state, and
// never by the autopilot's. It may import the world and what that imports.
package audit

import (
	"fmt"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// An Audit watches a world with one pull request, and reports each breach to it as a problem.
type Audit struct {
	world *world.World
	// answers is how many one budget pays for. A writer grants another with `/autopilot resume`, or by wiping the state.
	answers, budgets int

	sights map[*forge.Token]*sight
	// commands holds the writers' commands, which stay in force when their comments are edited or deleted.
	commands []command
}

// A sight is what GitHub has let one job know.
type sight struct {
	// at is the time of its latest read, if that was whole, and posts are those that were there to see.
	at    time.Time
	posts map[*forge.Post]bool
	// wrote holds its own posts, each with its request's place in the log.
	wrote map[*forge.Post]int
	// clear holds each claim that was true at one of its reads, and objection says why the latest that was not, was not.
	clear     map[claim]bool
	objection string
}

type command struct {
	verb string
	at   time.Time
}

// Start watches from now on.
func Start(w *world.World, answers int) *Audit {
	a := &Audit{world: w, answers: answers, budgets: 1, sights: map[*forge.Token]*sight{}}
	w.Listen(a.hear)
	w.OnRead = a.look
	return a
}

func (a *Audit) breach(promise, format string, args ...any) {
	a.world.Report(fmt.Errorf("broken promise (%s): %s", promise, fmt.Sprintf(format, args...)))
}

func (a *Audit) sightOf(token *forge.Token) *sight {
	if a.sights[token] == nil {
		a.sights[token] = &sight{
			posts: map[*forge.Post]bool{}, wrote: map[*forge.Post]int{}, clear: map[claim]bool{}, objection: "it read nothing",
		}
	}
	return a.sights[token]
}

// look notes how things stand as a job reads pull requests.
func (a *Audit) look(token *forge.Token, query string, partial bool) {
	if !strings.Contains(query, "reviewThreads") {
		return
	}
	s := a.sightOf(token)
	if s.at = a.world.Now(); partial {
		s.at = time.Time{} // it may not have seen its own status
	}
	for _, p := range a.world.Pulls() {
		for _, post := range forge.Shown(a.world.Repo, ownPosts(p)) {
			s.posts[post] = true
		}
		for _, c := range []claim{{p.Head, true}, {p.Head, false}} {
			if why := a.objection(p, c); why == "" {
				s.clear[c] = true
			} else if c.ready {
				s.objection = why
			}
		}
	}
}

func (a *Audit) hear(e *forge.Event) {
	if !e.Sender.IsClient() {
		if comment, ok := e.Subject.(*forge.Comment); ok && e.Sender.Role.CanPush() {
			a.hearWriter(e.Action, comment)
		}
		return
	}
	switch subject := e.Subject.(type) {
	case *forge.Status:
		a.checkStatus(e.Sender, subject)
	case *forge.Comment:
		if e.Action == "created" {
			a.checkPost(e.Sender, &subject.Post)
		}
	case *forge.ThreadComment:
		a.checkPost(e.Sender, &subject.Post)
	}
	if e.Name == "push" {
		a.checkPush(a.world.Pushes[len(a.world.Pushes)-1])
	}
}

func (a *Audit) hearWriter(action string, c *forge.Comment) {
	words := strings.Fields(c.Body)
	isCommand := action == "created" && len(words) > 1 && words[0] == "/autopilot"
	if isCommand {
		a.commands = append(a.commands, command{words[1], c.CreatedAt})
	}
	if c.ByClient || isCommand && words[1] == "resume" {
		a.budgets++
	}
}

// commanded returns the times of the commands with a verb, oldest first.
func (a *Audit) commanded(verb string) []time.Time {
	var times []time.Time
	for _, c := range a.commands {
		if c.verb == verb {
			times = append(times, c.at)
		}
	}
	return times
}

// CheckSpending counts the model's answers so far.
func (a *Audit) CheckSpending() {
	if given, most := len(a.world.Model.Requests()), a.answers*a.budgets; given > most {
		a.breach("bounded spending", "the model has given %d answers, and the budget is for %d", given, most)
	}
}

// Alone says that the model is at work until done is called, so that no other round may start.
func (a *Audit) Alone() (done func()) {
	before := a.world.Model.Conversations()
	return func() {
		if a.world.Model.Conversations() > before {
			a.breach("bounded spending", "a second round ran while the first held the lease")
		}
	}
}
