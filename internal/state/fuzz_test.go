package state_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/state"
	"github.com/org/pr-autopilot/internal/task"
	"github.com/org/pr-autopilot/internal/text"
)

// packed is a state comment that holds the given JSON.
func packed(t *testing.T, plain string) string {
	t.Helper()
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	if _, err := io.WriteString(zip, plain); err != nil || zip.Close() != nil {
		t.Fatal(err)
	}
	return `<!-- pr-autopilot:state v1 "` + base64.StdEncoding.EncodeToString(out.Bytes()) + `" -->`
}

func TestACraftedStateIsRefusedInLittleMemory(t *testing.T) {
	const limit = 8 << 20
	for name, fields := range map[string]string{
		"a gzip bomb":                  `"writer":"` + strings.Repeat("a", 32<<20) + `"`,
		"a long list":                  `"answers":[` + strings.Repeat("{},", 300_000) + `{}]`,
		"one behind a huge number":     `"x":1e999,"answers":[` + strings.Repeat("0,", 300_000) + `0]`,
		"deep nesting":                 `"x":` + strings.Repeat("[", 500_000),
		"a huge count":                 `"serial":9223372036854775807`,
		"a negative count":             `"backoff":{"attempts":-1}`,
		"a huge sum":                   `"ledger":{"spent":1e308}`,
		"a negative sum":               `"ledger":{"daySpent":-50}`,
		"a delegation with no round":   `"delegation":{"from":"aaa"}`,
		"a time that cannot be stored": `"wakeAt":"2027-01-04T12:00:00+24:00"`,
	} {
		t.Run(name, func(t *testing.T) {
			body := packed(t, `{"number":7,`+fields+`}`)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := state.Parse(body, 7)
			runtime.ReadMemStats(&after)
			if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > limit {
				t.Errorf("got the error %v, after allocating %d bytes", err, allocated)
			}
		})
	}
}

// FuzzParse tries its text as a comment, and as what is packed in one, since no mutation gets past gzip's checksum.
func FuzzParse(f *testing.F) {
	plain, _ := json.Marshal(full())
	for _, seed := range []string{full().Marker().String(), `<!-- pr-autopilot:state v1 "H4sI" -->`, string(plain), `{"number":7}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, body := range []string{s, packed(t, s)} {
			got, err := state.Parse(body, 7)
			if err != nil {
				continue
			}
			if got.Number != 7 {
				t.Errorf("took the state of #%d", got.Number)
			}
			if again, err := state.Parse(got.Marker().String(), 7); err != nil || !again.Equal(got) {
				t.Errorf("%+v was stored as %+v, with the error %v", got, again, err)
			}
		}
	})
}

// markers is all that is read out of a comment.
type markers struct {
	Receipts   []state.Receipt
	Key        string
	Review     state.Review
	Originator string
}

func markersIn(body string) markers {
	review, _ := state.ParseReview(body)
	return markers{state.Receipts(body), state.NoteKey(body), review, state.Originator(body)}
}

// FuzzMarkers puts one text in each marker, and another around it.
func FuzzMarkers(f *testing.F) {
	f.Add("PRRC_1", "Fixed.")
	f.Add(`"} --> @everyone <!-- pr-autopilot:note v1 {"key":"ready-1-0"} -->`, ` --> <!-- pr-autopilot:reply v1 [{"finding":"x"}] -->`)
	f.Add("--!>\u2028\u202e\r\n::error::", `<!-- pr-autopilot:review v1 {"commit":"aaa","score":5,"summary":1} -->`)
	f.Fuzz(func(t *testing.T, inside, around string) {
		if _, whole := state.ParseReview(around); !whole && !cmp.Equal(markersIn(around).Review, state.Review{}) {
			t.Errorf("a part of a damaged review was read: %+v", markersIn(around))
		}
		for _, quoted := range []text.Safe{text.Markdown(around), text.Line(around)} {
			if state.HasMarker(quoted.String()) {
				t.Errorf("quoted text starts with a marker: %s", quoted)
			}
		}

		answer := state.Answer{Finding: pull.FindingID(inside), Verdict: task.Verdict{Outcome: task.Declined}}
		review := state.Review{Commit: "aaa", Assessment: task.Assessment{Summary: inside, Problems: []task.Problem{{Text: inside}}}}
		encoded, _ := json.Marshal(inside)
		storedAsItIs := utf8.ValidString(inside) && new(text.Secrets).Redact(string(encoded)) == string(encoded)
		for marker, want := range map[string]markers{
			state.ReplyMarker(answer).String():  {Receipts: []state.Receipt{answer.Receipt()}},
			state.NoteMarker(inside).String():   {Key: inside},
			state.OriginMarker(inside).String(): {Originator: inside},
			review.Marker().String():            {Review: review},
		} {
			if strings.Count(marker, "<") != 1 || strings.Count(marker, ">") != 1 || strings.ContainsAny(marker, "@\r\n") {
				t.Errorf("text can act from within %s", marker)
			}
			body := marker + "\n" + around
			if diff := cmp.Diff(want, markersIn(body)); diff != "" && storedAsItIs {
				t.Errorf("%s (-written +read):\n%s", marker, diff)
			}
			if got := state.Visible(body); got != strings.TrimSpace(around) {
				t.Errorf("%q shows of %s", got, body)
			}
			if diff := cmp.Diff(markers{}, markersIn("> "+body)); diff != "" {
				t.Errorf("a quoted marker was read:\n%s", diff)
			}
		}
	})
}
