package report

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/text"
)

// maxPatch keeps a summary under the runner's limit of 1 MiB, past which it is dropped whole.
const maxPatch = 300 << 10

func unpushed(v Visit) text.Safe {
	if v.Patch == "" {
		return text.Safe{}
	}
	tooLarge := text.F("It is too large to show here. It is in the file that the `patch` output names.")
	return paragraphs(text.F("This patch was not pushed:"), patch(v.Patch, v.PatchMerges, maxPatch, tooLarge))
}

// patch shows a diff. Defusing and copying from a page both alter text, so its exact bytes go along.
// Of one that is too long to read, they are packed.
func patch(diff string, merges pull.Commit, limit int, tooLarge text.Safe) text.Safe {
	shown, exact, unpack := text.Safe{}, []byte(diff), ""
	if len(diff) <= limit {
		shown = text.Block("diff", diff)
	} else if exact, unpack = packed(diff), " | gunzip"; len(exact) > 2*limit {
		return tooLarge
	}
	before, apply := "", "git apply"
	if merges != "" {
		before, apply = fmt.Sprintf("git fetch origin %[1]s && git merge --no-commit --strategy ours %[1]s &&\n", merges), "git apply --index"
	}
	script := fmt.Sprintf("%sbase64 -d <<'PATCH'%s | %s\n%s\nPATCH", before, unpack, apply, base64.StdEncoding.EncodeToString(exact))
	return paragraphs(shown, details(text.F("Apply it"), text.Block("sh", script)))
}

func packed(s string) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, s) // a buffer takes everything
	_ = w.Close()
	return out.Bytes()
}
