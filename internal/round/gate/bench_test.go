package gate_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/org/pr-autopilot/internal/config"
	"github.com/org/pr-autopilot/internal/round/gate"
)

// shapes are patches that invite comparing each part with each other. A part between « and » is repeated, with a count for each §.
var shapes = []struct{ name, hunks string }{
	{"one long test", "=== a_test.py\n def test_a():\n«+    assert f(§) == 1\n»"},
	{"many skips in a test", "=== a_test.py\n def test_a():\n«+    pytest.skip()\n»"},
	{"checks outside tests", "=== a_test.py\n« def test_§(): pass\n»«+assert f(§)\n»"},
	{"many handlers", "=== a_test.py\n def test_a():\n«     assert f(§)\n     except: pass\n»+    g()\n"},
	{"wrapped tests", "=== a.test.js\n«-it('a b§', () => {\n+on('a c§', () => {\n   f()\n })\n»"},
	{"a long name", "=== a.test.js\n«-it('a§', () => {\n-  f()\n-  g()\n-})\n»+it('«word »', f)\n"},
	{"deep indentation", "=== a.test.js\n+« »it('a', «`` »\n«+)\n»"},
	{"open quotes", "=== a_test.go\n-assert(«\\' 1 »)\n+assert(a)\n"},
	{"many targets", "=== Makefile\n-\tgo test« ./a§»\n+\tgo test -v« ./a§»\n"},
	{"many commands", "=== Makefile\n«-\tgo test ./a§\n»+\tgo test« ./b§»\n"},
	{"many filters", "=== Makefile\n-\tpytest\n+\t«pytest -k a »\n"},
	{"moved tests", "=== Makefile\n-\tgo test« ./a§»\n+\tgo test ./b\n«=== c§/a_test.go -> d§/a_test.go\n»"},
	{"many switches", "=== test.sh\n«+set +e; exit 0\n f\n»"},
	{"a long argument", "=== Makefile\n-\tpytest\n+\tpytest -v «a.tests/»b\n"},
	{"a long path", "=== " + strings.Repeat("a/", 2000) + "b.py\n«+f() # noqa\n»"},
	{"many dependencies", "=== pyproject.toml\n+dependencies = [«\"a§>=1\", »]\n"},
}

func expand(shape string, size int) string {
	var b strings.Builder
	for part := range strings.SplitSeq(shape, "»") {
		fixed, repeated, _ := strings.Cut(part, "«")
		b.WriteString(fixed)
		for i, end := 0, b.Len()+size/strings.Count(shape, "«"); repeated != "" && b.Len() < end; i++ {
			b.WriteString(strings.ReplaceAll(repeated, "§", strconv.Itoa(i)))
		}
	}
	return edits(b.String())
}

// BenchmarkCheck shows about the same MB/s for each size of a shape, as long as the gate is linear.
func BenchmarkCheck(b *testing.B) {
	policy := gate.Policy{Gate: config.Default().Gate}
	for _, shape := range shapes {
		for _, kb := range []int{100, 400, 800} {
			b.Run(fmt.Sprintf("%s/%dKB", shape.name, kb), func(b *testing.B) {
				diff := expand(shape.hunks, kb<<10)
				b.SetBytes(int64(len(diff)))
				for b.Loop() {
					policy.Check(parse(b, diff))
				}
			})
		}
	}
}
