// Package aggregate merges many feeds into one: a planet, or a feed on one topic.
//
// An [Aggregator] polls its sources in the background, and answers at once
// from what it has, so no visitor waits for a slow site:
//
//	a, err := aggregate.New(aggregate.Sources(list), aggregate.Config{
//		Channel: feed.Channel{Title: "Planet Go", Link: "https://planet.example/"},
//		Dir:     "state",
//	})
//	if err != nil {
//		return err
//	}
//	go a.Run(ctx)
//	h := &feed.Handler{Format: feed.Atom, Load: a.Load, Audience: feed.Everyone}
//	http.Handle("GET /atom.xml", h)
//
// Sources are not trusted. Their HTML is sanitized and their size is limited.
// A source cannot replace another's posts, and one that fails keeps its last
// good items. A source whose URL may be private is not read until it is marked
// Public. [Status] reports that, and what was left out.
package aggregate
