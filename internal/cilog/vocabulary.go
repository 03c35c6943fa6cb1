package cilog

// entry lists the phrases that give a sign. In a phrase, "#" is any number but
// zero, and "^" and "$" are the ends of the line, indentation aside. A space
// matches there too.
type entry struct {
	sign    signs
	phrases []string
}

func vocabulary() []entry {
	return []entry{
		{opening, []string{"^##[group]Run ", "^Post job cleanup.", "^Cleaning up orphan processes", "^##[section]Starting: "}},
		{closing, []string{`" exited with 0.$`, "^Done. Your build exited with"}},
		{heading, []string{"^Complete job name: "}},
		{exit | closing, []string{
			`" exited with #.$`, `" failed and exited with #`, "^##[error]Process completed with exit code",
			"^No output has been received in the last", "^The job exceeded the maximum", "^The log length has exceeded",
			"^ERROR: Job failed", "^Exited with code", "^Finished: FAILURE", "^ERROR: script returned exit code",
		}},
		{exit, []string{"^##[error]", "' marked build as failure"}},

		// Compilers and type checkers.
		{verdict, []string{
			":#: error", ":#: fatal error", ":#:0: error", "): error ", "): Error: ", "): fatal error", " error TS#", " error CS#", " error[E#]",
			" error LNK#", ":[#,#] ", "COMPILATION ERROR", "compilation failure", "compilation failed", "compilation error",
			"^e: ", "could not compile", "failed to compile", "cannot find symbol", "undefined reference to", "Undefined symbols for",
			": undefined: ", "[build failed]", "SyntaxError", "syntax error", "parse error", "IndentationError", "CompileError",
			"^-- [E#]", "ImportError", "ModuleNotFoundError", "Cannot find module", "Module not found", "^ERROR in ", "^! LaTeX Error",
			"^! Undefined control", "^Type error: ", "type mismatch",
		}},
		// Test runners.
		{verdict, []string{
			"^--- FAIL", "^FAIL ", "^FAIL:", "^FAILED ", "^FAILED:", " FAILED$", " FAILED [", " FAILED (", " FAIL$", "[FAIL]", "[FAILED]", "[ FAILED ]",
			"[Fail]", "*** FAILED", "<<< FAILURE", "<<< ERROR", "[ ERROR ]", "^not ok ", "^# Failed test", "Dubious, test returned", "***Failed",
			"^#) ", "^● ", "^✕ ", "^✗ ", "^✖ ", "^✘ ", "^× ", "❌", "^Failure:", "^Failures:$", "^failures:$", "= FAILURES =", "= ERRORS =",
			"^FAILURES!", "Failure/Error", "^rspec ./", "^E ", "^ERROR: test", "___ test", "___ Test", "___ ERROR", "^failed tests:", "^failing tests:",
			"^Tests in error", "^# failing", "^Failed examples", " stdout ----$", "panicked at", "^panic: ", "WARNING: DATA RACE", "Sanitizer: ",
			"AssertionError", "AssertionFailed", "ComparisonFailure", "assertion failed", "failed asserting", "^Error Trace:", "^Error Message:",
			"^expected:", "^Expected ", "^received:", "^actual:", " but was", " but got", " failed on line", " test failed", " tests failed",
			"^Test Failed", "' failed (", ") failed: ", "^There was # ", "^There were # ", "Test Summary Report", "^Failed #/#", "# examples, # failure",
			"^Fatal Python error", "segmentation fault", "SIGSEGV", "^fail: ",
		}},
		// Linters and formatters.
		{verdict, []string{
			"^#:# error ", "^#:# ✖", ":#:#: E#", ":#:#: F#", ":#:#: W#", ":#:#: C: ", ":#:#: W: ", ":#:#: E: ", "^Offenses:", " offenses detected",
			"would reformat", "would be reformatted", "Code style issues", "^Diff in ", "^# | ERROR |", "^-- SC#", "-^ SC#", "...Failed$",
			"formatting violations", "files were modified by this hook",
		}},
		{finding, []string{":#: ", ":#:# ", ":#:0: ", "(#,#): ", ": line #: "}},

		{trouble, []string{
			" error:", "Error:", " ERROR ", "ERROR:", "[ERROR", "ERROR]", "ERROR!", "^error ", "[error]", " error in ", "^errors:", "Error [", "Error$",
			" Error #", "npm ERR!", "^npm error", " ERR_", "[ERR_",
			"Exception:", "Exception$", "exception in ", "uncaught ", "unhandled ", "^Caused by:", "traceback (most", "stack traceback:", "^** (",
			"fatal:", "FATAL", "fatal error", "^panic", " FAIL", "[FAIL", "*FAIL", "(FAIL", "^failed ", " failed:", " failed$", " failed.", " failed!",
			" failed with", " failed to ",
			" failed for ", " # failed", " # failure", " # error", "Failures: #", "Errors: #", "Failed: #", "^* What went wrong", ": *** ", "^E: ",
			"^could not ", "^cannot ", "^can't ", "^couldn't ", "^unable to ", "command not found", "no such file or directory", "permission denied",
			"aborted", "core dumped", "^Killed", "out of memory", "no space left", "timed out", "exit status #", "exit code #", "exited with code #",
			"non-zero ", "^Problem #", "error occur", "^Debugger entered", "^found errors", "^Reason: ", "^diff --git ", "^+++ b/", "^--- Expected", "^@@ -",
			"undefined method",
		}},
		{caution, []string{
			" error ", " errors ", " failed", " failure", " fails ", " failing", " exception", " cannot ", " could not ", " can't ", " unable to ", " not found",
			" invalid ", " missing ", " unexpected", " undefined ", " unknown ", " illegal ", " expected ", " denied", " refused", " timeout ", " mismatch",
			" does not ", " doesn't ", " is not ", " must ", " should be ", " violation", " conflict", " broken ", " crash", " unresolved ", " unused ",
			" incorrect", " wrong ", " please ", " issues", " problem", " not match", " unsupported ", " no such ", " assert",
		}},
		{warning, []string{
			" warning:", "^warning ", "[warning]", "[warn]", "WARN", "^npm warn", "Warning:", "): warning ", "^#:# warning ", ": note: ", "^w: ", "^W: ", "deprecated:",
			"DEPRECATION", "⚠",
		}},
		{detail, []string{
			"^at ", `^File "`, "^from /", "^# ./", "^# /", "^## ", "^#0 ", " ## 0x", " #0 0x", "^= ", "^--> ", "^| ", "^# | ", "^> # |", "^^", "^+", "^-", "^... # more",
			"^goroutine #", " +0x", ":#:in ", ": in function ", "^symbol:", "^location:", "^note:", "^help:", "^left:", "^right:", "^got:", "^want:", "^code:",
			"^stacktrace:", "^Stack Trace:", ".php:#$", ".go:#$", ".exs:#$", "^❯ ", "^#. ", "^In file included from",
		}},

		{passed, []string{
			"^ok ", "^✓", "^✔", "^√", "^PASS ", "^PASS:", "^--- PASS", "^--- SKIP", "^=== RUN", "^=== PAUSE", "^=== CONT", " PASSED$", " PASSED [", " SKIPPED",
			"... ok$", ".. ok ", "... ignored", "[ OK ]", "[ RUN ]", "[ PASSED ]", "^Passed ", "' passed (", "' started", " Passed #", " Passed 0", "Failures: 0, Errors: 0",
			" 0 failures, 0 errors", "^test result: ok", "[no test files]", " XFAIL", "^[command]", "^##[debug]", "^(pass) ", "[OK]", " # s = .$",
		}},
		{routine, []string{
			"^downloading", "^downloaded ", "] Downloading", "] Downloaded", "^Download ", "^fetching ", "^installing ", "^Installed ", "^Using ", "^Collecting ",
			"^Requirement already", "^Compiling ", "^Compiled ", "^checking ", "^Get:#", "^Hit:#", "^Ign:#", "^Hit ", "^Ign ", "^Unpacking ", "^Setting up ",
			"^Selecting previously", "^Preparing to unpack", "^Processing triggers", "^go: downloading", "^go: finding", "^go: extracting", "^remote: Co",
			"^* [new ", "^copying ", "^creating ", "^inflating: ", "^extracting", "^Building C", "] Building ", "] Built target", "^CC ", "^CXX ", "^gcc -", "^g++ -",
			"^clang -", "^cc -", "^libtool: ", "Entering directory", "Leaving directory", " UP-TO-DATE$", " FROM-CACHE$", " NO-SOURCE$", ": Pull complete",
			": Pulling fs layer", ": Waiting$", ": Download complete", ": Verifying Checksum", "^├", "^│ ├", "^│ │", "^│ └", "^└─", "^+-- ", "^[INFO]$", "[DEBUG]",
			"^[INFO] ---", "^[INFO] Running ", ".. SUCCESS [", "^▸ ", "^export ", "^shell: /", "^-- Looking for", "^-- Performing Test",
			" passed$", " passed (", " skipped$", " skipped -- ", " OK$", "^++", "^env:$", "^with:$",
		}},
		{progress, []string{
			" objects: #%", " objects: 0%", " deltas: #%", " deltas: 0%", " files: #% (", "#%|", "0%|", "=> ]", "#%[=", "━━━ #", "━━━ 0", "███",
			"^Progress (#)", "^Progress: resolved", "(Reading database ...", "--:--:--",
			"^Received # of #", "K .......... ", "## #.#%", "## #.0%",
		}},
	}
}
