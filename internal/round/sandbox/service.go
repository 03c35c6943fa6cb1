package sandbox

import (
	"context"
	"fmt"
	"net"
	"strings"
	"sync"
)

// Service is a loopback port that a command can reach, served by our own process.
type Service struct {
	Port int // zero for any
	// Env tells the command where the service is. {port} is filled in.
	Env []string
	// Serve must return once its listener is closed. Its context ends with the command.
	Serve func(context.Context, net.Listener) `json:"-"`
}

// listen opens the services' ports in the caller's network namespace.
func listen(services []Service) (listeners []net.Listener, env []string, err error) {
	for _, s := range services {
		l, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: s.Port})
		if err != nil {
			closeAll(listeners)
			return nil, nil, fmt.Errorf("open a port for the sandbox: %w", err)
		}
		listeners = append(listeners, l)
		_, port, _ := net.SplitHostPort(l.Addr().String())
		for _, entry := range s.Env {
			env = append(env, strings.ReplaceAll(entry, "{port}", port))
		}
	}
	return listeners, env, nil
}

// serve runs each service on its listener until stop is called.
func serve(ctx context.Context, services []Service, listeners []net.Listener) (stop func()) {
	// An interrupted command keeps its services while it winds down.
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	for i, l := range listeners {
		running.Go(func() { services[i].Serve(ctx, l) })
	}
	return func() {
		cancel()
		closeAll(listeners)
		running.Wait()
	}
}

func closeAll(listeners []net.Listener) {
	for _, l := range listeners {
		_ = l.Close()
	}
}
