package cilog

import (
	"cmp"
	"slices"

	"github.com/org/pr-autopilot/internal/text/lazy"
)

var outage = lazy.Compile(
	// The runner.
	`(?i)runner has received a shutdown signal`, `lost communication with the server`, `runner system failure`,
	`no space left on device`, `\bENOSPC\b`, `not enough space on the disk`, `disk quota exceeded`,
	`cannot connect to the docker daemon`, `ChannelClosedException`,
	// The network.
	`\b(ECONNRESET|ETIMEDOUT|ESOCKETTIMEDOUT|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|ERR_SOCKET_TIMEOUT)\b`, `socket hang up`,
	`connection (reset|timed out)`, `(connect|read) timed out`, `(tls handshake|i/o) timeout`, `network is unreachable`,
	`could(n't| not) resolve host`, `temporary failure (in name resolution|resolving)`, `no route to host`,
	`(failed|unable) to connect to \S+\.\w`, `could(n't| not) (connect|create connection) to \S+\.\w`,
	`remote end hung up unexpectedly`, `\bearly EOF`, `RPC failed; `, `gnutls_handshake\(\) failed`, `SSL_ERROR_SYSCALL`,
	`curl: \((6|7|18|28|35|52|55|56|92)\)`, `spurious network error`, `\b(Read|Connect)TimeoutError`, `IncompleteRead\(`,
	`stream error: .*INTERNAL_ERROR`, `Client\.Timeout exceeded`, `trouble with your network connection`,
	// A registry or an API.
	`\b5\d\d\W+(internal server error|bad gateway|service (temporarily )?unavailable|gateway time-?out)`,
	`\b(http(/[\d.]+)?( error| status| response)?( code)?|status code|returned error|response code|code is)\W+(50[0234]|429)\b`,
	`does not indicate success: (5\d\d|429)`, `\bE(50[0234]|429)\b`, `too ?many ?requests`, `rate limit (exceeded|reached)`,
	`secondary rate limit`, `hash sum mismatch`, `keyserver (receive failed|timed out)`,
	`failed to (download action|resolve action download info)`, `docker pull failed`, `error pulling image`,
)

// ownDoing matches what makes an outage the repository's own: its servers, or a name that is wrong or refused.
var ownDoing = lazy.Compile(`(?i)localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|manifest unknown|pull access denied`,
	`unable to resolve action|\b40[134]\W+(unauthorized|forbidden|not found)`)

// flaky reports whether an outage ended the first step that failed, with no word against the code in any.
func flaky(lines []line) bool {
	if len(lines) == 0 {
		return false
	}
	// The log of a lost runner just ends.
	failed := cmp.Or(firstFailed(lines), lines[len(lines)-1].step)
	if failed.blamed || slices.ContainsFunc(lines, func(l line) bool { return l.step.failed && l.step.blamed }) {
		return false
	}
	found := false
	for _, l := range lastWords(lines, failed) {
		isOutage := outage.In(l.text)
		if l.signs.has(finding) && !isOutage || (isOutage || l.signs.has(faults)) && ownDoing.In(l.text) {
			return false
		}
		found = found || isOutage
	}
	return found
}

// lastWords returns the lines that can give the cause of a step's failure. An
// outage further back is one that the step survived.
func lastWords(lines []line, s *step) []line {
	const statements, withTraces = 25, 100
	var words []line
	said := 0
	for _, l := range slices.Backward(lines) {
		if said == statements || len(words) == withTraces {
			break
		}
		if l.step != s || l.signs.has(detail|warning|passed|opening) {
			continue
		}
		if words = append(words, l); !l.continues() {
			said++
		}
	}
	return words
}
