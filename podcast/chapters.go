package podcast

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/chars"
	"github.com/feed/feed/internal/syntax/uri"
)

// A Chapter is a part of an episode, for [WriteChapters] or an [Episode]'s ChapterList.
type Chapter struct {
	Start time.Duration
	Title string // required
	URL   string
	Image string
}

func (c *Chapter) bind(n *bind.Node) {
	bind.Clock.Required().Attr(n, "start", "Start", &c.Start)
	bind.String.Required().Attr(n, "title", "Title", &c.Title)
	bind.URL.Attr(n, "href", "URL", &c.URL)
	bind.URL.Attr(n, "image", "Image", &c.Image)
}

// WriteChapters writes a JSON chapters file of Podcasting 2.0, with the chapters
// in order of Start. Serve it as application/json+chapters, and give its URL in
// the [Episode]'s Chapters.
//
// It fails, and writes nothing, if a chapter has no Title, a negative Start,
// or a URL or Image that is not an absolute http or https URL.
func WriteChapters(w io.Writer, chapters []Chapter) error {
	list := make([]jsonChapter, len(chapters))
	for i, c := range chapters {
		list[i] = jsonChapter{
			Start: float64(c.Start.Round(time.Millisecond).Milliseconds()) / 1000,
			Title: chars.Clean(c.Title),
			URL:   uri.Resolve("", c.URL),
			Image: uri.Resolve("", c.Image),
		}
		switch {
		case chars.IsBlank(list[i].Title):
			return fmt.Errorf("podcast: chapters[%d] has no Title", i)
		case c.Start < 0:
			return fmt.Errorf("podcast: chapters[%d] has a negative Start", i)
		case c.URL != "" && !uri.IsWeb(list[i].URL):
			return fmt.Errorf("podcast: chapters[%d].URL is not an absolute web URL", i)
		case c.Image != "" && !uri.IsWeb(list[i].Image):
			return fmt.Errorf("podcast: chapters[%d].Image is not an absolute web URL", i)
		}
	}
	slices.SortStableFunc(list, func(a, b jsonChapter) int { return cmp.Compare(a.Start, b.Start) })

	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	e.SetIndent("", "  ")
	return e.Encode(struct {
		Version  string        `json:"version"`
		Chapters []jsonChapter `json:"chapters"`
	}{"1.2.0", list})
}

type jsonChapter struct {
	Start float64 `json:"startTime"` // in seconds
	Title string  `json:"title"`
	URL   string  `json:"url,omitempty"`
	Image string  `json:"img,omitempty"`
}
