package cilog

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

const failedStep = "##[error]Process completed with exit code 1.\n"

func digest(t testing.TB, log string, budget int) Digest {
	t.Helper()
	d, err := Read(strings.NewReader(log), budget)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// chatter is output that says nothing, and never twice the same.
func chatter(topic string, lines int) string {
	var b strings.Builder
	for i := range lines {
		name := strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(i))
		fmt.Fprintf(&b, "the %s worker has looked at the part that is called %s\n", topic, name)
	}
	return b.String()
}

func TestCleaning(t *testing.T) {
	tests := []struct{ name, log, want string }{
		{"an empty log", "", ""},
		{"timestamps and a byte order mark", "\ufeff2026-01-02T03:04:05.1234567Z one\n[2026-01-02T03:04:05.123Z]   two", "one\n  two\n"},
		{"the columns of gh", "build\tRun tests\t2026-01-02T03:04:05.1Z ^[[31mone^[[0m\n", "one\n"},
		{"colours and links", "\x1b[1;31mone\x1b(B\x1b[m \x1b]8;;https://example.com\x1b\\two\x1b]8;;\x07\n", "one two\n"},
		{"line endings", "one\r\n\r\ntwo\r\r\nthree\rfour", "one\ntwo\nthree\nfour\n"},
		{"a meter that overwrites itself", "sent 1 of 3\rsent 2 of 3\rsent 3 of 3\n", "sent 3 of 3\n"},
		{"an error that a meter overwrites", "error: part 2 is bad\rsent 3 of 3\n", "error: part 2 is bad\nsent 3 of 3\n"},
		{"a meter on lines of its own", "Receiving objects:  10% (1/10)\n 45%|████ | 9/20\none\n", "one\n"},
		{"invalid UTF-8", "caf\xe9\x00\n", "caf\ufffd\n"},
		{"folds", "##[group]one\n##[endgroup]\ntravis_fold:start:x\r\x1b[0Ktwo\n", "one\ntwo\n"},
		{"repeats", "the same\nthe same\nthe same\nanother\n", "the same\nanother\n"},
		{"a line of any length", strings.Repeat("é", 1<<20) + "\none\n", strings.Repeat("é", (maxLine-6)/2) + " [...]\none\n"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if diff := cmp.Diff(tt.want, digest(t, tt.log, Budget).Excerpt); diff != "" {
				t.Errorf("excerpt (-want +got):\n%s", diff)
			}
		})
	}
}

func TestKeepsAReportFarFromTheEnd(t *testing.T) {
	reports := map[string]string{
		"go test":  "--- FAIL: TestSum (0.00s)\n    sum_test.go:9: got 3, want 4\n",
		"go build": "# example.com/shop\n./cart.go:14:2: undefined: total\n",
		"jest":     "  ● cart › adds\n    Expected: 4\n    Received: 3\n      at Object.<anonymous> (cart.test.js:5:20)\n",
		"tsc":      "src/cart.ts(3,7): error TS2322: Type 'string' is not assignable to type 'number'.\n",
		"eslint":   "/app/src/cart.js\n  3:7  error  'total' is never used  no-unused-vars\n",
		"pytest":   "______ test_sum ______\n    def test_sum():\n>       assert total() == 4\nE       assert 3 == 4\n",
		"python":   "Traceback (most recent call last):\n  File \"cart.py\", line 3, in total\n    return prices[name]\nKeyError: 'tea'\n",
		"rustc":    "error[E0308]: mismatched types\n --> src/lib.rs:2:5\n  |\n2 |     \"4\"\n  |     ^^^ expected `u8`\n",
		"junit":    "CartTest > adds() FAILED\n    java.lang.IllegalStateException: empty\n        at shop.Cart.total(Cart.java:12)\n",
		"rspec":    "  1) Cart adds\n     Failure/Error: expect(total).to eq(4)\n     # ./spec/cart_spec.rb:4:in `block'\n",
		"dotnet":   "  Failed Shop.CartTests.Adds [3 ms]\n  Error Message:\n   Assert.Equal() Failure\n",
		"phpunit":  "1) CartTest::testAdds\nFailed asserting that 3 is identical to 4.\n/app/tests/CartTest.php:9\n",
		"gcc":      "cart.c:4:9: error: expected ';' before 'return'\n    4 |     int n\n      |          ^\n",
		"buildkit": "#7 1.25 not ok 3 adds\n#7 1.26 got three\n",
	}
	for name, report := range reports {
		t.Run(name, func(t *testing.T) {
			got := digest(t, chatter("first", 500)+report+chatter("second", 500)+failedStep, 2048).Excerpt
			if !strings.Contains(got, report) || !strings.HasSuffix(got, failedStep) {
				t.Errorf("the excerpt lacks the report or the end:\n%s", got)
			}
		})
	}
}

func TestPrefersTheStepThatFailed(t *testing.T) {
	noise := strings.ReplaceAll(chatter("other", 100), "the other", "error: the other")
	logs := map[string]string{
		"Actions": "##[group]Run setup\n" + noise + "##[group]Run check\nthree is too few\n" + failedStep + "Post job cleanup.\n" + noise,
		"Travis": "travis_time:start:1\r$ setup\n" + noise + "travis_time:start:2\r$ check\nthree is too few\n" +
			"The command \"check\" exited with 1.\n" + noise,
	}
	for name, log := range logs {
		t.Run(name, func(t *testing.T) {
			if got := digest(t, log, 120).Excerpt; !strings.Contains(got, "check\nthree is too few\n") || strings.Contains(got, "worker") {
				t.Errorf("excerpt:\n%s", got)
			}
		})
	}
}

func TestALongLogKeepsItsReportAndItsLineNumbers(t *testing.T) {
	log := chatter("first", maxLines) + "panic: no tea\n" + chatter("second", 3*maxLines) + failedStep
	got := digest(t, log, Budget).Excerpt
	if !strings.Contains(got, "panic: no tea\n") || !strings.HasSuffix(got, failedStep) {
		t.Fatalf("the excerpt lacks the report or the end:\n%s", got)
	}
	full, shown, marks := strings.Split(log, "\n"), strings.Split(got, "\n"), 0
	for i, text := range shown {
		var number int
		if _, err := fmt.Sscanf(text, "[... line %d]", &number); err == nil {
			if marks++; full[number-1] != shown[i+1] {
				t.Errorf("line %d is %q, not %q", number, full[number-1], shown[i+1])
			}
		}
	}
	if marks < 2 {
		t.Errorf("%d gaps are marked, want one before the report and one after:\n%s", marks, got)
	}
}

func TestReadFails(t *testing.T) {
	if _, err := Read(iotest.ErrReader(io.ErrUnexpectedEOF), Budget); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("error = %v, want the reader's", err)
	}
}

func TestTheVocabularyFitsTheMatcher(t *testing.T) {
	if states := len(phrases().signs); states > math.MaxUint16 {
		t.Errorf("%d states do not fit in 16 bits", states)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("##[group]Run x\r\n\x1b[31merror: é\xff\r50%\rdone\n"+failedStep, 40)
	f.Add("a\tb\t2026-01-02T03:04:05.1Z ##[group]\n#7 1.2 \n^[[\x1b]", 1)
	f.Add(chatter("first", 9)+"--- FAIL: x\n"+chatter("second", 9), 300)
	f.Fuzz(func(t *testing.T, log string, budget int) {
		got := digest(t, log, budget)
		if len(got.Excerpt) > max(0, budget) || !utf8.ValidString(got.Excerpt) || strings.ContainsAny(got.Excerpt, "\x1b\r\x00") {
			t.Errorf("with a budget of %d, the excerpt is %q", budget, got.Excerpt)
		}
		if slow, _ := Read(iotest.OneByteReader(strings.NewReader(log)), budget); slow != got {
			t.Errorf("read by the byte it is %+v, and at once %+v", slow, got)
		}
		if Alike(log, got.Excerpt) != Alike(got.Excerpt, log) {
			t.Error("Alike depends on the order of its arguments")
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const stamp = "2026-01-02T03:04:05.1234567Z "
	part := strings.ReplaceAll(chatter("first", 10_000)+"\x1b[31m--- FAIL: TestSum\x1b[0m\n", "\n", "\n"+stamp)
	for _, megabytes := range []int{20, 200} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			parts := make([]io.Reader, megabytes*1e6/len(part))
			b.SetBytes(int64(len(parts) * len(part)))
			for b.Loop() {
				for i := range parts {
					parts[i] = strings.NewReader(part)
				}
				if _, err := Read(io.MultiReader(parts...), Budget); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
