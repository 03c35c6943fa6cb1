package scenario

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/org/pr-autopilot/internal/sim/model"
)

const outcomes = "fixed|declined|already_fixed|ask|unfixed"

// Sonnet's price for output, in tokens to the dollar.
const tokensPerDollar = 1_000_000 / 10.0

func modelVerbs() []verb {
	turn := func(usage string, of func(line) model.Turn) verb {
		return verb{usage: usage, do: surely(func(s *story, l line) { s.turns = append(s.turns, of(l)) })}
	}
	return []verb{
		{usage: "model writes PATH FIXTURE [--may-fail]", do: (*story).modelWrites},
		turn("model edits PATH OLD NEW [--may-fail]", func(l line) model.Turn {
			return model.Edit{Path: l.arg(0), Old: l.arg(1), New: l.arg(2), MayFail: l.has("--may-fail")}
		}),
		{usage: "model runs SCRIPT", do: surely((*story).modelRuns)},
		{usage: "model reviews [N] [--finds PLACE=MESSAGE] [--severity high|medium|low] [--asks TEXT] [--again]", do: (*story).modelReviews},
		{
			usage: "model answers TEXT... [--at PLACE] [--no-evidence] [--commit REV] [--test SCRIPT] [--summary TEXT] " +
				"[--description TEXT] [--again]",
			do: (*story).modelAnswers,
		},
		turn("model garbles TEXT", func(l line) model.Turn { return model.Garbage{Raw: l.arg(0)} }),
		turn("model says TEXT", func(l line) model.Turn { return model.Say{Text: l.arg(0)} }),
		turn("model hangs", func(line) model.Turn { return model.Hang{} }),
		turn("model disconnects", func(line) model.Turn { return model.Cut{} }),
		turn("model fails 400|401|429|500|529|no-credit [TEXT] [--retry-after DURATION] [--once]", modelError),
		{usage: "model costs DOLLARS", do: (*story).modelCosts},
		{usage: "meanwhile COMMAND...", do: (*story).meanwhile},
	}
}

func (s *story) modelWrites(l line) error {
	content, err := s.fixture(l.arg(1))
	s.turns = append(s.turns, model.Write{Path: l.arg(0), Content: content, MayFail: l.has("--may-fail")})
	return err
}

// modelAnswers adds a verdict to the answer of the line before, or starts an answer.
func (s *story) modelAnswers(l line) error {
	verdict, err := s.verdict(l)
	if err != nil {
		return err
	}
	answer := s.answerSoFar(l)
	answer.Description = cmp.Or(l.flag("--description"), answer.Description)
	answer.Summary, answer.Verdicts = cmp.Or(l.flag("--summary"), answer.Summary), append(answer.Verdicts, verdict)
	s.turns = append(s.turns, answer)
	return nil
}

// answerSoFar takes back the answer of the line before, to add to it.
func (s *story) answerSoFar(l line) (answer model.Answer) {
	if last := len(s.turns) - 1; s.previous == "model answers" && !l.has("--again") && last >= 0 {
		answer, _ = s.turns[last].(model.Answer)
		s.turns = s.turns[:last]
	}
	return answer
}

func (s *story) modelReviews(l line) error {
	answer := s.answerSoFar(l)
	answer.Score, answer.Question = l.count(), l.flag("--asks")
	for _, found := range l.all("--finds") {
		at, message, _ := strings.Cut(found, "=")
		path, number, err := place(at)
		if err != nil {
			return err
		}
		answer.Problems = append(answer.Problems, model.Problem{Place: model.Place{Path: path, Line: number}, Severity: l.flag("--severity"), Text: message})
	}
	s.turns = append(s.turns, answer)
	return nil
}

// modelRuns fills in {pid} only when its turn comes, as the product has no process before.
func (s *story) modelRuns(l line) {
	run := &model.Bash{Command: l.arg(0)}
	s.turns = append(s.turns, model.Call(func() {
		s.Lock()
		defer s.Unlock()
		if s.Running != nil {
			run.Command = strings.ReplaceAll(run.Command, "{pid}", strconv.Itoa(s.Running.Pid))
		}
	}), run)
}

func (s *story) verdict(l line) (v model.Verdict, err error) {
	args := l.args()
	if len(args) == 3 {
		v.About, args = args[0], args[1:]
	}
	if len(args) != 2 || !slices.Contains(strings.Split(outcomes, "|"), args[0]) {
		return v, fmt.Errorf("usage: model answers [ABOUT] %s 'explanation'", outcomes)
	}
	v.Outcome, v.Explanation, v.Test = args[0], args[1], l.flag("--test")
	if l.has("--no-evidence") {
		v.Evidence = []model.Place{}
	}
	for _, at := range l.all("--at") {
		path, number, err := place(at)
		if err != nil {
			return v, err
		}
		v.Evidence = append(v.Evidence, model.Place{Path: path, Line: number})
	}
	// A model can cite a commit that does not exist, so an id passes as it is.
	if v.Commit = l.flag("--commit"); strings.Trim(v.Commit, "0123456789abcdef") != "" {
		v.Commit, err = s.revision(v.Commit)
	}
	return v, err
}

func modelError(l line) model.Turn {
	status, _ := strconv.Atoi(l.arg(0))
	refusal := model.Error{Status: status, Message: http.StatusText(status)}
	switch l.arg(0) {
	case "no-credit":
		refusal = model.NoCredit()
	case "429":
		refusal = model.RateLimited(0)
	case "529":
		refusal = model.Overloaded()
	}
	refusal.RetryAfter, _ = parseDuration(l.flag("--retry-after"))
	refusal.Message, refusal.Transient = cmp.Or(l.arg(1), refusal.Message), l.has("--once")
	return refusal
}

func (s *story) modelCosts(l line) error {
	dollars, err := strconv.ParseFloat(l.arg(0), 64)
	if err != nil {
		return fmt.Errorf("%q is no amount of dollars; write it as 1.50", l.arg(0))
	}
	s.Model.SetUsage(model.Usage{OutputTokens: int(dollars*tokensPerDollar + 0.5)})
	return nil
}

func (s *story) meanwhile(l line) error {
	if _, _, err := parse(l.args()); err != nil {
		return err
	}
	s.turns = append(s.turns, model.Call(func() {
		s.Lock()
		defer s.Unlock()
		if s.audit != nil && s.Running != nil && s.Running != s.signalled {
			defer s.audit.Alone()()
		}
		if err := s.playAside(l.args()); err != nil {
			s.Report(err)
		}
	}))
	return nil
}

// brief hands the model its turns. A `meanwhile` after the last turn happens before it, while the model is still at work.
func (s *story) brief() {
	last := len(s.turns) - 1
	for ; last > 0; last-- {
		if _, isCall := s.turns[last].(model.Call); !isCall {
			break
		}
	}
	if last >= 0 {
		s.Model.Script(slices.Concat(s.turns[:last], s.turns[last+1:], s.turns[last:last+1])...)
	}
	s.turns = nil
}
