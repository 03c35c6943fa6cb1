// Package workflows holds the workflow files that users copy, so that `init`
// writes the very same ones. It imports nothing of ours.
package workflows

import _ "embed" // for the files

// Caller calls the reusable workflow.
//
//go:embed pr-autopilot.yml
var Caller string

// TwoJobs has that workflow's jobs written out, so that they can take steps and services.
//
//go:embed two-jobs.yml
var TwoJobs string
