package download

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"

	"hearth/backend/core"
)

func statusProblem(address string, response *http.Response) error {
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusGone, http.StatusUnavailableForLegalReasons:
		return core.Fail(core.CodeRefused, "%s refused the download (%s).", host(address), response.Status).
			Try("Check whether this network allows it.")
	}
	return core.Fail(core.CodeServer, "%s could not serve the download (%s).", host(address), response.Status).
		Try("Wait a few minutes, then try again. What has arrived is kept.")
}

func unreachable(address string, cause error) error {
	innermost := cause
	for errors.Unwrap(innermost) != nil {
		innermost = errors.Unwrap(innermost)
	}
	reason, remedy := innermost.Error(), "Check your internet connection, then try again."
	switch {
	case errors.Is(cause, io.EOF), errors.Is(cause, io.ErrUnexpectedEOF):
		reason = "the connection was cut"
	case errors.As(cause, new(*net.DNSError)):
		reason = "this computer seems to be offline"
	case errors.As(cause, new(*tls.CertificateVerificationError)):
		reason, remedy = "its certificate is not trusted", "Check this computer's date, and whether this network has a sign-in page. Then try again."
	}
	return core.Fail(core.CodeUnreachable, "Hearth could not reach %s: %s.", host(address), reason).
		Try("%s What has arrived is kept.", remedy).Because(cause)
}

func host(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return "the server"
}
