package picture

import (
	"encoding/xml"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/pr-autopilot/internal/sim/forge"
)

func TestDraw(t *testing.T) {
	transcript := []forge.Entry{
		{Number: 7, Who: "author", What: `opened "Greet <everyone>", from feature (aaa) into main`},
		{Who: "bot", What: "commented on a.sh:1", Body: "**Wrong.**\n\n" + strings.Repeat("far ", 15) + "too long"},
		{Who: "us", What: "set the status to pending", Body: "Working on it"},
		{Who: "us", What: "pushed bbb to feature: Mend it", Body: "+++ b/a.sh\n@@ -1 +1 @@\n-a\n+a && b\n"},
		{Who: "us", What: "replied at a.sh:1", Body: "**Fixed in bbb.** See `a.sh:1`."},
		{Who: "us", What: "wrote the state comment", Body: "### ready\n\n| Round | Commit |\n|--:|---|\n| 1 | bbb |\n"},
		{Who: "us", What: "set the status to success", Body: "Ready to merge"},
	}
	image, err := Draw(transcript)
	if err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []struct {
			XML string `xml:",innerxml"`
		} `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(image), &svg); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, text := range svg.Texts {
		got = append(got, html.UnescapeString(regexp.MustCompile(`<.*?>`).ReplaceAllString(text.XML, "")))
	}
	want := []string{
		"Greet <everyone> #7",
		"bot commented on a.sh:1", "Wrong.", strings.Repeat("far ", 15), "too long",
		"us replied", "Fixed in bbb. See a.sh:1.",
		"us pushed bbb to feature", "-a", "+a && b",
		"us wrote the state comment", "ready", "Round 1 · bbb",
		"Ready to merge   us set the status to success",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("text (-want +got):\n%s", diff)
	}
	if _, err := Draw(transcript[:3]); err == nil {
		t.Error("a story with no reply and no push was drawn")
	}
}
