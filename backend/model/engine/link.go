package engine

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"os"
)

const folderPrefix = "hearth-engine-"

// link is the private way to one engine.
type link struct {
	// dir is a folder for this user alone, which lasts as long as the engine.
	dir    string
	origin string
	key    string
	client *http.Client
	// args tell the engine where to listen.
	args []string
}

// dialling gives a link whose client can connect to that address and no other, and through no proxy.
func dialling(dir, network, address string, args ...string) *link {
	transport := &http.Transport{
		// The engine closes idle connections within seconds, which would fail a request that had just reused one.
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}
	return &link{dir: dir, origin: "http://localhost", key: rand.Text(), client: &http.Client{Transport: transport}, args: args}
}

func (l *link) close() { _ = os.RemoveAll(l.dir) }
