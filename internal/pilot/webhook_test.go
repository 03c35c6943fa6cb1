package pilot

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/org/pr-autopilot/internal/report"
)

func TestTheWebhookIsReachedWithTheRunnersCertificates(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	p := Pilot{WebhookURL: server.URL, Network: server.Client().Transport}
	if err := p.notify(t.Context(), report.Notification{}); err != nil {
		t.Error(err)
	}
}
