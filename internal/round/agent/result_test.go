package agent

import (
	"io"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/task"
)

func TestExplain(t *testing.T) {
	tests := []struct {
		name, fields string
		want         task.Cause
		wantErr      string
	}{
		{"a disabled organization", `"api_error_status":400,"result":"It is disabled"`, "", "It is disabled"},
		{"a prompt that is too long", `"api_error_status":400,"result":"Prompt is too long"`, task.Stalled, ""},
		{"a workspace's limit", `"api_error_status":400,"result":"You have reached your API usage limits"`, task.ModelUnavailable, ""},
		{"a request that timed out", `"result":"Request timed out"`, task.ModelUnavailable, ""},
		{"a refusal", `"stop_reason":"refusal"`, task.Stalled, ""},
		{"a forbidden token", `"api_error_status":403`, "", "`claude-code-oauth-token`"},
		{"an unknown model", `"api_error_status":404`, "", "`agent.model`"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			c, err := New(Options{Dir: t.TempDir()})
			if err != nil {
				t.Fatal(err)
			}
			events := transcript{onResult: func() {}}
			for _, part := range []string{"noise\n" + `{"type":"res`, `ult","is_error":true,"terminal_reason":"api_error",` + tt.fields + "}\n"} {
				_, _ = io.WriteString(&events, part)
			}
			stop, err := c.explain(events.result)
			if tt.wantErr != "" {
				if err == nil || !strings.Contains(err.Error(), tt.wantErr) {
					t.Errorf("got %v, want an error about %s", err, tt.wantErr)
				}
			} else if stop == nil || stop.Cause != tt.want {
				t.Errorf("got %+v, %v; want %s", stop, err, tt.want)
			}
		})
	}
}
