// Package core holds the plain types that every other package shares.
package core

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Code names the cause of a Problem, so that a face can offer the fitting button.
type Code string

// The causes of a Problem. Scripts see these in JSON, so they never change.
const (
	CodeNoModel     Code = "no_model"
	CodeNoEngine    Code = "no_engine"
	CodeEngine      Code = "engine_failed"
	CodeUnreachable Code = "unreachable"
	CodeServer      Code = "server_failed"
	CodeWrongKey    Code = "wrong_key"
	CodeNoKeyring   Code = "no_keyring"
	CodeRefused     Code = "refused"
	CodeDiskFull    Code = "disk_full"
	CodeUnreadable  Code = "unreadable"
	CodeUnsupported Code = "unsupported"
	CodeTooLarge    Code = "too_large"
	CodeNotFound    Code = "not_found"
	CodeInvalid     Code = "invalid"
	CodeBusy        Code = "busy"
	CodeDenied      Code = "denied"
	CodeLimit       Code = "limit"
	CodeNewerData   Code = "newer_data"
	CodeDamaged     Code = "damaged"
	CodeCancelled   Code = "cancelled"
	CodeInternal    Code = "internal"
)

// Problem is an error written for the user: what failed and why, and what to do about it.
type Problem struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"`
	cause   error
}

// Fail makes a Problem whose message is one or more whole sentences.
func Fail(code Code, format string, args ...any) *Problem {
	return &Problem{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Try adds the remedy, a sentence that tells the user what to do.
func (p *Problem) Try(format string, args ...any) *Problem {
	p.Remedy = fmt.Sprintf(format, args...)
	return p
}

// Because keeps the underlying error for errors.Is and errors.As.
func (p *Problem) Because(cause error) *Problem {
	p.cause = cause
	return p
}

func (p *Problem) Error() string { return strings.TrimSpace(p.Message + " " + p.Remedy) }

func (p *Problem) Unwrap() error { return p.cause }

// AsProblem explains any error to the user. It gives nil for nil.
func AsProblem(err error) *Problem {
	if err == nil {
		return nil
	}
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem
	}
	subject := "a file"
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		subject = pathErr.Path
	}
	switch {
	case errors.Is(err, context.Canceled):
		return Fail(CodeCancelled, "Cancelled.").Because(err)
	case isDiskFull(err):
		return DiskFull(subject).Because(err)
	case errors.Is(err, fs.ErrPermission):
		return Fail(CodeUnreadable, "Hearth has no permission to use %s.", subject).
			Try("Give your account access to it, then try again.").Because(err)
	case errors.Is(err, fs.ErrNotExist):
		return Fail(CodeNotFound, "Could not find %s.", subject).
			Try("Check that it has not been moved, renamed or deleted.").Because(err)
	}
	return Fail(CodeInternal, "Something went wrong: %v.", err).
		Try("Try again. If it keeps happening, run the health check in Settings, or `hearth doctor`.").Because(err)
}

// DiskFull is the Problem of a write to subject that found no room.
func DiskFull(subject string) *Problem {
	return Fail(CodeDiskFull, "The disk is full, so Hearth could not write %s.", subject).
		Try("Free some space, then try again.")
}

// HasCode reports whether err is explained by code.
func HasCode(err error, code Code) bool {
	return err != nil && AsProblem(err).Code == code
}
