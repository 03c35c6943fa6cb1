package sandbox

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

// runConfined starts bubblewrap, which starts Inner, which starts the command.
// The two sides share a socket. Inner sends the listeners that it opened in the
// sandbox's network over it, and takes its closing as the order to interrupt.
func (b *Box) runConfined(ctx context.Context, c Command) (int, error) {
	ports, err := json.Marshal(c.Services)
	if err != nil {
		return 0, err
	}
	control, theirs, err := socketPair()
	if err != nil {
		return 0, fmt.Errorf("start the sandbox: %w", err)
	}
	defer control.Close()

	args := slices.Concat(b.arguments(c), []string{innerPath, InnerCommand, string(ports)}, c.Args)
	cmd := exec.CommandContext(ctx, b.bubblewrap, args...)
	cmd.Dir = "/"
	cmd.Env = slices.Concat(b.env, c.Env) // not --setenv: anyone can read arguments
	cmd.Stdin, cmd.Stdout = c.Stdin, c.Stdout
	// What bubblewrap says before Inner runs is about the sandbox, not the command.
	var complaint strings.Builder
	cmd.Stderr = &complaint
	stderr, drained, err := commandStderr(cmd, c)
	if err != nil {
		_ = theirs.Close()
		return 0, fmt.Errorf("start the sandbox: %w", err)
	}
	cmd.ExtraFiles = []*os.File{theirs, stderr}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // Ctrl+C must come through us, or the command is killed unasked
	cmd.Cancel = control.CloseWrite
	cmd.WaitDelay = grace

	err = cmd.Start()
	_, _ = theirs.Close(), stderr.Close()
	defer drained()
	if err != nil {
		return 0, fmt.Errorf("start the sandbox: %w", err)
	}
	listeners, err := receiveListeners(control, len(c.Services))
	if err != nil {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		return 0, fmt.Errorf("the sandbox did not start: %s (%w)", strings.TrimSpace(complaint.String()), err)
	}
	defer serve(ctx, c.Services, listeners)()
	return exitStatus(cmd, cmd.Wait())
}

// commandStderr is the pipe for the command's own standard error. If that is
// also its standard output, both use the one pipe, so that their order is kept.
func commandStderr(cmd *exec.Cmd, c Command) (pipe *os.File, drained func(), err error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	sink := c.Stderr
	switch sink {
	case nil:
		sink = io.Discard
	case c.Stdout:
		cmd.Stdout = w
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = io.Copy(sink, r)
		_ = r.Close()
	}()
	return w, func() { <-done }, nil
}

func socketPair() (ours *net.UnixConn, theirs *os.File, err error) {
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	file, theirs := os.NewFile(uintptr(fds[0]), "control"), os.NewFile(uintptr(fds[1]), "control")
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		_ = theirs.Close()
		return nil, nil, err
	}
	return conn.(*net.UnixConn), theirs, nil
}

func receiveListeners(control *net.UnixConn, count int) ([]net.Listener, error) {
	const descriptorSize = 4
	rights := make([]byte, syscall.CmsgSpace(count*descriptorSize))
	_, n, _, _, err := control.ReadMsgUnix(make([]byte, 1), rights)
	if err != nil {
		return nil, err
	}
	messages, err := syscall.ParseSocketControlMessage(rights[:n])
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	fds, err := syscall.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, err
	}
	var listeners []net.Listener
	for _, fd := range fds {
		file := os.NewFile(uintptr(fd), "listener")
		l, err := net.FileListener(file)
		_ = file.Close()
		if err != nil {
			closeAll(listeners)
			return nil, err
		}
		listeners = append(listeners, l)
	}
	return listeners, nil
}
