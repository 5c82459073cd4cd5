package feed_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
	_ "time/tzdata" // the zones below, on any host

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest"
)

// dateSpellings maps an instant to ways of writing it.
var dateSpellings = map[string][]string{
	"2004-07-13T21:03:56Z": {
		"Tue, 13 Jul 2004 15:03:56 MDT", "Tue, 13 Jul 2004 15:03:56 -0600", "Tue, 13 Jul 2004 21:03:56 GMT",
		"13 jul 04 21:03:56 ut", "TUESDAY, 13-JUL-04 21:03:56 GMT", "Fri, 13 July 2004 23:03:56 CEST",
		" Tue,13 Jul\u00a02004\n21:03:56 ", "13 Jul 2004 14:03:56 (PDT)", "13 Jul 2004 17:03:56 ET",
		"14 Jul 2004 06:33:56 ACST", "13 Jul 2004 23:03:56 GMT+2", "13 Jul 2004 14:03:56 PDT -0700",
		"2004-07-13T15:03:56\u221206:00", "2004-07-13t21:03:56z", "20040713T210356Z", "20040713210356",
		"2004-195T21:03:56Z", "2004-W29-2T21:03:56Z", "2004-07-13T23:03:56+02:00[Europe/Paris]",
		// SQL databases
		"2004-07-13 21:03:56", "2004-07-13 15:03:56-06", "2004-07-14 02:57:24+05:53:28",
		"2004-07-13 15:03:56 -06:00", "Tue Jul 13 14:03:56 2004 PDT", "07/13/2004 14:03:56.00 PDT",
		"13.07.2004 23:03:56 CEST", "13-JUL-04 09.03.56.000000 PM", "Jul 13 2004  9:03:56:000PM",
		// Go
		"2004-07-13 21:03:56 +0000 UTC m=+0.000012345", "2004-07-14 02:33:56 +0530 IST",
		"2004-07-14 05:03:56 +0800 CST",
		"2004-07-14 04:03:56 +0700 Asia/Ho_Chi_Minh", "2004-07-13 17:03:56 -0400 America/Port-au-Prince m=+0.1",
		"2004-07-13 18:03:56 -0300 -03", "Tue Jul 13 15:03:56 MDT 2004", "Tue Jul 13 15:03:56 -0600 2004",
		// JavaScript
		"Tue Jul 13 2004 15:03:56 GMT-0600 (Mountain Daylight Time)", "2004-07-13T21:03:56.000Z",
		"7/13/2004, 9:03:56\u202fPM",
		// People and logs
		"July 13th, 2004 at 9:03:56 p.m.", "21:03:56 on 13-Jul-2004", "13/Jul/2004:14:03:56 -0700",
		"Di, 13. Juli 2004 um 23:03:56 Uhr MESZ", "mar., 13 juil. 2004 23:03:56 +0200", "mar, 13/07/2004 - 21:03:56",
		"terça-feira, 13 de julho de 2004 18:03:56 BRT", "14 ИЮЛЯ 2004 г. 01:03:56 MSD", "2004年7月13日 21:03:56",
	},
	"2004-07-13T21:03:56.1234567Z":   {"2004-07-13T15:03:56.1234567-06:00", "2004-07-13 21:03:56,1234567"},
	"2004-07-13T21:03:56.123456789Z": {"2004-07-13T21:03:56.123456789999Z"},
	"2024-03-05T17:00:00Z": {
		"5 Mar 2024 17:00 Z", "Mar 5, 2024 5pm", "Mar 5, 24 5pm", "Mar 5 24 17:00", "Mar 5 2024 1700",
		"Mar-05-2024 12:00 ET",
		"mar 5 mars 2024 18h00 CET", "5 März 2024 17.00", "2024 Mar 5 20:00 MSK", "2024-03-05T17Z",
		"2024-03-05T16:59:60Z",
	},
	"2024-03-01T00:00:00Z": {
		"2024-03-01", "2024-03", "2024/3/1", "1st of March 2024", "2024-02-29T24:00Z", "1 Mar 2024 12:00 AM",
	},
	"2024-03-03T12:00:00Z": {"03/03/2024 12:00 PM"},
	"2012-01-31T00:00:00Z": {"01/31/12", "31 Jan 2012 04:00 MSK"},
	"2049-01-01T00:00:00Z": {"1 Jan 49"},
	"1950-01-01T00:00:00Z": {"1 Jan 50"},
}

func TestParseDate(t *testing.T) {
	for want, spellings := range dateSpellings {
		for _, s := range spellings {
			got, err := feed.ParseDate(s)
			if assert.NoError(t, err) {
				assert.Equal(t, want, got.Format(time.RFC3339Nano), s)
				assert.Same(t, time.UTC, got.Location(), s)
			}
		}
	}
}

func TestParseDateRefuses(t *testing.T) {
	for cause, spellings := range map[string][]string{
		"could be swapped": {"03/04/2024", "3.4.2024 10:00 GMT", "01-02-03"},
		"first or last":    {"31/01/12"},
		"ambiguous time zone": {
			"1 Mar 2024 10:00 IST", "1 Mar 2024 10:00 XYZ", "1 Mar 2024 10:00 A", "1 Mar 2024 10:00 T",
			"1 Mar 2024 10:00 (India)", "Fri Mar 1 10:00:00 AT 2024",
		},
		"ambiguous at that time": {"3 Nov 2024 01:30 ET", "10 Mar 2024 02:30 PT", "1 Jul 1975 10:00 CT"},
		"weekday or a time zone": {"IST 2024-03-01 10:00"},
		"unknown time zone":      {"1 Mar 2024 10:00 Europe/Paris", "1 Mar 2024 10:00 India Standard Time"},
		"zones disagree":         {"1 Mar 2024 10:00 EST+1", "2024-03-01 10:00 +0100 +0200"},
		"are needed": {
			"", "yesterday", "10:00", "March 2024", "1 Mar 10:00 GMT", "1 Mar 5", "3-15 March",
		},
		"no such day": {"2023-02-29", "31 Apr 2024", "2024-13-01", "0000-00-00 00:00:00", "13/13/2024"},
		"no such time": {
			"2024-03-01 24:01", "2024-03-01 10:60", "2024-03-01 13:00 AM", "2024-03-01 10:000",
		},
		"bad zone offset": {
			"2024-03-01 10:00 +2400", "2024-03-01 10:00 +05:3", "2024-03-01 10:00 GMT+5.5", "2024-03-01 10:00 +",
		},
		"between 1 and 9999": {"0000-01-01", "9999-12-31T23:00:00-05:00", "0044-03-15 12:00:00+00 BC"},
		"unexpected number": {
			"1709287200", "2024-03-01 10", "2024-03-01T10:00:00 02:00", "2024-03-01-10:30", "30 Nov -0001 00:00",
			"1 Mar 2024 GMT 0500", "Mar 1 24 1700",
		},
		"unknown word": {"5 lip 2024", "5 jui 2024", "5 listopada 2024", "1 Mar Apr 2024"},
		"unexpected":   {"2024-03-01\x00", "2024-03-01 (", "2024-03-01 \xff"},
	} {
		for _, s := range spellings {
			got, err := feed.ParseDate(s)
			assert.ErrorContains(t, err, cause, "%q", s)
			assert.Zero(t, got)
		}
	}
	_, err := feed.ParseDate(strings.Repeat("x ", 1<<19))
	assert.Less(t, len(err.Error()), 200)
}

// The names that need a rule, not a constant, are checked against the tz database.
func TestParseDateChangingZones(t *testing.T) {
	for name, place := range map[string]string{
		"ET": "America/New_York", "PT": "America/Los_Angeles", "MSK": "Europe/Moscow",
	} {
		loc, err := time.LoadLocation(place)
		require.NoError(t, err)
		for want := time.Date(1993, 1, 1, 12, 0, 0, 0, loc); want.Year() < 2030; want = want.AddDate(0, 0, 1) {
			if name == "MSK" && want.IsDST() {
				continue
			}
			got, err := feed.ParseDate(want.Format(time.DateTime) + " " + name)
			require.NoError(t, err)
			require.True(t, want.Equal(got), "%v read as %v", want, got)
		}
	}
}

func TestParseDateInAnyTZ(t *testing.T) {
	for _, tz := range []string{"America/New_York", "Asia/Shanghai", "Asia/Kolkata", "Pacific/Kiritimati"} {
		cmd := exec.Command(os.Args[0], "-test.v",
			"-test.run=^Test(ParseDate|ParseDateRefuses|ParseRFC822|ParseISO8601|FormatDates|TagURI)$")
		cmd.Env = append(os.Environ(), "TZ="+tz, "GORACE=atexit_sleep_ms=0")
		out, err := cmd.CombinedOutput()
		require.NoError(t, err, "TZ=%s\n%s", tz, out)
		assert.Equal(t, 6, strings.Count(string(out), "--- PASS"))
	}
}

func TestParseDateCorpus(t *testing.T) {
	data, err := os.ReadFile(feedtest.Shared(t, "corpus/dates.tsv"))
	require.NoError(t, err)
	var clear, right, zoneless, refused int
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		row := strings.Split(line, "\t")
		spelling, want, note := row[0], row[1], row[2]
		got, err := feed.ParseDate(spelling)
		if want != "ambiguous" {
			clear++
		}
		switch _, asUTC, noZone := strings.Cut(note, "read as UTC it is "); {
		case err != nil:
			refused++
			t.Log(err)
		case noZone:
			zoneless++
			assert.Equal(t, asUTC, feed.FormatISO8601(got), spelling)
		case assert.Equal(t, want, feed.FormatISO8601(got), spelling):
			right++
		}
	}
	t.Logf("%d of %d unambiguous rows right; %d with no zone read as UTC; %d refused", right, clear, zoneless, refused)
	require.Positive(t, clear)
	assert.GreaterOrEqual(t, 100*right, 93*clear)
}

// testStrictDates checks a parser against inputs and their instants; "" means an error.
func testStrictDates(t *testing.T, parse func(string) (time.Time, error), cases map[string]string) {
	for s, want := range cases {
		got, err := parse(s)
		if want == "" {
			assert.Error(t, err, s)
		} else if assert.NoError(t, err) {
			assert.Equal(t, want, got.Format(time.RFC3339Nano), s)
		}
	}
}

func TestParseRFC822(t *testing.T) {
	testStrictDates(t, feed.ParseRFC822, map[string]string{
		"Tue, 13 Jul 2004 15:03:56 MDT":       "2004-07-13T21:03:56Z",
		"tue,13 JUL 04 15:03 -0600 (a (b) c)": "2004-07-13T21:03:00Z",
		"1 Jan 50 00:00 Z":                    "1950-01-01T00:00:00Z",
		"Wed, 13 Jul 2004 15:03:56 GMT":       "",
		"Tue 13 Jul 2004 15:03:56 GMT":        "",
		"13 July 2004 15:03:56 GMT":           "",
		"13 Okt 2004 15:03:56 GMT":            "",
		"13 Jul 2004 15:03:56":                "",
		"13 Jul 2004 15:03:56 UTC":            "",
		"13 Jul 2004 15:03:56 +02:00":         "",
		"13 Jul 2004 24:00 GMT":               "",
		"13 Jul 2004 15:03 GMT x":             "",
		"31 Jun 2004 15:03 GMT":               "",
		"2004-07-13T21:03:56Z":                "",
	})
}

func TestParseISO8601(t *testing.T) {
	testStrictDates(t, feed.ParseISO8601, map[string]string{
		"2004":                              "2004-01-01T00:00:00Z",
		"2004-07":                           "2004-07-01T00:00:00Z",
		"2004-366":                          "2004-12-31T00:00:00Z",
		"2009-W01":                          "2008-12-29T00:00:00Z",
		"2009W537":                          "2010-01-03T00:00:00Z",
		"2004-07-13T21:03":                  "2004-07-13T21:03:00Z",
		"2004-07-13T21:03,5Z":               "2004-07-13T21:03:30Z",
		"2004-07-13T21.25+01":               "2004-07-13T20:15:00Z",
		"20040713T150356-0600":              "2004-07-13T21:03:56Z",
		"2004-07-13T15:03:56.1234567-06:00": "2004-07-13T21:03:56.1234567Z",
		"200407":                            "",
		"2003-366":                          "",
		"2003-W53-1":                        "",
		"2003-W10-8":                        "",
		"2004-7-13":                         "",
		"2004-07T10:00Z":                    "",
		"2004-07-13T":                       "",
		"2004-07-13 21:03:56Z":              "",
		"2004-07-13T21:0356Z":               "",
		"2004-07-13T21:03:56 GMT":           "",
		"2004-07-13T21:03:56+1":             "",
		"Tue, 13 Jul 2004 21:03:56 GMT":     "",
	})
}

func TestFormatDates(t *testing.T) {
	at := time.Date(2007, 10, 5, 1, 59, 45, 999999999, time.FixedZone("CEST", 2*3600))
	assert.Equal(t, "Thu, 04 Oct 2007 23:59:45 +0000", feed.FormatRFC822(at))
	assert.Equal(t, "2007-10-04T23:59:45Z", feed.FormatISO8601(at))
}

func TestTagURI(t *testing.T) {
	at := time.Date(2024, 3, 2, 1, 0, 0, 0, time.FixedZone("", 2*3600))
	assert.Equal(t, "tag:example.com,2024-03-01:/posts/42?a=b", feed.TagURI("Example.COM", at, "/posts/42?a=b"))
	assert.Equal(t, "tag:Ann@example.com,2024-03-01:", feed.TagURI("Ann@Example.com", at, ""))
	assert.Equal(t, "tag:example.com,2024-03-01:caf%C3%A9%20%2F%3C5%25#a%23b",
		feed.TagURI("example.com", at, "café %2F<5%#a#b"))
}

func FuzzParseDate(f *testing.F) {
	for _, spellings := range dateSpellings {
		f.Add(spellings[0])
	}
	for _, s := range dateSpellings["2004-07-13T21:03:56Z"] {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		got, err := feed.ParseDate(s)
		if want, isoErr := feed.ParseISO8601(s); isoErr == nil {
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
		if want, rfcErr := feed.ParseRFC822(s); rfcErr == nil {
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
		if err != nil {
			return
		}
		if want, err := time.Parse(time.RFC3339, s); err == nil {
			require.Equal(t, want.UTC(), got)
		}
		again, err := feed.ParseRFC822(feed.FormatRFC822(got))
		require.NoError(t, err)
		require.Equal(t, got.Unix(), again.Unix())
		again, err = feed.ParseISO8601(feed.FormatISO8601(got))
		require.NoError(t, err)
		require.Equal(t, got.Unix(), again.Unix())
	})
}
