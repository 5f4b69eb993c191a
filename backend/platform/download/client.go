// Package download fetches large files: resumed, checked against a digest, and never mistaken for whole when cut short.
package download

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"hearth/backend/core"
)

const maxListingBytes = 16 << 20

// Client makes requests through the proxy that the environment names.
type Client struct {
	// Stall is how long a server may stay silent before the attempt is given up.
	Stall time.Duration
	// Retries is how many attempts in a row may follow a failure without getting further, Pause apart.
	Retries int
	Pause   time.Duration
	// Token, if set, is sent as a bearer token. It does not follow a redirect to another domain.
	Token string

	transport *http.Transport
}

// NewClient gives a Client with enough patience for a poor home connection.
func NewClient() Client {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableCompression: true, IdleConnTimeout: time.Minute}
	return Client{Stall: 45 * time.Second, Retries: 3, Pause: 2 * time.Second, transport: transport}
}

// Close drops the connections kept for reuse.
func (c Client) Close() { c.transport.CloseIdleConnections() }

// Probe asks whether the server would give a file, without fetching it. A refusal has core.CodeRefused.
func (c Client) Probe(ctx context.Context, address string) error {
	return c.retrying(ctx, func() (bool, error) {
		return false, c.request(ctx, http.MethodHead, address, 0, func(*http.Response) error { return nil })
	})
}

// GetJSON decodes a small answer, and gives its headers.
func (c Client) GetJSON(ctx context.Context, address string, into any) (header http.Header, err error) {
	err = c.retrying(ctx, func() (bool, error) {
		return false, c.request(ctx, http.MethodGet, address, 0, func(response *http.Response) error {
			header = response.Header
			body, err := io.ReadAll(io.LimitReader(response.Body, maxListingBytes))
			if err == nil && json.Unmarshal(body, into) != nil {
				return core.Fail(core.CodeUnreachable, "%s answered with something other than its list of files.", host(address)).
					Try("If this network has a sign-in page, sign in. Then try again.")
			}
			return err
		})
	})
	return header, err
}

// retrying repeats an attempt that failed for a reason that may pass. An attempt that got further starts a new count.
func (c Client) retrying(ctx context.Context, attempt func() (further bool, err error)) error {
	for failures := 0; ; failures++ {
		further, err := attempt()
		if further {
			failures = 0
		}
		if failures >= c.Retries || (!core.HasCode(err, core.CodeUnreachable) && !core.HasCode(err, core.CodeServer)) {
			return err
		}
		// The connection that failed may look healthy, and be reused.
		c.Close()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(c.Pause * time.Duration(failures+1)):
		}
	}
}

var errStalled = errors.New("it stopped answering")

// request hands a successful response to read. Errors from its body are already explained.
func (c Client) request(ctx context.Context, method, address string, from int64, read func(*http.Response) error) error {
	attempt, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(c.Stall, func() { cancel(errStalled) })
	defer watchdog.Stop()
	explain := func(err error) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if attempt.Err() != nil {
			err = errStalled
		}
		return unreachable(address, err)
	}
	request, err := http.NewRequestWithContext(attempt, method, address, nil)
	if err != nil || request.URL.Host == "" {
		return core.Fail(core.CodeInvalid, "The download address is not a web address.").
			Try("HF_ENDPOINT and engine.releases_url, where set, must start with https:// or http://.")
	}
	request.Header.Set("User-Agent", "Hearth")
	if from > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", from))
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	client := http.Client{Transport: c.transport}
	if method == http.MethodHead {
		client.CheckRedirect = stayOnHost
	}
	response, err := client.Do(request)
	if err != nil {
		return explain(err)
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return statusProblem(address, response)
	}
	response.Body = watchedBody{response.Body, func() { watchdog.Reset(c.Stall) }, explain}
	return read(response)
}

// stayOnHost ends a probe at the redirect to a signed address: that is a yes, and the signature may cover GET alone.
func stayOnHost(next *http.Request, earlier []*http.Request) error {
	if next.URL.Host != earlier[0].URL.Host || len(earlier) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}

type watchedBody struct {
	io.ReadCloser
	alive   func()
	explain func(error) error
}

func (b watchedBody) Read(p []byte) (int, error) {
	b.alive()
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = b.explain(err)
	}
	return n, err
}
