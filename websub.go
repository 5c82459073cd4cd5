package feed

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/feed/feed/internal/syntax/uri"
)

// hubTimeout limits the time to notify a hub, even if the context allows more.
const hubTimeout = 10 * time.Second

// NotifyHubs tells each of the channel's WebSub hubs that the feed at Self has
// changed. The hubs then fetch it, so call [Handler.Invalidate] first.
// A nil client means [http.DefaultClient].
//
// The hubs are notified concurrently, and each has ten seconds to answer.
// The error joins a [*HubError] for each one that failed.
func (c *Channel) NotifyHubs(ctx context.Context, client *http.Client) error {
	hubs := c.hubs()
	if len(hubs) == 0 {
		return nil
	}
	base := c.base()
	topic := resolve(base, c.self())
	if topic == "" {
		return errors.New("feed: Self: hubs identify a feed by its URL, so Self must be set")
	}
	if client == nil {
		client = http.DefaultClient
	}
	ctx, cancel := context.WithTimeout(ctx, hubTimeout)
	defer cancel()

	errs := make([]error, len(hubs))
	var wg sync.WaitGroup
	for i, hub := range hubs {
		wg.Go(func() {
			if err := notify(ctx, client, resolve(base, hub), topic); err != nil {
				errs[i] = &HubError{Hub: hub, Err: err}
			}
		})
	}
	wg.Wait()
	return errors.Join(errs...)
}

func notify(ctx context.Context, client *http.Client, hub, topic string) error {
	form := url.Values{"hub.mode": {"publish"}, "hub.url": {topic}}.Encode()
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, hub, strings.NewReader(form))
	if err != nil {
		return errors.New("its URL is not valid") // err would repeat it, with any secret
	}
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	resp, err := client.Do(req)
	if err != nil {
		return errors.Unwrap(err) // a url.Error, which would repeat the URL
	}
	defer resp.Body.Close()
	switch {
	case resp.Request != nil && resp.Request.Method != http.MethodPost:
		// The client follows such a redirect with a GET, which tells the hub nothing.
		return fmt.Errorf("it has moved to %s", uri.Redact(resp.Request.URL.String()))
	case resp.StatusCode/100 != 2:
		return fmt.Errorf("it answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	}
	return nil
}

// A HubError is the failure to notify one hub.
type HubError struct {
	Hub string // as the channel gives it
	Err error
}

// Error implements the error interface.
func (e *HubError) Error() string {
	return fmt.Sprintf("feed: hub %q: %s", uri.Redact(e.Hub), uri.RedactAll(fmt.Sprint(e.Err)))
}

// Unwrap returns the cause.
func (e *HubError) Unwrap() error { return e.Err }

// hubHeaders returns the Link headers that announce the hubs of a repaired
// channel. Subscribers check the headers before the feed.
func hubHeaders(c *Channel) (links []string) {
	for _, hub := range c.hubs() {
		links = append(links, "<"+hub+`>; rel="hub"`)
	}
	if self := c.self(); len(links) > 0 && self != "" {
		links = append(links, "<"+self+`>; rel="self"`)
	}
	return links
}
