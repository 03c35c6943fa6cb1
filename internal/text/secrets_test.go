package text

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"strings"
	"sync"
	"testing"
)

// noise is n characters that look random. Tokens are built from it, so that no scanner takes this file for a leak.
func noise(n int) string { return strings.Repeat("q7Rk2Zp9Lm4Vx", n)[:n] }

func TestKnownValues(t *testing.T) {
	const value = `hunter2 @"p&ss">?/long-enough`
	quoted, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	inBase64 := func(prefix string) string { return base64.StdEncoding.EncodeToString([]byte(prefix + value + "\n")) }
	forms := map[string]string{
		"as it is":          value,
		"base64":            inBase64(""),
		"base64 after one":  inBase64("x"),
		"base64 after two":  inBase64("x:"),
		"base64 for URLs":   base64.URLEncoding.EncodeToString([]byte(value)),
		"base64 on 2 lines": inBase64("")[:20] + "\r\n" + inBase64("")[20:],
		"in a query":        url.QueryEscape(value),
		"in a path":         url.PathEscape(value),
		"in JSON":           string(quoted),
		"in a marker":       Marker("x", quoted).String(),
		"hex":               hex.EncodeToString([]byte(value)),
		"once defused":      Markdown(value).String(),
	}
	var secrets Secrets
	secrets.Add(value + "\n")
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			text := "a\nb " + form + " c\n"
			got := secrets.Redact(text)
			if _, found := secrets.Find(text); !found {
				t.Errorf("not found in %q", text)
			}
			if !strings.HasPrefix(got, "a\nb ") || !strings.HasSuffix(got, " c\n") || !strings.Contains(got, redacted) {
				t.Errorf("redacted to %q", got)
			}
		})
	}
}

func TestRedact(t *testing.T) {
	var secrets Secrets
	var adding sync.WaitGroup
	for _, value := range []string{"true", "abcdefgh", "efghijkl", "-----BEGIN KEY-----\n" + noise(30) + "\nAAAA\n-----END KEY-----"} {
		adding.Go(func() { secrets.Add(value) })
	}
	adding.Wait()

	tests := []struct{ name, in, want string }{
		{"a short value is no secret", "true", "true"},
		{"values that overlap", "(abcdefghijkl) abcdefgh", "(‹redacted›) ‹redacted›"},
		{"one line of a key", "line " + noise(30) + "!", "line ‹redacted›!"},
		{"a key's armour alone", "-----BEGIN KEY-----", "-----BEGIN KEY-----"},
		{"a password in a URL", "https://u:" + noise(20) + "@h/", "https://u:‹redacted›@h/"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := secrets.Redact(tt.in); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestShapes(t *testing.T) {
	armour := "-----BEGIN RSA " + "PRIVATE KEY-----"
	tests := []struct{ text, kind string }{
		{token, "GitHub token"},
		{"ghs_12345_eyJ" + noise(60) + ".eyJ" + noise(100) + "." + noise(170) + "-_" + noise(170), "GitHub token"},
		{"github_pat_" + noise(22) + "_" + noise(59), "GitHub token"},
		{"sk-ant-api03-" + noise(95), "Anthropic key"},
		{"sk-ant-oat01-" + noise(95), "Anthropic key"},
		{"sk-proj-" + noise(80), "OpenAI key"},
		{`\nAKIA` + strings.ToUpper(noise(16)), "AWS access key"},
		{"AWS_SECRET_ACCESS_KEY=" + noise(40), "AWS secret key"},
		{"AIza" + noise(35), "Google API key"},
		{"xoxb-1234567891-" + noise(24), "Slack token"},
		{"npm_" + noise(36), "npm token"},
		{armour + "\n" + noise(64) + "\n" + noise(64) + "\n" + noise(10) + "==\n", "private key"},
		{"+" + armour + "\n+" + noise(64), "private key"},
		{armour + `\n` + noise(64) + `\n`, "private key"},

		{armour + `" is how a key starts`, ""},
		{"ghp_" + strings.Repeat("x", 36), ""},
		{"AKIA" + "IOSFODNN7EXAMPLE", ""},
		{"sk-ant-api03-... or task-ant-colony, npm_config_registry and ghp_short", ""},
		{"sha512-" + noise(9) + "AIza" + noise(70), ""},
		{"eyJ" + noise(20) + ".eyJ" + noise(20) + "." + noise(20), ""},
	}
	var none *Secrets
	for _, tt := range tests {
		text := "key = " + tt.text + " // end"
		if kind, found := none.Find(text); kind != tt.kind || found != (tt.kind != "") {
			t.Errorf("Find(%.50q) = %q, %v; want %q", text, kind, found, tt.kind)
		}
		got := none.Redact(text)
		if tt.kind != "" && (strings.Contains(strings.ToUpper(got), "Q7RK2") || !strings.HasSuffix(got, " // end")) {
			t.Errorf("Redact(%.50q) = %q", text, got)
		}
	}
}
