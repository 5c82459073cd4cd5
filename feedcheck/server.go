package feedcheck

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/uri"
)

// A serverCheck looks at how a feed is served. Its paths are HTTP headers.
type serverCheck struct {
	client   *feedread.Client
	response *feedread.Response
	found    []feed.Problem
}

func checkServer(ctx context.Context, client *feedread.Client, r *feedread.Response) []feed.Problem {
	s := &serverCheck{client: client, response: r}
	if r.MovedTo != "" && r.Validators.Feed == "" {
		s.note(feed.Info, "moved", "Location", fmt.Sprintf("the feed has moved for good to %q, which costs some readers a second request each time; announce the new address", uri.Redact(r.MovedTo)))
	}
	s.mediaType()
	if err := s.conditionalGET(ctx); err != nil {
		s.note(feed.Warning, "conditional-get", "GET", "asking again for the feed failed ("+err.Error()+"), so readers that poll may miss updates; look at the server's log and rate limits")
	}
	return s.found
}

func (s *serverCheck) note(severity feed.Severity, code, header, message string) {
	s.found = append(s.found, feed.Problem{Severity: severity, Code: code, Path: "HTTP " + header, Message: message})
}

func (s *serverCheck) mediaType() {
	got, want := s.response.MediaType, s.response.Format.MediaType()
	switch {
	case got == want,
		s.response.Format == feed.JSON && got == "application/json",
		s.response.Format != feed.JSON && (got == "application/xml" || got == "text/xml"),
		s.response.Format == feed.RSS1 && got == feed.RSS2.MediaType():
		return
	}
	cause := fmt.Sprintf("the feed is served as %.80q", got)
	if got == "" {
		cause = "the feed is served with no media type"
	}
	s.note(feed.Warning, "media-type", "Content-Type", cause+", so some readers do not take it for what it is; send "+want)
}

// conditionalGET tries each validator alone, as some readers send it: the
// right value must get 304, and a wrong one the feed.
func (s *serverCheck) conditionalGET(ctx context.Context) error {
	const waste = ", so every reader downloads the whole feed at every poll; "
	got := s.response.Validators
	if got.ETag == "" && got.LastModified == "" {
		if h := s.response.Header; h.Get("ETag")+h.Get("Last-Modified") != "" {
			return nil // the body came short, which is reported
		}
		s.note(feed.Warning, "conditional-get", "ETag", "there is neither an ETag nor a Last-Modified"+waste+"send one, and answer 304 when it comes back")
		return nil
	}
	modified, err := http.ParseTime(got.LastModified)
	if err != nil {
		modified = time.Unix(0, 0)
	}
	etagWorks := false
	for _, v := range []struct {
		header, condition string
		alone             func(feedread.Validators) feedread.Validators
		stale             feedread.Validators
	}{
		{
			"ETag", "If-None-Match",
			func(v feedread.Validators) feedread.Validators { return feedread.Validators{ETag: v.ETag} },
			feedread.Validators{ETag: `"feed-check"`},
		},
		{
			"Last-Modified", "If-Modified-Since",
			func(v feedread.Validators) feedread.Validators {
				return feedread.Validators{LastModified: v.LastModified}
			},
			feedread.Validators{LastModified: modified.AddDate(-1, 0, 0).UTC().Format(http.TimeFormat)},
		},
	} {
		sent := v.alone(got)
		if sent == (feedread.Validators{}) {
			continue
		}
		r, err := s.client.Fetch(ctx, s.response.URL, sent)
		cause := v.condition + " with the current " + v.header + " does not get 304"
		if err == nil && !r.NotModified && v.alone(r.Validators) != sent { // the feed may just have changed
			if sent = v.alone(r.Validators); sent == (feedread.Validators{}) {
				continue // as feed.Handler does in the second of a change
			}
			if r, err = s.client.Fetch(ctx, s.response.URL, sent); err == nil && v.alone(r.Validators) != sent {
				cause = "the " + v.header + " is different in every answer"
			}
		}
		if err != nil {
			return err
		}
		if !r.NotModified {
			mend := "change it only when the feed changes, and answer 304 when it matches"
			if etagWorks {
				s.note(feed.Info, "conditional-get", v.header, cause+", so readers that send no ETag download the whole feed at every poll; "+mend)
			} else {
				s.note(feed.Warning, "conditional-get", v.header, cause+waste+mend)
			}
			return nil
		}
		if r, err = s.client.Fetch(ctx, s.response.URL, v.stale); err != nil {
			return err
		}
		if r.NotModified {
			s.note(feed.Error, "always-not-modified", v.header, v.condition+" gets 304 even with an old value, so subscribers never see an update; compare it with the current "+v.header)
			return nil
		}
		etagWorks = true
	}
	return nil
}
