package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/org/pr-autopilot/internal/round/proxy"
	"github.com/org/pr-autopilot/internal/task"
)

const maxEventSize = 16 << 20

// result is Claude Code's last event. Its subtype says "success" after an API error too.
type result struct {
	Type       string          `json:"type"`
	IsError    bool            `json:"is_error"`
	Ending     string          `json:"terminal_reason"`
	StopReason string          `json:"stop_reason"`
	Status     int             `json:"api_error_status"`
	Text       string          `json:"result"`
	Errors     []string        `json:"errors"`
	Output     json.RawMessage `json:"structured_output"`
	CostUSD    float64         `json:"total_cost_usd"`
	Usage      map[string]struct {
		InputTokens, OutputTokens, CacheReadInputTokens, CacheCreationInputTokens int64
	} `json:"modelUsage"`
}

// tokens is what Claude Code itself has used.
func (r *result) tokens() (total int64) {
	for _, u := range r.Usage {
		total += proxy.Weighted(u.InputTokens, u.OutputTokens, u.CacheReadInputTokens, u.CacheCreationInputTokens)
	}
	return total
}

func (r *result) answered() bool {
	return r != nil && !r.IsError && len(r.Output) > 0
}

// words is what the model or its service said, on one line.
func (r *result) words() string {
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(cmp.Or(r.Text, strings.Join(r.Errors, " "))), " "))
}

// transcript reads Claude Code's events, one to a line, and keeps only the first result.
type transcript struct {
	pending  []byte
	result   *result
	onResult func()
}

func (t *transcript) Write(p []byte) (int, error) {
	for part := range bytes.Lines(p) {
		if len(t.pending) < maxEventSize {
			t.pending = append(t.pending, part...)
		}
		if !bytes.HasSuffix(part, []byte("\n")) {
			break
		}
		var event result
		if t.result == nil && json.Unmarshal(t.pending, &event) == nil && event.Type == "result" {
			t.result = &event
			t.onResult()
		}
		t.pending = t.pending[:0]
	}
	return len(p), nil
}

// explain says why a run ended with no answer.
func (c *Conversation) explain(r *result) (*task.Stop, error) {
	stalled := func(reason string) (*task.Stop, error) {
		return &task.Stop{Cause: task.Stalled, Reason: reason, Output: r.words()}, nil
	}
	switch {
	case r.Ending == "budget_exhausted", c.proxy.Exhausted():
		return c.overBudget(), nil
	case r.Ending == "max_turns":
		return stalled(fmt.Sprintf("The agent used all %d of its turns (`agent.maxTurns`) without answering.", c.MaxTurns))
	case r.Ending == "structured_output_retry_exhausted":
		return stalled("The agent's answers were not in the form that was asked for.")
	case r.StopReason == "refusal":
		return stalled("The model refused to work on this.")
	case r.Ending != "api_error":
		return stalled("The agent ended without giving its verdicts.")
	case r.Status == http.StatusUnauthorized, r.Status == http.StatusForbidden:
		return nil, refusedCredential(c.Upstream, r)
	case r.Status == http.StatusNotFound:
		return nil, fmt.Errorf("the model's service does not know the model %q (HTTP 404): "+
			"check `agent.model` in the config, and ANTHROPIC_BASE_URL if it is set", c.Model)
	case r.badRequest() && r.Status == http.StatusBadRequest && c.proxy.Tokens() == 0 && !r.tooLong():
		// Nothing that the agent did can be the cause. A disabled organization is answered so.
		return nil, fmt.Errorf("the model's service rejected the first request (HTTP 400: %s): "+
			"check the key or token and its account, and ANTHROPIC_BASE_URL if it is set", r.words())
	case r.badRequest():
		return stalled(fmt.Sprintf("The model's service rejected the request (HTTP %d).", r.Status))
	default:
		return &task.Stop{
			Cause:      task.ModelUnavailable,
			Reason:     "The model is not available: " + r.words(),
			RetryAfter: c.proxy.RetryAfter(),
		}, nil
	}
}

// badRequest reports whether waiting would not help. An empty account is a 400 too, and can be topped up.
func (r *result) badRequest() bool {
	if r.says("credit", "billing", "usage limit", "quota") {
		return false
	}
	return r.Status == http.StatusBadRequest || r.Status == http.StatusRequestEntityTooLarge || r.Status == http.StatusUnprocessableEntity
}

func (r *result) tooLong() bool {
	return r.says("too long", "too large", "context length", "context limit", "context window")
}

func (r *result) says(signs ...string) bool {
	words := strings.ToLower(r.words())
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(words, sign) })
}

func (c *Conversation) overBudget() *task.Stop {
	return &task.Stop{Cause: task.OverBudget, Reason: fmt.Sprintf("The agent spent the round's budget of $%.2f before it was done.", c.BudgetUSD)}
}

func (c *Conversation) timedOut() *task.Stop {
	return &task.Stop{Cause: task.AgentTimeout, Reason: fmt.Sprintf("The agent was not done after %s (`limits.agentTimeout`).", c.Timeout)}
}
