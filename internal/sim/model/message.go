package model

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// reply is one HTTP response.
type reply interface {
	send(http.ResponseWriter, *http.Request, envelope)
}

// envelope is what a reply takes from its request and from the server.
type envelope struct {
	serial int
	model  string
	stream bool
	usage  Usage
}

type (
	object    = map[string]any
	arguments = map[string]string
)

// message is an assistant's message of one block: a tool's use, or else text.
type message struct {
	text  string
	tool  string
	input any
}

func use(tool string, input any) message { return message{tool: tool, input: input} }

func (m message) send(w http.ResponseWriter, _ *http.Request, env envelope) {
	if env.stream {
		writeEvents(w, m.events(env))
		return
	}
	writeJSON(w, http.StatusOK, env.wrap([]object{m.block(env)}, m.stopReason(), env.usage))
}

func (m message) block(env envelope) object {
	if m.tool == "" {
		return object{"type": "text", "text": m.text}
	}
	return object{"type": "tool_use", "id": fmt.Sprintf("toolu_%024d", env.serial), "name": m.tool, "input": m.input}
}

func (m message) stopReason() string {
	if m.tool == "" {
		return "end_turn"
	}
	return "tool_use"
}

func (m message) events(env envelope) []object {
	empty := message{tool: m.tool, input: object{}}
	delta := object{"type": "text_delta", "text": m.text}
	if m.tool != "" {
		delta = object{"type": "input_json_delta", "partial_json": encode(m.input)}
	}
	return []object{
		{"type": "message_start", "message": env.wrap([]object{}, nil, Usage{InputTokens: env.usage.InputTokens, OutputTokens: 1})},
		{"type": "content_block_start", "index": 0, "content_block": empty.block(env)},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": m.stopReason(), "stop_sequence": nil}, "usage": env.usage},
		{"type": "message_stop"},
	}
}

func (env envelope) wrap(blocks []object, stopReason any, usage Usage) object {
	return object{
		"type":          "message",
		"id":            fmt.Sprintf("msg_%024d", env.serial),
		"role":          "assistant",
		"model":         env.model,
		"content":       blocks,
		"stop_reason":   stopReason,
		"stop_sequence": nil,
		"usage":         usage,
	}
}

// writeEvents and writeJSON ignore a failed write: a client may leave at any time.
func writeEvents(w http.ResponseWriter, events []object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encode(event))
		_ = http.NewResponseController(w).Flush()
	}
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = fmt.Fprint(w, encode(body))
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // replies are built from strings, numbers and valid JSON alone
	}
	return string(data)
}
