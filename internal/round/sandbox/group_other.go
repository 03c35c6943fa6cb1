//go:build !unix

package sandbox

import "os/exec"

// runInGroup runs an unconfined command. This system has no process group to end after it.
func runInGroup(cmd *exec.Cmd) error {
	return cmd.Run()
}
