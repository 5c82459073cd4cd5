package feed_test

import (
	"fmt"
	"time"

	"github.com/feed/feed"
)

func ExampleParseDate() {
	for _, s := range []string{
		"Tue, 13 Jul 2004 15:03:56 MDT",
		"2004-07-13 15:03:56-06",
		"July 13th, 2004 at 9:03:56 pm",
		"13 Jul 2004 15:03:56 IST",
		"03/04/2024",
	} {
		t, err := feed.ParseDate(s)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(t)
	}
	// Output:
	// 2004-07-13 21:03:56 +0000 UTC
	// 2004-07-13 21:03:56 +0000 UTC
	// 2004-07-13 21:03:56 +0000 UTC
	// feed: date "13 Jul 2004 15:03:56 IST": unknown or ambiguous time zone "IST"
	// feed: date "03/04/2024": ambiguous: the day and month could be swapped
}

func ExampleParseRFC822() {
	fmt.Println(feed.ParseRFC822("Tue, 13 Jul 04 15:03 MDT"))
	_, err := feed.ParseRFC822("Mon, 13 Jul 04 15:03 MDT")
	fmt.Println(err)
	// Output:
	// 2004-07-13 21:03:00 +0000 UTC <nil>
	// feed: date "Mon, 13 Jul 04 15:03 MDT": the weekday is Tue, not "Mon"
}

func ExampleParseISO8601() {
	fmt.Println(feed.ParseISO8601("2004-07-13T15:03:56.25-06:00"))
	// Output: 2004-07-13 21:03:56.25 +0000 UTC <nil>
}

func ExampleFormatRFC822() {
	t := time.Date(2024, time.March, 1, 11, 0, 0, 0, time.FixedZone("CET", 3600))
	fmt.Println(feed.FormatRFC822(t))
	// Output: Fri, 01 Mar 2024 10:00:00 +0000
}

func ExampleFormatISO8601() {
	t := time.Date(2024, time.March, 1, 11, 0, 0, 0, time.FixedZone("CET", 3600))
	fmt.Println(feed.FormatISO8601(t))
	// Output: 2024-03-01T10:00:00Z
}

func ExampleTagURI() {
	// Use any day on which you owned the domain, and never change it.
	since := time.Date(2024, time.March, 1, 0, 0, 0, 0, time.UTC)
	fmt.Println(feed.TagURI("example.com", since, "posts/42"))
	// Output: tag:example.com,2024-03-01:posts/42
}
