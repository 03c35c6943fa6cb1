package model

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
)

// Request is what the model was sent. Each one repeats its conversation so far.
type Request struct {
	Conversation int // counted from 1
	Model        string
	Stream       bool
	Body         []byte // exactly as it arrived
	System       string
	Tools        string   // as JSON
	User         []string // every text from the user's side, oldest first
	Results      []ToolResult

	session string
	// latest is the last text or result, which is what the request wants answered.
	latest ToolResult
}

// ToolResult is what Claude Code reported after running a tool.
type ToolResult struct {
	Text    string
	IsError bool
}

// file is what the Read tool showed, less its line numbers. It is empty if there was no such file.
func (t ToolResult) file() string {
	var content strings.Builder
	for _, m := range regexp.MustCompile(`(?m)^ *\d+[\t→](.*)$`).FindAllStringSubmatch(t.Text, -1) {
		content.WriteString(m[1] + "\n")
	}
	return content.String()
}

// Size is the request's length in bytes.
func (r Request) Size() int { return len(r.Body) }

// billingLine heads Claude Code's system prompt, and differs with the first message.
var billingLine = regexp.MustCompile(`^x-anthropic-billing-header: .*\n`)

// Start is what comes before the messages. The model's cache serves it only while it stays the same.
func (r Request) Start() string { return r.Tools + billingLine.ReplaceAllString(r.System, "") }

// UserText is all that the user's side said, without the tools' results.
func (r Request) UserText() string { return strings.Join(r.User, "\n") }

func (r Request) ending() string {
	const keep = 300
	text := r.latest.Text
	return strings.ToValidUTF8(text[max(0, len(text)-keep):], "")
}

func readRequest(r *http.Request) (Request, error) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/messages" {
		return Request{}, fmt.Errorf("%s %s is not implemented", r.Method, r.URL.Path)
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return Request{}, fmt.Errorf("read the request: %w", err)
	}
	var wire struct {
		Model    string
		Stream   bool
		System   content
		Tools    json.RawMessage
		Metadata struct {
			UserID string `json:"user_id"` // holds the session's id
		}
		Messages []struct {
			Role    string
			Content content
		}
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, fmt.Errorf("decode the request: %w", err)
	}

	request := Request{
		Model:   wire.Model,
		Stream:  wire.Stream,
		Body:    body,
		System:  wire.System.text(),
		Tools:   string(wire.Tools),
		session: wire.Metadata.UserID,
	}
	for _, message := range wire.Messages {
		switch message.Role {
		case "system":
			request.System += "\n" + message.Content.text()
		case "user":
			request.hear(message.Content)
		}
	}
	return request, nil
}

func (r *Request) hear(blocks content) {
	for _, b := range blocks {
		switch b.Type {
		case "text":
			r.latest = ToolResult{Text: b.Text}
			r.User = append(r.User, b.Text)
		case "tool_result":
			r.latest = ToolResult{Text: b.Content.text(), IsError: b.IsError}
			r.Results = append(r.Results, r.latest)
		}
	}
}

// content is a list of blocks, which the API lets a client shorten to a string.
type content []struct {
	Type    string
	Text    string
	Content content
	IsError bool `json:"is_error"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = fmt.Appendf(nil, `[{"type":"text","text":%s}]`, data)
	}
	type blocks content
	return json.Unmarshal(data, (*blocks)(c))
}

func (c content) text() string {
	texts := make([]string, len(c))
	for i, b := range c {
		texts[i] = b.Text
	}
	return strings.Join(texts, "\n")
}
