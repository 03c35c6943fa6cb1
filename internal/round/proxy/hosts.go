package proxy

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// registries are the public package registries that every command may reach.
var registries = Hosts{
	"registry.npmjs.org", "registry.yarnpkg.com", "repo.yarnpkg.com",
	"proxy.golang.org", "sum.golang.org",
	"crates.io", "index.crates.io", "static.crates.io", "static.rust-lang.org",
	"pypi.org", "files.pythonhosted.org",
	"repo.maven.apache.org", "repo1.maven.org", "plugins.gradle.org", "plugins-artifacts.gradle.org", "services.gradle.org",
	"rubygems.org", "index.rubygems.org", "api.nuget.org", "repo.packagist.org",
}

// Hosts is a list of host, host:port or *.domain. An entry with no port covers every port.
type Hosts []string

func (h Hosts) names(host, port string) bool {
	return slices.ContainsFunc(h, func(entry string) bool {
		name, only := splitEntry(entry)
		if only != "" && only != port {
			return false
		}
		domain, wildcard := strings.CutPrefix(name, "*.")
		return host == name || wildcard && strings.HasSuffix(host, "."+domain)
	})
}

// LoopbackPorts lists the entries that are services on this machine.
// Programs do not use a proxy for those, so they have to be forwarded.
func (h Hosts) LoopbackPorts() []int {
	var ports []int
	for _, entry := range h {
		name, only := splitEntry(entry)
		if port, err := strconv.Atoi(only); err == nil && (name == "localhost" || name == "127.0.0.1") {
			ports = append(ports, port)
		}
	}
	return ports
}

func splitEntry(entry string) (name, port string) {
	name, port, err := net.SplitHostPort(entry)
	if err != nil {
		name = entry
	}
	return strings.ToLower(name), port
}

// reserved are the ranges that are not on the internet, though netip calls them global.
var reserved = []string{
	"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4",
	"168.63.129.16/32",                                // Azure's host agent, which hosted runners can reach
	"::/96", "64:ff9b::/32", "2001::/32", "2002::/16", // these embed an IPv4 address
	"fec0::/10",
}

func isPublic(addr netip.Addr) bool {
	addr = addr.Unmap().WithZone("")
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !slices.ContainsFunc(reserved, func(prefix string) bool {
		return netip.MustParsePrefix(prefix).Contains(addr)
	})
}
