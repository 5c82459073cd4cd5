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
//	http.Handle("GET /atom.xml", &feed.Handler{Format: feed.Atom, Load: a.Load})
//
// The sources are strangers. Their HTML is always sanitised, a source that
// fails keeps its last good items and harms no other, and the tokens and
// passwords in their addresses never reach the merged feed.
package aggregate
