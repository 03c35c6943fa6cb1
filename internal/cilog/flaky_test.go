package cilog

import "testing"

func TestFlaky(t *testing.T) {
	const reset = "npm error network read ECONNRESET\n"
	tests := []struct {
		name, log string
		want      bool
	}{
		{"a runner that is shut down", "building\n##[error]The runner has received a shutdown signal.\n##[error]The operation was canceled.\n", true},
		{"a reset connection", reset + failedStep, true},
		{"a registry's 503", "error: GET https://registry.example/tea: 503 Service Unavailable\n" + failedStep, true},
		{"a rate limit", "docker: toomanyrequests: You have reached your pull rate limit.\n" + failedStep, true},
		{"a full disk in a log that just ends", "write /tmp/a: no space left on device\n", true},
		{"an action that does not download", "##[error]Failed to download action 'https://example.com/a'.\n", true},
		{"a module that does not download", "main.go:4:2: Get \"https://proxy.example/a.zip\": i/o timeout\n" + failedStep, true},

		{"an empty log", "", false},
		{"an unknown failure", "three is too few\n" + failedStep, false},
		{"a test that fails on the network", "--- FAIL: TestGet\n" + reset + failedStep, false},
		{"a compile error beside an outage", reset + "a.c:1:2: error: no tea\n" + failedStep, false},
		{"a linter's finding beside an outage", reset + "a.go:1:2: tea is unused\n" + failedStep, false},
		{"a test that fails in a later step", reset + failedStep + "##[group]Run test\nnot ok 1 adds\n" + failedStep, false},
		{"an outage in a step that passed", reset + "##[group]Run check\nthree is too few\n" + failedStep, false},
		{"an outage that the step survived", reset + chatter("first", 40) + failedStep, false},
		{"an outage that is only a warning", "npm warn retrying after ECONNRESET\nthree is too few\n" + failedStep, false},
		{"an outage in the name of a test that passed", "✓ retries on ECONNRESET\n" + failedStep, false},
		{"the repository's own server", "Error: connect ETIMEDOUT 127.0.0.1:5432\n" + failedStep, false},
		{"an image that does not exist", "Error: manifest unknown\n##[error]Docker pull failed with exit code 1\n", false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := digest(t, tt.log, Budget).Flaky; got != tt.want {
				t.Errorf("Flaky = %v, want %v", got, tt.want)
			}
		})
	}
}
