package text

import (
	"strings"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

// shape is a kind of token that can be told from its look alone.
type shape struct {
	kind string
	// clue is in every match. Most text has none, and so compiles no pattern.
	clue string
	// pattern's group, if it has one, is the secret part.
	pattern lazy.Regexp
	// common marks a shape that is more often a harmless example than a secret.
	common bool
}

// edge precedes a prefix so short that it occurs within words. An escape in
// JSON or in a URL ends in a letter or digit, yet is an edge too.
const edge = `(?:^|[^A-Za-z0-9+]|\\[nrt]|%[0-9A-Fa-f]{2})`

var shapes = []shape{
	// An App's token is ghs_<app id>_<JWT>.
	{kind: "GitHub token", clue: "ghs_", pattern: lazy.Compile(`ghs_\d+_[\w-]{10,}(?:\.[\w-]+)*`)},
	{kind: "GitHub token", clue: "gh", pattern: lazy.Compile(`gh[pousr]_[A-Za-z0-9]{36,}`)},
	{kind: "GitHub token", clue: "github_pat_", pattern: lazy.Compile(`github_pat_[A-Za-z0-9]{22}_?\w{28,}`)},
	{kind: "GitLab token", clue: "glpat-", pattern: lazy.Compile(`glpat-[\w-]{20,}`)},
	{kind: "Anthropic key", clue: "sk-ant-", pattern: lazy.Compile(`sk-ant-[a-z]+\d\d-[\w-]{20,}`)},
	{kind: "OpenAI key", clue: "sk-", pattern: lazy.Compile(`sk-(?:(?:proj|svcacct|admin)-[\w-]{40,}|[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20})`)},
	{kind: "AWS access key", clue: "AKIA", pattern: lazy.Compile(edge + `(AKIA[A-Z0-9]{16})\b`)},
	{kind: "AWS access key", clue: "ASIA", pattern: lazy.Compile(edge + `(ASIA[A-Z2-7]{16})\b`)},
	{kind: "AWS secret key", clue: "secret_access_key", pattern: lazy.Compile(awsSecret)},
	{kind: "AWS secret key", clue: "SECRET_ACCESS_KEY", pattern: lazy.Compile(awsSecret)},
	{kind: "Google API key", clue: "AIza", pattern: lazy.Compile(edge + `(AIza[\w-]{35})(?:[^\w+/-]|$)`)},
	{kind: "Google OAuth secret", clue: "GOCSPX-", pattern: lazy.Compile(`GOCSPX-[\w-]{28}`)},
	{kind: "Slack token", clue: "xox", pattern: lazy.Compile(`xox[abeprs]-\d{8,}-[A-Za-z0-9-]{16,}`)},
	{kind: "Slack webhook", clue: "hooks.slack.com", pattern: lazy.Compile(`hooks\.slack\.com/services/T\w{6,}/B\w{6,}/([A-Za-z0-9]{20,})`)},
	{kind: "Stripe key", clue: "k_live_", pattern: lazy.Compile(`[sr]k_live_[A-Za-z0-9]{24,}`)},
	{kind: "npm token", clue: "npm_", pattern: lazy.Compile(`npm_[A-Za-z0-9]{36,}`)},
	{kind: "PyPI token", clue: "pypi-AgE", pattern: lazy.Compile(`pypi-AgE[\w-]{50,}`)},
	{kind: "Hugging Face token", clue: "hf_", pattern: lazy.Compile(edge + `(hf_[A-Za-z]{34})\b`)},
	{kind: "SendGrid key", clue: "SG.", pattern: lazy.Compile(`SG\.[\w-]{22}\.[\w-]{43}`)},
	{kind: "Docker token", clue: "dckr_pat_", pattern: lazy.Compile(`dckr_pat_[\w-]{27,}`)},
	// Code that reads keys names the armour too, so only a body makes it a key.
	// Its lines may be those of a diff, or of a string in JSON.
	{kind: "private key", clue: "PRIVATE KEY", pattern: lazy.Compile(
		`-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:` + keyBreak + `[\w-]+: [\w ,.-]+)*(?:` + keyBreak + `)?` +
			`([A-Za-z0-9+/]{40,}=*(?:` + keyBreak + `[A-Za-z0-9+/]{16,}=*)*(?:` + keyBreak + `[A-Za-z0-9+/]+=+)?)`)},
	{kind: "JSON web token", clue: "eyJ", common: true, pattern: lazy.Compile(`eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}`)},
	{kind: "password in a URL", clue: "://", common: true, pattern: lazy.Compile(`://[\w.%+-]+:([\w.%+~!*=-]{12,})@`)},
}

// awsSecret goes by the name that it is given, since it has no prefix.
const awsSecret = `(?i:secret_access_key)["']?\s*[:=]\s*["']?([A-Za-z0-9+/]{40})(?:[^A-Za-z0-9+/]|$)`

const keyBreak = `(?:\s|\\[nr])(?:[\s+-]|\\[nr])*`

func (s shape) find(text string) []span {
	if !strings.Contains(text, s.clue) {
		return nil
	}
	var found []span
	for _, match := range s.pattern().FindAllStringSubmatchIndex(text, -1) {
		found = append(found, span{match[len(match)-2], match[len(match)-1]})
	}
	return found
}

// isPlaceholder knows the stand-ins of documentation, such as ghp_xxxx….
func isPlaceholder(token string) bool {
	lower := strings.ToLower(token)
	for _, sign := range []string{"example", "placeholder", "redacted", "your_", "your-", "xxxxxxxx", "00000000"} {
		if strings.Contains(lower, sign) {
			return true
		}
	}
	return false
}
