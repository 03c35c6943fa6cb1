// Package config reads .github/pr-autopilot.yml strictly and holds the
// defaults. A key is a field here and a row in keys.go.
//
// A row ties a key (key.go) to the kind of value that it takes (kind.go). Parse
// walks the YAML along those rows, and Schema describes them.
//
// It is pure: it may import pull, text/lazy and parsers of YAML and globs, and nothing that does I/O.
package config

import (
	"errors"

	"github.com/org/pr-autopilot/internal/pull"
)

// Path is where the config lives on the default branch.
const Path = ".github/pr-autopilot.yml"

// Config is the whole file, with a default for every key that it leaves out.
type Config struct {
	Label     string     `json:"label"`
	Track     Track      `json:"track"`
	Fixer     Fixer      `json:"fixer"`
	Deliver   Deliver    `json:"deliver"`
	Reviewers []Reviewer `json:"reviewers"`
	Checks    Checks     `json:"checks"`
	Readiness Readiness  `json:"readiness"`
	Resolve   Resolve    `json:"resolve"`
	Setup     Script     `json:"setup"`
	QA        Script     `json:"qa"`
	Commit    Commit     `json:"commit"`
	Limits    Limits     `json:"limits"`
	Gate      Gate       `json:"gate"`
	Sandbox   Sandbox    `json:"sandbox"`
	Agent     Agent      `json:"agent"`
	Nudge     Nudge      `json:"nudge"`
	Notify    Notify     `json:"notify"`
	Merge     Merge      `json:"merge"`
	Issues    Issues     `json:"issues"`
}

// Script is shell text, run by bash -e -o pipefail. A list in the file becomes its lines.
type Script string

// Track picks pull requests to track without the label. Every filter that is set must match.
type Track struct {
	Authors        []string `json:"authors"`
	BranchPrefixes []string `json:"branchPrefixes"`
	Labels         []string `json:"labels"`
}

// Checks says which checks count. Names may hold * wildcards.
type Checks struct {
	UseGitHubRequired bool     `json:"useGitHubRequired"`
	Required          []string `json:"required"`
	HumanGates        []string `json:"humanGates"`
	Ignore            []string `json:"ignore"`
}

// Readiness adds to what the branch's own rules demand.
type Readiness struct {
	MinApprovals         int       `json:"minApprovals"`
	ApprovalOnHead       bool      `json:"approvalOnHead"`
	NoUnresolvedThreads  bool      `json:"noUnresolvedThreads"`
	CountOutdatedThreads bool      `json:"countOutdatedThreads"`
	AllowDraft           bool      `json:"allowDraft"`
	BaseFreshness        Freshness `json:"baseFreshness"`
}

// Freshness says when a head is too far behind its base.
type Freshness struct {
	Policy    FreshnessPolicy `json:"policy"`
	MaxBehind int             `json:"maxBehind"`
	Paths     []string        `json:"paths"`
}

func (f *Freshness) check() error {
	if f.Policy == ChangedPaths && len(f.Paths) == 0 {
		return errors.New("policy: paths needs paths, the files to watch on the base")
	}
	return nil
}

// FreshnessPolicy is one way to judge that.
type FreshnessPolicy string

// The freshness policies.
const (
	FreshnessOff FreshnessPolicy = "off"
	ContainsTip  FreshnessPolicy = "contains-tip"
	MaxBehind    FreshnessPolicy = "max-behind"
	ChangedPaths FreshnessPolicy = "paths"
)

// Resolve says whose threads we resolve once they are answered.
type Resolve string

// The choices for Resolve.
const (
	ResolveBots Resolve = "bots"
	ResolveAll  Resolve = "all"
	ResolveNone Resolve = "none"
)

// Commit shapes our commit messages.
type Commit struct {
	Subject string `json:"subject"` // {summary} and {number} are filled in
	Signoff bool   `json:"signoff"`
}

// Limits bound every loop and every wait.
type Limits struct {
	Rounds          int      `json:"rounds"`
	Repairs         int      `json:"repairs"`
	Findings        int      `json:"findings"`
	DeclineLowFrom  int      `json:"declineLowFrom"`
	RoundBudgetUSD  float64  `json:"roundBudget"`
	PullBudgetUSD   float64  `json:"pullRequestBudget"`
	DailyBudgetUSD  float64  `json:"dailyBudget"`
	Settle          Duration `json:"settle"`
	ReviewerTimeout Duration `json:"reviewerTimeout"`
	CheckTimeout    Duration `json:"checkTimeout"`
	AgentTimeout    Duration `json:"agentTimeout"`
	SetupTimeout    Duration `json:"setupTimeout"`
	QATimeout       Duration `json:"qaTimeout"`
	CopilotTimeout  Duration `json:"copilotTimeout"`
	Hold            Duration `json:"hold"`
	MaxHold         Duration `json:"maxHold"`
}

// Gate tunes the rules that a patch must pass.
type Gate struct {
	ProtectedPaths []string `json:"protectedPaths"` // globs, beside the built-in ones
	AllowPaths     []string `json:"allowPaths"`     // globs that are not protected after all
	MaxFiles       int      `json:"maxFiles"`
	MaxLines       int      `json:"maxLines"`
}

// Sandbox says what setup, the agent and QA may reach.
type Sandbox struct {
	Mode       SandboxMode       `json:"mode"`
	Env        map[string]string `json:"env"`
	AllowHosts []string          `json:"allowHosts"`
	Ports      []int             `json:"ports"`
}

// SandboxMode turns the sandbox off, for throwaway runners.
type SandboxMode string

// The sandbox modes.
const (
	SandboxOn  SandboxMode = "on"
	SandboxOff SandboxMode = "off"
)

// Agent sets up Claude Code. Its files are read from the default branch.
type Agent struct {
	Model     string   `json:"model"`
	MaxTurns  int      `json:"maxTurns"`
	Standards []string `json:"standards"`
	Rubric    string   `json:"rubric"`
	Graphify  Graphify `json:"graphify"`
}

// Graphify says whether the agent is pointed to graphify-out/graph.json.
type Graphify string

// The choices for Graphify.
const (
	GraphifyAuto   Graphify = "auto"
	GraphifyAlways Graphify = "always"
	GraphifyOff    Graphify = "off"
)

// Nudge reminds people of what waits on them.
type Nudge struct {
	After         Duration `json:"after"`
	Every         Duration `json:"every"`
	Max           int      `json:"max"`
	Instruction   string   `json:"instruction"` // {url} {number} {repo} {title} {head} are filled in
	EscalateAfter Duration `json:"escalateAfter"`
	EscalateTo    []string `json:"escalateTo"`
}

// Notify picks what is posted to the webhook.
type Notify struct {
	Ready      bool `json:"ready"`
	NeedsHuman bool `json:"needsHuman"`
	Merged     bool `json:"merged"`
}

// Merge says what may be merged, once someone has opted in.
type Merge struct {
	Auto     bool             `json:"auto"`
	Labels   []string         `json:"labels"`
	Branches []string         `json:"branches"`
	Never    []string         `json:"never"`
	Method   pull.MergeMethod `json:"method"`
}

// Issues shapes the way from an issue to a pull request.
type Issues struct {
	Base         string   `json:"base"`
	MaxOpen      int      `json:"maxOpen"`
	MaxRetries   int      `json:"maxRetries"`
	FailureLabel string   `json:"failureLabel"`
	Prompt       string   `json:"prompt"`
	AgentName    string   `json:"agentName"`
	PullTemplate string   `json:"pullRequestTemplate"`
	Cooldown     Duration `json:"cooldown"`
}

// Deliver is what becomes of a patch.
type Deliver string

// The ways to deliver.
const (
	DeliverPush    Deliver = "push"
	DeliverSuggest Deliver = "suggest"
)
