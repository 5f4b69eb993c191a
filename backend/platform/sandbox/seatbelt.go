package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"hearth/backend/platform/paths"
)

// seatbeltBase is what any program needs to start. It names no service that holds secrets or acts for its caller,
// such as the keychain, the pasteboard or Launch Services.
const seatbeltBase = `(version 1)
(deny default)
(deny process-info*)
(allow process-exec process-fork)
(allow signal (target same-sandbox))
(allow process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow ipc-posix-sem)
(allow file-read-metadata)
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read* (literal "/") (subpath "/usr") (subpath "/bin") (subpath "/sbin") (subpath "/opt") (subpath "/nix/store")
  (subpath "/System/Library") (subpath "/System/Cryptexes") (subpath "/System/Volumes/Preboot/Cryptexes")
  (subpath "/Library/Apple") (subpath "/Library/Developer") (subpath "/Library/Frameworks") (subpath "/Applications")
  (subpath "/private/etc") (subpath "/private/var/db/timezone") (subpath "/private/var/select"))
`

const seatbeltDevices = `(deny file-read-data (subpath "/dev"))
(allow file-read-data file-write-data (literal "/dev/null") (literal "/dev/zero") (literal "/dev/random") (literal "/dev/urandom") (subpath "/dev/fd"))
`

// seatbeltNetwork opens IP, and of all Unix sockets only the one that looks names up.
const seatbeltNetwork = `(allow network-outbound (remote ip "*:*") (control-name "com.apple.netsrc") (literal "/private/var/run/mDNSResponder"))
(allow network-inbound network-bind (local ip "*:*"))
(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))
(allow mach-lookup (global-name "com.apple.SystemConfiguration.DNSConfiguration") (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.networkd") (global-name "com.apple.trustd.agent"))
`

// seatbeltCommand is what goes in front of a program to confine it on macOS. The last rule that matches wins. Paths
// are parameters, so no file's name can become part of the profile.
func seatbeltCommand(policy Policy, temp string) []string {
	var profile strings.Builder
	args := []string{"/usr/bin/sandbox-exec"}
	rule := func(verdict, match string, places ...string) {
		for _, place := range places {
			name := fmt.Sprintf("P%d", len(args))
			args = append(args, "-D"+name+"="+place)
			fmt.Fprintf(&profile, "(%s (%s (param %q)))\n", verdict, match, name)
		}
	}
	profile.WriteString(seatbeltBase)
	if policy.ReadAll {
		profile.WriteString("(allow file-read*)\n")
	}
	if policy.Network {
		profile.WriteString(seatbeltNetwork)
	}
	const everything = "file-read* file-write*"
	rule("allow file-read*", "subpath", policy.Read...)
	profile.WriteString(seatbeltDevices)
	var around, others []string
	for _, place := range policy.Denied {
		if paths.Within(place, policy.Dir) {
			around = append(around, place)
		} else {
			others = append(others, place)
		}
	}
	rule("deny "+everything, "subpath", around...)
	rule("allow file-read-metadata", "subpath", around...)
	rule("allow file-read*", "subpath", policy.Dir)
	rule("allow "+everything, "subpath", append(slices.DeleteFunc(slices.Clone(policy.Write), policy.denies), temp)...)
	rule("deny file-write*", "subpath", policy.Frozen...)
	rule("deny "+everything, "subpath", others...)
	rule("deny file-write-unlink file-write-create", "literal", slices.Concat(policy.Write, policy.pinned())...)
	return append(args, "-p", profile.String(), "--")
}
