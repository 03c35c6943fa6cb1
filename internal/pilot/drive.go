package pilot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/pr-autopilot/internal/github"
	"github.com/org/pr-autopilot/internal/policy"
	"github.com/org/pr-autopilot/internal/pull"
	"github.com/org/pr-autopilot/internal/report"
	"github.com/org/pr-autopilot/internal/text/lazy"
)

const (
	// maxPasses is far more than the rounds that the cap allows would take. The next run goes on.
	maxPasses = 60
	// maxFaults is how many failed writes a visit gets over, by reading again.
	maxFaults = 2
	// leaveTime is within the 7.5 s that the runner gives a cancelled step.
	leaveTime = 5 * time.Second
)

// errNoSecrets ends a run that would need the model on an event that gets no key.
var errNoSecrets = errors.New("this event gets no secrets")

// drive decides, acts and reads again, until nothing is due.
func (v *visit) drive(ctx context.Context) error {
	var fatal error // of a round: it is recorded and shown before the job fails
	patience, faults := v.Wait, 0
	for range maxPasses {
		plan, err := v.pass(ctx)
		if unable, ok := errors.AsType[*unableError](err); ok {
			fatal, err = unable, nil
		}
		switch {
		case ctx.Err() != nil:
			return v.leave(ctx)
		case err != nil:
			if faults++; faults > maxFaults || !v.waitOut(ctx, err, &patience) {
				return errors.Join(fatal, v.giveUp(ctx, err))
			}
			v.Log.Info(fmt.Sprintf("%v; reading again", err))
		case v.DryRun:
			return nil
		case plan.Write == policy.WriteStatus:
			return fatal // no state keeps its steps as taken, so another pass could take them again
		case len(plan.Steps) == 0:
			if woke, err := v.sleepThrough(ctx, &patience); !woke || err != nil {
				return errors.Join(fatal, err)
			}
			continue
		case hasRound(plan):
			if patience = v.Wait; len(v.state.Answers) > 0 {
				continue // they are due at once, and the round has just read the threads
			}
		}
		if err := v.read(ctx); err != nil {
			return errors.Join(fatal, err)
		}
	}
	v.Log.Warn(fmt.Sprintf("#%d still has work due; the next run goes on with it", v.snap.Number))
	return fatal
}

// pass makes one decision and carries it out.
func (v *visit) pass(ctx context.Context) (policy.Plan, error) {
	plan, err := v.decide(ctx)
	if err != nil {
		return plan, err
	}
	plan = plan.After(v.untaken, v.snap)
	v.report.Plan = plan
	if v.DryRun {
		for _, step := range plan.Steps {
			v.report.Did = append(v.report.Did, report.Describe(step))
			v.Log.Info(fmt.Sprintf("#%d dry run: would %s", v.snap.Number, report.Describe(step)))
		}
		return plan, nil
	}
	if hasRound(plan) && v.unprivileged && v.Round.Model.APIKey+v.Round.Model.OAuthToken == "" {
		return plan, errNoSecrets
	}
	v.untaken = policy.Plan{}
	if stored, err := v.write(ctx, plan); err != nil && stored {
		// The state says that some steps are done, and this run may get no other pass.
		owed := plan
		owed.Steps = nil
		return plan, errors.Join(err, v.apply(ctx, owed.After(plan, v.snap)))
	} else if err != nil {
		v.untaken = plan
		return plan, err
	}
	// Whoever started this run has been heard. It must not undo what happens later in it.
	v.run.Dispatcher, v.run.Retried = pull.Actor{}, false
	v.snap.Run = v.run
	return plan, v.apply(ctx, plan)
}

func hasRound(plan policy.Plan) bool {
	return slices.ContainsFunc(plan.Steps, func(s policy.Step) bool { _, is := s.(policy.RunRound); return is })
}

// leave saves what is known when a signal ends the run, so that the next need not wait out our lease.
func (v *visit) leave(ctx context.Context) error {
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTime)
	defer cancel()
	if v.comment.ID != "" && !v.DryRun {
		v.state.Fingerprint = ""
		_ = v.save(last, policy.Standing(v.state)) // failing that, the lease runs out
	}
	return context.Cause(ctx)
}

var locked = lazy.Compile(`(?i)\blocked\b`)

// giveUp says in the status why nothing can be done, where it will not pass by itself.
func (v *visit) giveUp(ctx context.Context, err error) error {
	if !github.Is(err, github.Refused) || v.unprivileged {
		return err
	}
	fault := pull.Blocker{Code: pull.CannotRun, Who: pull.Person, Reason: err.Error(), Until: policy.NextTry(v.snap, v.GitHub.Now())}
	v.report.Plan.Phase, v.report.Plan.Blockers = pull.NeedsHuman, []pull.Blocker{fault}
	shown := v.show(ctx, report.Retrying(fault))
	if shown == nil && locked.In(err.Error()) {
		v.Log.Warn(fmt.Sprintf("#%d is locked, so nothing can be recorded there; unlock the conversation", v.snap.Number))
		return nil
	}
	if v.run.ID == 0 || !strings.Contains(err.Error(), "not accessible") {
		return err
	}
	return fmt.Errorf("%w; give the job these `permissions`: contents, pull-requests, issues, statuses and actions write, and checks read", err)
}
