// Package forge owns the state and the rules of a simulated GitHub repository: accounts, tokens, branches, issues,
// pull requests, checks, the events that changes raise, and the clock. It may import gitrepo, and serves no HTTP.
package forge

import (
	"fmt"
	"sync"
	"time"

	"github.com/org/pr-autopilot/internal/sim/gitrepo"
)

// The one repository.
const (
	Owner         = "acme"
	Name          = "widgets"
	FullName      = Owner + "/" + Name
	DefaultBranch = "main"
)

// Ids start above 32 bits, as GitHub's have, although its schema types them as Int.
const firstID = 5_000_000_000

// A Repo is the repository and all that happens in it. Hold its lock to use it, or anything that it returns.
type Repo struct {
	sync.Mutex

	Git *gitrepo.Repo
	// ServerURL is the root of the web and API addresses.
	ServerURL string
	Private   bool
	// Methods are the ways to merge that its settings allow; nil for all.
	Methods []string
	// Quirks holds those that are on.
	Quirks map[Quirk]bool
	// Signed holds the commits that GitHub signed.
	Signed []string

	// Issues holds issues and pull requests, in the order of their numbers.
	Issues []*Issue
	// Rules are as they were set. RulesOf says which are enforced.
	Rules    map[string]Rules
	Suites   []*Suite
	Statuses []*Status
	Pushes   []Push
	Events   []*Event
	// Transcript is the story so far, for people to read.
	Transcript []Entry

	// OnEvent hears each event, as a webhook does, whether or not it starts workflows.
	OnEvent func(*Event)
	// OnEntry hears each entry of the transcript.
	OnEntry func(Entry)

	settings  Settings
	now       time.Time
	pushedAt  time.Time // to any branch
	caughtUp  time.Time
	writes    int
	lastID    int64
	nodes     map[string]any
	accounts  map[string]*Account
	tokens    map[string]*Token
	branches  map[string]string
	labels    []*Label
	workflows []*Workflow
	problems  []error
}

// New makes an empty repository whose git data lives in dir.
func New(dir string) (*Repo, error) {
	r := &Repo{
		Rules:    map[string]Rules{},
		Quirks:   map[Quirk]bool{},
		OnEvent:  func(*Event) {},
		OnEntry:  func(Entry) {},
		settings: Settings{Variables: map[string]string{}, WorkflowState: "active"},
		now:      Epoch,
		lastID:   firstID,
		nodes:    map[string]any{},
		accounts: map[string]*Account{},
		tokens:   map[string]*Token{},
		branches: map[string]string{},
	}
	r.addCast()
	var err error
	r.Git, err = gitrepo.Init(dir, DefaultBranch, r.Report)
	return r, err
}

// URL is the repository's web address.
func (r *Repo) URL() string { return r.ServerURL + "/" + FullName }

// Report records something that must fail the scenario: a request that is invalid or that the simulator does not
// implement, or a fault of the simulator's own.
func (r *Repo) Report(problem error) { r.problems = append(r.problems, problem) }

// TakeProblems returns what was reported since the last call.
func (r *Repo) TakeProblems() []error {
	problems := r.problems
	r.problems = nil
	return problems
}

// An Identity is a thing's id in the REST API and its id in the GraphQL API.
type Identity struct {
	ID     int64
	NodeID string
}

func (r *Repo) identify(prefix string, node any) Identity {
	r.lastID++
	id := Identity{ID: r.lastID, NodeID: fmt.Sprintf("%s_kw%X", prefix, r.lastID)}
	r.nodes[id.NodeID] = node
	return id
}

// Node returns the thing with the given node id, or nil.
func (r *Repo) Node(id string) any { return r.nodes[id] }
