package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/sim/model"
)

const prompt = `Answer these.
<item id="F1" kind="finding" about="greet.sh:3" severity="low">
<item id="F2" kind="finding" about="greet.sh:3">
<item id="F3" kind="finding" about="alice">
<item id="C1" kind="check" about="build &amp; test:1">
<item id="M1" kind="conflict" about="Makefile">
`

// client holds one conversation the way Claude Code does.
type client struct {
	t        *testing.T
	server   *model.Server
	session  string
	header   http.Header
	stream   bool
	messages []any
}

func start(t *testing.T, turns ...model.Turn) *client {
	t.Helper()
	server := model.Start(model.Credentials{APIKey: "key", OAuthToken: "token"})
	t.Cleanup(server.Close)
	server.Script(turns...)
	c := &client{t: t, server: server, header: http.Header{"X-Api-Key": {"key"}}}
	return c.says(prompt)
}

func (c *client) says(content any) *client {
	c.messages = append(c.messages, map[string]any{"role": "user", "content": content})
	return c
}

func (c *client) reports(result string, isError bool) *client {
	return c.says([]any{map[string]any{"type": "tool_result", "content": result, "is_error": isError}})
}

type response struct {
	status int
	header http.Header
	body   string
}

func (c *client) try(ctx context.Context) (response, error) {
	body, err := json.Marshal(map[string]any{
		"system": "Be careful.", "stream": c.stream, "messages": c.messages,
		"metadata": map[string]string{"user_id": c.session},
	})
	if err != nil {
		return response{}, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.server.URL()+"/v1/messages?beta=true", strings.NewReader(string(body)))
	if err != nil {
		return response{}, err
	}
	req.Header = c.header
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return response{}, err
	}
	data, err := io.ReadAll(resp.Body)
	return response{resp.StatusCode, resp.Header, string(data)}, errors.Join(err, resp.Body.Close())
}

// expect sends the conversation and checks that the response holds each part.
func (c *client) expect(status int, parts ...string) response {
	c.t.Helper()
	got, err := c.try(c.t.Context())
	if err != nil || got.status != status {
		c.t.Fatalf("got status %d (%s), error %v; want %d", got.status, got.body, err, status)
	}
	for _, part := range parts {
		if !strings.Contains(got.body, part) {
			c.t.Errorf("the response lacks %s:\n%s", part, got.body)
		}
	}
	return got
}

func (c *client) expectFailure(part string) {
	c.t.Helper()
	got := c.expect(http.StatusNotImplemented)
	if got.header.Get("X-Should-Retry") != "false" {
		c.t.Error("the refusal invites a retry")
	}
	if failures := c.server.Failures(); len(failures) != 1 || !strings.Contains(failures[0], part) {
		c.t.Errorf("failures are %q, want one with %q", failures, part)
	}
}

func TestCredentials(t *testing.T) {
	tests := []struct {
		name   string
		header http.Header
		status int
	}{
		{"the key passes", http.Header{"X-Api-Key": {"key"}}, 200},
		{"the token passes", http.Header{"Authorization": {"Bearer token"}, "Anthropic-Beta": {"a,oauth-2025-04-20"}}, 200},
		{"the token needs its beta", http.Header{"Authorization": {"Bearer token"}}, 401},
		{"a wrong key is refused", http.Header{"X-Api-Key": {"token"}}, 401},
		{"a wrong token is refused", http.Header{"Authorization": {"Bearer key"}, "Anthropic-Beta": {"oauth-2025-04-20"}}, 401},
		{"no credential is refused", http.Header{}, 401},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			c := start(t, model.Say{Text: "Hello"})
			c.header = tt.header
			c.expect(tt.status)
		})
	}
}

func TestAnswerSelectsItems(t *testing.T) {
	c := start(t, model.Write{Path: "new.sh", Content: "hi"}, model.Answer{Verdicts: []model.Verdict{
		{Outcome: "fixed"},
		{About: "greet.sh:3", Outcome: "declined"},
		{About: "greet.sh:3", Outcome: "ask", Evidence: []model.Place{}},
	}})
	c.expect(200, `"name":"Read"`)
	c.reports("File does not exist.", true).expect(200, `"name":"Write"`, `"content":"hi"`)
	body := c.reports("Created.", false).expect(200, `"name":"StructuredOutput"`).body

	type verdict struct {
		ID, Outcome string
		Evidence    []model.Place
	}
	var message struct {
		Content []struct{ Input struct{ Verdicts []verdict } }
	}
	if err := json.Unmarshal([]byte(body), &message); err != nil {
		t.Fatal(err)
	}
	want := []verdict{
		{"F1", "declined", []model.Place{{Path: "greet.sh", Line: 3}}},
		{"F2", "ask", []model.Place{}},
		{"F3", "fixed", []model.Place{{Path: "new.sh", Line: 1}}},
		{"C1", "fixed", []model.Place{{Path: "new.sh", Line: 1}}},
		{"M1", "fixed", []model.Place{{Path: "Makefile", Line: 1}}},
	}
	if diff := cmp.Diff(want, message.Content[0].Input.Verdicts); diff != "" {
		t.Errorf("verdicts (-want +got):\n%s", diff)
	}
}

func TestFailures(t *testing.T) {
	t.Run("a request that nobody scripted", func(t *testing.T) {
		start(t).expectFailure("nobody scripted request 1")
	})
	t.Run("a verdict about nothing", func(t *testing.T) {
		start(t, model.Answer{Verdicts: []model.Verdict{{About: "other.sh:1"}}}).expectFailure("matches no item")
	})
	t.Run("an answer that the schema rejects", func(t *testing.T) {
		c := start(t, model.Answer{})
		c.expect(200)
		c.reports("No such outcome.", true).expectFailure("No such outcome.")
	})
	t.Run("an edit that does not apply", func(t *testing.T) {
		c := start(t, model.Edit{Path: "a", Old: "b", New: "c"}, model.Answer{})
		c.expect(200)
		c.reports("1 a", false).expect(200, `"old_string":"b"`)
		c.reports("String not found.", true).expectFailure("Edit of a failed")
	})
}

func TestBadTurnsOutlastClaudeCodesOwnRetries(t *testing.T) {
	c := start(t, model.RateLimited(time.Minute), model.Garbage{Raw: "%%"}, model.Say{Text: "Done."}, model.Bash{Command: "ls"})
	c.expect(429, "rate_limit_error")
	if got := c.expect(429).header.Get("Retry-After"); got != "60" {
		t.Errorf("Retry-After is %q, want 60", got)
	}
	c.says("Try again.").expect(200, `"garbage":"%%"`)
	c.reports("Does not match the schema.", true).expect(200, `"garbage":"%%"`)
	c.says("Try again.").expect(200, "Done.")
	c.says("[structured-output-enforce] Call the tool.").expect(200, "Done.")
	if diff := cmp.Diff([]model.Turn{model.Bash{Command: "ls"}}, c.server.Unused()); diff != "" {
		t.Errorf("unused turns (-want +got):\n%s", diff)
	}
}

func TestStream(t *testing.T) {
	c := start(t, model.Cut{}, model.Bash{Command: "ls"})
	c.stream = true
	c.server.SetUsage(model.Usage{InputTokens: 7, OutputTokens: 9})
	if got, err := c.try(t.Context()); !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(got.body, "message_start") {
		t.Errorf("got %q and error %v, want a stream that starts and breaks off", got.body, err)
	}
	c.expect(200, `"partial_json":"{\"command\":\"ls\"}"`, `"input_tokens":7,"output_tokens":9`, "event: message_stop\n")
}

func TestCallThenHang(t *testing.T) {
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	c := start(t)
	c.server.Script(model.Call(func() {
		c.server.Script(model.Hang{})
		giveUp()
	}))
	if _, err := c.try(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v, want the client's own cancellation", err)
	}
}

func TestRequestsAreKept(t *testing.T) {
	c := start(t, model.Bash{Command: "ls"}, model.Answer{}, model.Answer{})
	c.expect(200)
	c.reports("greet.sh", false).expect(200)
	c.session = "another"
	c.expect(200)

	got := c.server.Requests()[1]
	if got.Conversation != 1 || got.System != "Be careful." || got.UserText() != prompt || got.Size() < len(prompt) {
		t.Errorf("the second request is %+v", got)
	}
	if diff := cmp.Diff([]model.ToolResult{{Text: "greet.sh"}}, got.Results); diff != "" {
		t.Errorf("results (-want +got):\n%s", diff)
	}
	if n := c.server.Conversations(); n != 2 {
		t.Errorf("counted %d conversations, want 2", n)
	}
}
