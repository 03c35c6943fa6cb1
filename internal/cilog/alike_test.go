package cilog

import "testing"

func TestAlike(t *testing.T) {
	const (
		sum  = "--- FAIL: TestSum (0.01s)\n    sum_test.go:9: got 3, want 4\n"
		mean = "--- FAIL: TestMean (0.00s)\n    mean_test.go:5: got 1, want 2\n"
	)
	tests := []struct {
		name, a, b string
		want       bool
	}{
		{"times and gaps", "[... line 7]\n" + sum, "[... line 90]\n--- FAIL: TestSum (1.20s)\n    sum_test.go:9: got 3, want 4\n", true},
		{"order", sum + mean, mean + sum, true},
		{"tests that passed", "ok  \tshop/a\t0.1s\n" + sum, sum + "ok  \tshop/b\t0.2s\n", true},
		{"the job's name", "Complete job name: test (linux)\n" + sum, "Complete job name: test (macos)\n" + sum, true},
		{
			"folders", "KeyError: 'tea'\n  File \"/home/runner/work/shop/cart.py\", line 3\n",
			"KeyError: 'tea'\n  File \"D:\\a\\shop\\cart.py\", line 3\n", true,
		},
		{"separators", "src/cart.ts(3,7): error TS2322: no\n", "src\\cart.ts(3,7): error TS2322: no\n", true},
		{"versions", "TypeError: no tea\nNode.js v20.1.0\n", "TypeError: no tea\nNode.js v22.11.0\n", true},

		{"another test", sum, mean, false},
		{"one more test", sum, sum + mean, false},
		{"another value", sum, "--- FAIL: TestSum (0.01s)\n    sum_test.go:9: got 5, want 4\n", false},
		{"another duration in an assertion", "AssertionError: expected 5s\n", "AssertionError: expected 9s\n", false},
		{"another version in an assertion", sum + "    got 1.2.3\n", sum + "    got 1.2.4\n", false},
		{"another file of the same name", "a/main.go:1:2: tea is unused\n", "b/main.go:1:2: tea is unused\n", false},
		{"another file in a list", "error: not formatted\na.js\n", "error: not formatted\nb.js\n", false},
		{"another warning", "a.c:1:2: warning: tea\n" + chatter("a", 9) + "error: strict\n", "b.c:1:2: warning: tea\n" + chatter("a", 9) + "error: strict\n", false},
		{"nothing but an exit code", "", "", false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := Alike(tt.a+failedStep, tt.b+failedStep); got != tt.want {
				t.Errorf("Alike = %v, want %v", got, tt.want)
			}
		})
	}
}
