// Package agent installs Claude Code and holds one conversation with it in the sandbox.
// It may import task, machine, sandbox and proxy.
package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/org/pr-autopilot/internal/round/machine"
	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/round/sandbox"
	"github.com/org/pr-autopilot/internal/task"
)

const (
	// Bash can search, and Glob and Grep would add 4 KB to every request.
	readingTools = "Bash,Read"
	allTools     = readingTools + ",Edit,Write"

	// The proxy's ceiling prices tokens as the cheapest model does, so that it only
	// stops what gets past Claude Code's own budget.
	ceilingTokensPerUSD = 1_000_000
	sonnetTokensPerUSD  = 333_333
	dearestTokensPerUSD = sonnetTokensPerUSD / 5

	// After its result Claude Code has only its session to save, but a child can keep it alive.
	timeToExit = 3 * time.Second
)

// Options describe a conversation.
type Options struct {
	Program  string // Claude Code
	Upstream proxy.Upstream
	Environ  machine.Environ

	Box *sandbox.Box
	// Place is where the agent works, and what it can reach from there.
	Place sandbox.Command
	// Dir is a new directory, under the box's own, for the conversation's files.
	Dir string

	Instructions string
	Schema       string // of the answer
	ReadOnly     bool   // no tools that edit; what Bash can write is up to Place
	Model        string
	MaxTurns     int
	// BudgetUSD and Timeout bound the whole conversation.
	BudgetUSD float64
	Timeout   time.Duration
}

// Conversation is a talk with Claude Code that can go on after each answer.
type Conversation struct {
	Options
	id      string
	proxy   *proxy.Model
	started bool
	costUSD float64
	elapsed time.Duration
}

// New prepares a conversation. Nothing runs until Ask.
func New(o Options) (*Conversation, error) {
	model, err := proxy.NewModel(o.Upstream, o.Environ.Transport(), int64(max(o.BudgetUSD, 1)*ceilingTokensPerUSD))
	if err != nil {
		return nil, err
	}
	c := &Conversation{Options: o, id: uuid.NewString(), proxy: model}
	if err := os.MkdirAll(c.stateDir(), 0o700); err != nil {
		return nil, err
	}
	return c, os.WriteFile(c.instructionsFile(), []byte(o.Instructions), 0o600)
}

// stateDir is not in the home directory, where setup could have planted settings.
func (c *Conversation) stateDir() string         { return filepath.Join(c.Dir, "state") }
func (c *Conversation) instructionsFile() string { return filepath.Join(c.Dir, "instructions.md") }

// CostUSD is what the conversation has cost so far.
func (c *Conversation) CostUSD() float64 { return c.costUSD }

// Ask lets the agent work until it answers. It returns the answer, or why there is none.
// An error is a fault in how we were set up, such as a refused key.
func (c *Conversation) Ask(ctx context.Context, prompt string) (json.RawMessage, *task.Stop, error) {
	if c.costUSD >= c.BudgetUSD {
		return nil, c.overBudget(), nil
	}
	if c.elapsed >= c.Timeout {
		return nil, c.timedOut(), nil
	}
	limited, cancel := context.WithTimeout(ctx, c.Timeout-c.elapsed)
	defer cancel()

	events := transcript{onResult: func() { time.AfterFunc(timeToExit, cancel) }}
	stderr := sandbox.Tail{Limit: 2 << 10}
	command := c.command()
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(prompt), &events, &stderr

	start, tokens := time.Now(), c.proxy.Tokens()
	status, err := c.Box.Run(limited, command)
	c.started, c.elapsed = true, c.elapsed+time.Since(start)
	if events.result != nil {
		// Its figures count earlier answers too, but not what the agent's commands asked of the model.
		unseen := max(0, c.proxy.Tokens()-events.result.tokens())
		c.costUSD = max(c.costUSD, events.result.CostUSD+c.estimateUSD(unseen))
	} else {
		c.costUSD += c.estimateUSD(c.proxy.Tokens() - tokens)
	}

	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case events.result.answered():
		return events.result.Output, nil, nil
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		return nil, c.timedOut(), nil
	case err != nil:
		return nil, nil, err
	case events.result == nil && c.proxy.Tokens() == 0:
		return nil, nil, fmt.Errorf("%s ended with status %d before it asked the model anything: %q; "+
			"it must be Claude Code %s, on a system with glibc", c.Program, status, stderr.String(), Version)
	case events.result == nil:
		reason := fmt.Sprintf("Claude Code ended with status %d and gave no answer.", status)
		return nil, &task.Stop{Cause: task.Stalled, Reason: reason, Output: stderr.String()}, nil
	}
	stop, err := c.explain(events.result)
	return nil, stop, err
}

// estimateUSD prices tokens that Claude Code did not. It errs high, so that a budget holds.
func (c *Conversation) estimateUSD(tokens int64) float64 {
	if strings.Contains(c.Model, "sonnet") || strings.Contains(c.Model, "haiku") {
		return float64(tokens) / sonnetTokensPerUSD
	}
	return float64(tokens) / dearestTokensPerUSD
}

func (c *Conversation) command() sandbox.Command {
	session := "--session-id"
	if c.started {
		session = "--resume"
	}
	tools := allTools
	if c.ReadOnly {
		tools = readingTools
	}
	command := c.Place
	command.Args = []string{
		c.Program, "-p", "--output-format", "stream-json", "--verbose",
		// A repository's own settings could run hooks or send the key elsewhere.
		"--setting-sources", "", "--strict-mcp-config", "--safe-mode", "--disable-slash-commands",
		"--tools", tools, "--permission-mode", "dontAsk", "--allowedTools", tools,
		"--append-system-prompt-file", c.Box.Path(c.instructionsFile()),
		"--json-schema", c.Schema,
		"--model", c.Model,
		"--max-turns", strconv.Itoa(c.MaxTurns),
		"--max-budget-usd", strconv.FormatFloat(c.BudgetUSD-c.costUSD, 'f', -1, 64),
		session, c.id,
	}
	command.Env = slices.Concat(command.Env, []string{
		"CLAUDE_CONFIG_DIR=" + c.Box.Path(c.stateDir()),
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1",      // or an @path in a comment would pull in that file
		"CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS=1", // committing is our job
		"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1", // nothing may still be at work after the answer
		"CLAUDE_CODE_MAX_RETRIES=4",
	})
	command.Mounts = slices.Concat(command.Mounts, []sandbox.Mount{
		{Path: c.Program}, {Path: c.instructionsFile()}, {Path: c.stateDir(), Writable: true},
	})
	command.Services = slices.Concat(command.Services, []sandbox.Service{{Env: c.proxy.Env(), Serve: c.proxy.Serve}})
	return command
}
