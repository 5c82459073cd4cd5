package feedcheck

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"  // likewise
	"io"
	"net/http"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/feedread"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/mediatype"
)

// This file looks at what is in a feed's files.

const (
	// sniffLen is how many bytes [http.DetectContentType] looks at.
	sniffLen = 512

	// The width and height of artwork that Apple accepts, in pixels.
	minArtwork, maxArtwork = 1400, 3000

	// maxImageHeader is how much of a picture is read to find its dimensions.
	// A JPEG's metadata comes first, and can be large.
	maxImageHeader = 16 << 20

	// maxChapters is the size of the largest chapters file that is read.
	maxChapters = 4 << 20
)

const byteOrderMark = "\ufeff"

// checkStart reports a file whose first bytes show that it is not of its type,
// such as an error page that was saved as an episode.
func (f *mediaFile) checkStart(body io.Reader, severity feed.Severity) {
	start, err := io.ReadAll(io.LimitReader(body, sniffLen))
	start = bytes.TrimPrefix(start, []byte(byteOrderMark))
	want := mediatype.Essence(f.Type)
	if is := otherContent(start, want); is != "" && err == nil {
		f.add(severity, codes.MediaContent, "should be %.80q, but is %s, so apps cannot use it; "+
			"upload the file again", want, is)
	}
}

// otherContent says what a file is, if its start rules out the wanted type.
// Otherwise it returns "". Many kinds of audio have no signature to look for.
func otherContent(start []byte, want string) string {
	found := mediatype.Essence(http.DetectContentType(start))
	isRecording := func(t string) bool {
		return mediatype.IsPlayable(t, "") || t == "application/ogg"
	}
	isUnknown := found == mediatype.Unknown || found == "text/plain"
	isJSON := bytes.HasPrefix(bytes.TrimSpace(start), []byte("{"))
	mayStartLikeHTML := want == "" || want == "text/plain" || strings.HasSuffix(want, "ml")
	switch {
	case len(start) == 0:
		return "empty"
	case found == "text/html" && !mayStartLikeHTML:
		return "a web page"
	case isRecording(want) && !isRecording(found) && !isUnknown:
		return found
	case isRecording(want) && isJSON:
		return "JSON"
	case want == "text/vtt" && !bytes.HasPrefix(start, []byte("WEBVTT")):
		return "without its first line, WEBVTT"
	case want == "application/json" && found == "text/xml":
		return found
	}
	return ""
}

func (f *mediaFile) checkTranscript(resp *http.Response) { f.checkStart(resp.Body, f.severity) }

func (f *mediaFile) checkChapters(resp *http.Response) {
	const fix = "; see podcast.WriteChapters"
	var file struct {
		Chapters []struct {
			Start *float64 `json:"startTime"`
		} `json:"chapters"`
	}
	data, _ := io.ReadAll(io.LimitReader(resp.Body, maxChapters)) // a part is not valid JSON
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte(byteOrderMark)), &file); err != nil {
		f.add(f.severity, codes.BadChapters,
			"is not a JSON chapters file (%v), so apps show none"+fix, err)
		return
	}
	if file.Chapters == nil {
		f.add(f.severity, codes.BadChapters, `has no "chapters", so apps show none`+fix)
	}
	for i, c := range file.Chapters {
		if c.Start == nil || *c.Start < 0 {
			f.add(f.severity, codes.BadChapters, "has no startTime of zero or more in chapter %d, "+
				"so apps may show none"+fix, i+1)
			return
		}
		if f.Duration > 0 && *c.Start > f.Duration.Seconds() {
			f.add(f.severity, codes.BadChapters, "starts chapter %d at %g seconds, but the "+
				"episode ends at %g; correct the time or the duration",
				i+1, *c.Start, f.Duration.Seconds())
			return
		}
	}
}

func (f *mediaFile) checkNewFeed(resp *http.Response) {
	if _, err := feedread.Parse(resp.Body); err != nil {
		f.add(f.severity, codes.MediaContent, "cannot be read as a feed, so apps that follow it "+
			"lose the show; give the URL of the new feed itself")
	}
}

func (f *mediaFile) checkArtwork(resp *http.Response) {
	const effect = ", so podcast directories refuse it; "
	config, format, err := image.DecodeConfig(io.LimitReader(resp.Body, maxImageHeader))
	if err != nil && format != "" {
		f.add(f.severity, codes.ArtworkFormat,
			"cannot be read as a picture (%v)"+effect+"upload it again", err)
		return
	}
	if format != "jpeg" && format != "png" { // the program may have registered others
		f.add(f.severity, codes.ArtworkFormat,
			"is not a JPEG or PNG picture"+effect+"save it as one")
		return
	}
	if config.ColorModel == color.CMYKModel {
		f.add(f.severity, codes.ArtworkFormat, "uses CMYK colors"+effect+"save it as RGB")
	}
	if config.Width != config.Height || config.Width < minArtwork || config.Width > maxArtwork {
		f.add(f.severity, codes.ArtworkSize,
			"is %d by %d pixels"+effect+"make it a square of %d to %d pixels",
			config.Width, config.Height, minArtwork, maxArtwork)
	}
	f.checkType(resp.Header.Get("Content-Type"), "image/"+format)
}
