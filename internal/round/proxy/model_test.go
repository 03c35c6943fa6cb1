package proxy

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

type poster func(path, body string) *http.Response

// startModel returns a proxy for a service, and a way to post to it with the placeholder.
func startModel(t *testing.T, service http.HandlerFunc) (*Model, poster) {
	t.Helper()
	upstream := httptest.NewServer(service)
	t.Cleanup(upstream.Close)
	m, err := NewModel(Upstream{BaseURL: upstream.URL + "/gateway", APIKey: "dummy-key"}, upstream.Client().Transport, 1000)
	if err != nil {
		t.Fatal(err)
	}
	front := httptest.NewServer(m)
	t.Cleanup(front.Close)
	placeholder := m.placeholder
	return m, func(path, body string) *http.Response {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, front.URL+path, strings.NewReader(body))
		request.Header.Set("X-Api-Key", placeholder)
		response, err := front.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		return response
	}
}

func TestModelSwapsTheKeyStreamsAndStopsAtTheCeiling(t *testing.T) {
	received := make(chan struct{})
	m, post := startModel(t, func(w http.ResponseWriter, r *http.Request) {
		if got := r.URL.String() + " " + r.Header.Get("X-Api-Key"); got != "/gateway/v1/messages?beta=true dummy-key" {
			t.Errorf("the service got %s", got)
		}
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, `data: {"message":{"usage":{"input_tokens":500,"cache_read_input_tokens":1000,"output_tokens":1}}}`+"\n\n")
		_ = http.NewResponseController(w).Flush()
		<-received
		_, _ = io.WriteString(w, `data: {"usage":{"output_tokens":100}}`+"\n\n")
	})
	response := post("/v1/messages?beta=true", `{"tools":[{"name":"Bash"}]}`)
	defer response.Body.Close()
	_, _ = bufio.NewReader(response.Body).ReadString('\n')
	close(received)
	_, _ = io.Copy(io.Discard, response.Body)

	next := post("/v1/messages", "{}")
	defer next.Body.Close()
	if m.Tokens() != 1100 || next.StatusCode != http.StatusBadRequest {
		t.Errorf("after %d tokens, the next request got %s", m.Tokens(), next.Status)
	}
}

func TestModelRefuses(t *testing.T) {
	tests := []struct {
		name, path, body string
		stranger         bool
		want             int
	}{
		{"a caller without the placeholder", "/v1/messages", "{}", true, 401},
		{"another API", "/v1/files", "{}", false, 404},
		{"a path that only starts right", "/v1/messages/batches", "{}", false, 404},
		{"a server-side tool", "/v1/messages", `{"tools":[{"type":"web_fetch_20250910","Type":"custom"}]}`, false, 400},
		{"a remote MCP server", "/v1/messages", `{"mcp_servers":[{}]}`, false, 400},
		{"an image by URL", "/v1/messages", `{"messages":[{"content":[{"content":[{"source":{"type":"url"}}]}]}]}`, false, 400},
		{"what is not JSON", "/v1/messages", "{", false, 400},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			m, post := startModel(t, func(http.ResponseWriter, *http.Request) { t.Error("the request was forwarded") })
			if tt.stranger {
				m.placeholder = "another"
			}
			response := post(tt.path, tt.body)
			defer response.Body.Close()
			if response.StatusCode != tt.want {
				t.Errorf("got %s, want %d", response.Status, tt.want)
			}
		})
	}
}

func TestARefusedKeyIsNeitherRetriedNorEchoed(t *testing.T) {
	_, post := startModel(t, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, "bad key "+r.Header.Get("X-Api-Key"), http.StatusUnauthorized)
	})
	response := post("/v1/messages", "{}")
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	if retry := response.Header.Get("X-Should-Retry"); retry != "false" || string(body) != "bad key ***\n" {
		t.Errorf("got %q, with X-Should-Retry %q", body, retry)
	}
}
