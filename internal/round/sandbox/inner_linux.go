package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"
)

// The descriptors that Inner inherits.
const (
	controlFD = 3
	stderrFD  = 4
)

// The exit statuses that a shell would give.
const (
	statusNotFound = 127
	statusSignal   = 128
)

// Inner is our own program as it runs inside the sandbox. Its arguments are those
// after InnerCommand, and it returns the status to exit with.
func Inner(args []string) int {
	env, err := offerListeners(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", InnerCommand, err)
		return 1
	}
	syscall.CloseOnExec(controlFD)
	syscall.CloseOnExec(stderrFD)
	control, stderr := os.NewFile(controlFD, "control"), os.NewFile(stderrFD, "stderr")

	cmd := exec.Command(args[1], args[2:]...)
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		fmt.Fprintln(stderr, err)
		return statusNotFound
	}
	// A signal to bubblewrap would kill the command before it could report what it spent.
	go func() {
		_, _ = control.Read(make([]byte, 1))
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGINT)
	}()
	_ = cmd.Wait()
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return statusSignal + int(status.Signal())
	}
	return cmd.ProcessState.ExitCode()
}

// offerListeners opens the services' ports and hands them to the process outside.
func offerListeners(args []string) (env []string, err error) {
	var services []Service
	if len(args) < 2 || json.Unmarshal([]byte(args[0]), &services) != nil {
		return nil, errors.New("this command is for pr-autopilot's own use")
	}
	listeners, env, err := listen(services)
	if err != nil {
		return nil, err
	}
	defer closeAll(listeners)

	var fds []int
	for _, l := range listeners {
		file, err := l.(*net.TCPListener).File()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		fds = append(fds, int(file.Fd()))
	}
	return env, syscall.Sendmsg(controlFD, []byte{0}, syscall.UnixRights(fds...), nil, 0)
}
