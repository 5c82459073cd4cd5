package main

import (
	"context"
	"errors"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/feed/feed/feedread"
)

// network holds the flags of a command that may fetch.
type network struct {
	AllowPrivate bool          `help:"Also go to private addresses that you did not type, and use the environment's proxy."`
	Timeout      time.Duration `default:"1m" placeholder:"1m" help:"How long to wait for one feed."`
}

func (n *network) client(allowPrivate bool) *feedread.Client {
	return &feedread.Client{Timeout: n.Timeout, AllowPrivate: allowPrivate}
}

// reach calls fetch with a client fit for an address that the user typed.
//
// That address may be private, but a public one must not lead, by a redirect
// or a page's link, into the user's network. So the guarded client goes first:
// if it refuses before any server has answered, it refused the typed host itself.
func (n *network) reach(ctx context.Context, fetch func(context.Context, *feedread.Client) error) error {
	var answered atomic.Bool
	trace := &httptrace.ClientTrace{GotFirstResponseByte: func() { answered.Store(true) }}
	err := fetch(httptrace.WithClientTrace(ctx, trace), n.client(n.AllowPrivate))
	if errors.Is(err, feedread.ErrPrivate) && !answered.Load() {
		return fetch(ctx, n.client(true))
	}
	return err
}
