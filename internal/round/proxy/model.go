// Package proxy holds the two ways out of the sandbox: to the model, with a key
// that the agent never sees, and to allowed hosts. It may import machine.
package proxy

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	anthropicURL   = "https://api.anthropic.com"
	maxRequestSize = 32 << 20 // the Messages API's own limit
	maxErrorSize   = 64 << 10
)

// Upstream is the model's service and the credential for it. A key wins over a token.
type Upstream struct {
	BaseURL    string // empty for Anthropic's
	APIKey     string
	OAuthToken string
}

// Model serves the Messages API to whoever holds its placeholder, and nothing else.
type Model struct {
	upstream    Upstream
	placeholder string
	ceiling     int64
	forward     *httputil.ReverseProxy

	tokens     atomic.Int64
	retryAfter atomic.Int64
}

// NewModel returns a proxy that stops serving once Tokens reaches the ceiling.
func NewModel(upstream Upstream, transport http.RoundTripper, ceiling int64) (*Model, error) {
	target, err := url.Parse(cmp.Or(upstream.BaseURL, anthropicURL))
	if err != nil || target.Host == "" || target.Scheme != "https" && target.Scheme != "http" {
		return nil, fmt.Errorf("ANTHROPIC_BASE_URL is not a web address: write it like %s", anthropicURL)
	}
	m := &Model{upstream: upstream, placeholder: "placeholder-" + rand.Text(), ceiling: ceiling}
	m.forward = &httputil.ReverseProxy{
		Transport:     transport,
		FlushInterval: -1,
		ErrorLog:      silence(),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			m.authorize(r.Out.Header)
			r.Out.Header.Del("Accept-Encoding") // the meter must be able to read the answer
		},
		ModifyResponse: m.inspect,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			writeError(w, http.StatusBadGateway, fmt.Sprintf("cannot reach %s: %v", target.Host, err))
		},
	}
	return m, nil
}

// Env points Claude Code at the proxy. {port} stands for the port that it is served on.
func (m *Model) Env() []string {
	name := "CLAUDE_CODE_OAUTH_TOKEN"
	if m.upstream.APIKey != "" {
		name = "ANTHROPIC_API_KEY"
	}
	return []string{"ANTHROPIC_BASE_URL=http://127.0.0.1:{port}", name + "=" + m.placeholder}
}

// Tokens is what has been used, each kind weighted by its price against an input token's.
func (m *Model) Tokens() int64 { return m.tokens.Load() }

// Exhausted reports whether the ceiling has been reached.
func (m *Model) Exhausted() bool { return m.Tokens() >= m.ceiling }

// RetryAfter is how long the service's last answer asked us to wait, if it did.
func (m *Model) RetryAfter() time.Duration { return time.Duration(m.retryAfter.Load()) }

// Serve answers requests until the listener is closed.
func (m *Model) Serve(ctx context.Context, l net.Listener) { serveHTTP(ctx, l, m) }

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("X-Api-Key") != m.placeholder && r.Header.Get("Authorization") != "Bearer "+m.placeholder {
		writeError(w, http.StatusUnauthorized, "pr-autopilot serves only its own agent")
		return
	}
	if path := r.URL.EscapedPath(); r.Method != http.MethodPost || path != "/v1/messages" && path != "/v1/messages/count_tokens" {
		writeError(w, http.StatusNotFound, "pr-autopilot serves only the Messages API")
		return
	}
	if m.Exhausted() {
		writeError(w, http.StatusBadRequest, "the round's budget is spent")
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestSize))
	if err == nil {
		err = checkRequest(body)
	}
	if err != nil {
		writeError(w, http.StatusBadRequest, "pr-autopilot refused the request: "+err.Error())
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	m.forward.ServeHTTP(w, r)
}

func (m *Model) authorize(h http.Header) {
	h.Del("X-Api-Key")
	h.Del("Authorization")
	if m.upstream.APIKey != "" {
		h.Set("X-Api-Key", m.upstream.APIKey)
	} else {
		h.Set("Authorization", "Bearer "+m.upstream.OAuthToken)
	}
}

func (m *Model) inspect(r *http.Response) error {
	seconds, _ := strconv.Atoi(r.Header.Get("Retry-After")) // zero if it does not say
	m.retryAfter.Store(int64(time.Duration(seconds) * time.Second))
	if r.StatusCode == http.StatusOK {
		r.Body = &meter{ReadCloser: r.Body, total: &m.tokens, events: strings.Contains(r.Header.Get("Content-Type"), "event-stream")}
		return nil
	}
	if r.StatusCode == http.StatusUnauthorized || r.StatusCode == http.StatusForbidden {
		r.Header.Set("X-Should-Retry", "false") // or Claude Code tries a bad key again and again
	}
	// A gateway may quote the credential that it refused.
	body, err := io.ReadAll(io.LimitReader(r.Body, maxErrorSize))
	_ = r.Body.Close()
	body = bytes.ReplaceAll(body, []byte(cmp.Or(m.upstream.APIKey, m.upstream.OAuthToken)), []byte("***"))
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	r.Header.Set("Content-Length", strconv.Itoa(len(body)))
	return err
}

// writeError answers in the API's own form.
func writeError(w http.ResponseWriter, status int, message string) {
	kind := "api_error"
	if status < http.StatusInternalServerError {
		kind = "invalid_request_error"
		w.Header().Set("X-Should-Retry", "false")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"type": "error", "error": map[string]string{"type": kind, "message": message}})
}
