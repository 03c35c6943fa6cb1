package proxy

import (
	"bytes"
	"encoding/json"
	"io"
	"sync/atomic"
)

// usage is the API's account of one answer.
type usage struct {
	Input      int64 `json:"input_tokens"`
	Output     int64 `json:"output_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
}

// weighted counts in input tokens. The prices of the other kinds stand in these ratios to theirs.
func (u usage) weighted() int64 {
	return u.Input + 5*u.Output + u.CacheRead/10 + u.CacheWrite*5/4
}

// Weighted counts the four kinds of token as [Model.Tokens] does.
func Weighted(input, output, cacheRead, cacheWrite int64) int64 {
	return usage{input, output, cacheRead, cacheWrite}.weighted()
}

// meter adds an answer's tokens to a total while the answer streams through it.
type meter struct {
	io.ReadCloser
	total  *atomic.Int64
	events bool // server-sent events, rather than one JSON object

	pending []byte
	usage   usage
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.ReadCloser.Read(p)
	m.pending = append(m.pending, p[:n]...)
	for m.events {
		line, rest, whole := bytes.Cut(m.pending, []byte("\n"))
		if !whole {
			break
		}
		m.count(bytes.TrimPrefix(line, []byte("data:")))
		m.pending = rest
	}
	if err != nil {
		m.count(m.pending)
		m.pending = nil
	}
	return n, err
}

// count reads a report of usage. Each one is cumulative, and may leave out what has not changed.
func (m *meter) count(data []byte) {
	if !bytes.Contains(data, []byte(`"usage"`)) {
		return
	}
	type holder struct {
		Usage *usage `json:"usage"`
	}
	before := m.usage.weighted()
	report := struct {
		holder
		Message holder `json:"message"`
	}{holder{&m.usage}, holder{&m.usage}}
	if json.Unmarshal(data, &report) == nil {
		m.total.Add(max(0, m.usage.weighted()-before))
	}
}
