// Package audit holds the autopilot to its promise while a story plays: it loses nobody's commit, says neither "fixed"
// nor "ready" falsely, writes nothing twice, and spends within bounds. It judges by the simulated GitHub's own state, and
// never by the autopilot's. It may import forge and world.
package audit

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/sim/forge"
	"github.com/org/pr-autopilot/internal/sim/world"
)

// An Audit watches a world, and reports each breach to it as a problem.
type Audit struct {
	world *world.World
	// answers is how many one budget pays for. Each pull request and issue has one, and a writer renews it with
	// `/autopilot resume` or by wiping the state.
	answers, renewals int
	// unheard is how many answers may have been on their way to a run that was cancelled.
	unheard int

	saves  int
	sights map[*forge.Token]*sight
	// commands holds the writers' commands, which stay in force when their comments are edited or deleted.
	commands []command
	// consents holds the heads that a writer has agreed to merge, and those that the autopilot built on them.
	consents map[*forge.Pull][]string
}

// A sight is what GitHub has let one job know.
type sight struct {
	// at is the time of its latest read, if that was whole, and posts are those that were there to see.
	at time.Time
	// saves is how many times the autopilot had written a comment by then.
	saves int
	posts map[*forge.Post]bool
	// wrote holds its own posts, each with its request's place in the log.
	wrote map[*forge.Post]int
	// clear holds each claim that was true at one of its reads, and objections say why the others were not.
	clear      map[claim]bool
	objections map[claim]string
}

type command struct {
	on   *forge.Issue
	verb string
	at   time.Time
}

// Start watches from now on.
func Start(w *world.World, answers int) *Audit {
	a := &Audit{world: w, answers: answers, sights: map[*forge.Token]*sight{}, consents: map[*forge.Pull][]string{}}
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
			posts: map[*forge.Post]bool{}, wrote: map[*forge.Post]int{}, clear: map[claim]bool{}, objections: map[claim]string{},
		}
	}
	return a.sights[token]
}

var numberAsked = regexp.MustCompile(`"number": ?(\d+)`)

// look notes how things stand as a job reads a pull request or an issue whole.
func (a *Audit) look(token *forge.Token, query string, partial bool) {
	pulls := strings.Contains(query, "reviewThreads")
	if !pulls && !strings.Contains(query, "issue(number") {
		return
	}
	s := a.sightOf(token)
	s.saves = a.saves
	if s.at = a.world.Now(); partial || !pulls {
		s.at = time.Time{} // it may not have seen its own status
	}
	only := numberAsked.FindStringSubmatch(query)
	for _, issue := range a.world.Issues {
		if pulls != (issue.Pull != nil) {
			continue
		}
		if only == nil || only[1] == strconv.Itoa(issue.Number) {
			for _, post := range forge.Shown(a.world.Repo, ownPosts(issue)) {
				s.posts[post] = true
			}
		}
		if pulls {
			a.weighClaims(s, issue.Pull)
		}
	}
}

func (a *Audit) hear(e *forge.Event) {
	switch {
	case e.Sender.IsClient():
		a.hearAutopilot(e)
	case e.Sender.Role.CanPush():
		a.hearWriter(e)
	}
}

func (a *Audit) hearAutopilot(e *forge.Event) {
	switch subject := e.Subject.(type) {
	case *forge.Status:
		a.checkStatus(e.Sender, subject)
	case *forge.Comment:
		if e.Action == "created" {
			a.checkPost(e.Sender, &subject.Post)
		}
		a.noteSave(e.Sender, subject)
	case *forge.ThreadComment:
		a.checkPost(e.Sender, &subject.Post)
	}
	switch {
	case e.Name == "push":
		a.checkPush(a.world.Pushes[len(a.world.Pushes)-1])
	case e.Name != "pull_request":
	case e.Action == "opened":
		a.checkOpened(e.On.Pull)
	case e.Action == "enqueued", e.Action == "closed":
		a.checkMerge(e.On.Pull)
	}
}

func (a *Audit) hearWriter(e *forge.Event) {
	if e.Action == "labeled" && e.On.Timeline[len(e.On.Timeline)-1].Label.Name == mergeLabel {
		a.consent(e.On)
	}
	c, ok := e.Subject.(*forge.Comment)
	if !ok {
		return
	}
	if c.ByClient {
		a.renewals++
	}
	if words := strings.Fields(c.Body); e.Action == "created" && len(words) > 1 && words[0] == "/autopilot" {
		a.commands = append(a.commands, command{c.On, words[1], c.CreatedAt})
		switch words[1] {
		case "resume":
			a.renewals++
		case "merge":
			a.consent(c.On)
		}
	}
}

// lastCommand returns the latest command on a pull request or issue that has one of the verbs, or any if none is given.
func (a *Audit) lastCommand(on *forge.Issue, verbs ...string) (command, bool) {
	for _, c := range slices.Backward(a.commands) {
		if c.on == on && (len(verbs) == 0 || slices.Contains(verbs, c.verb)) {
			return c, true
		}
	}
	return command{}, false
}
