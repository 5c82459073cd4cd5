package aggregate

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/feed/feed"
)

// Of all the items held, few are ever shown. So a source's items are kept as
// an archive, which is lines of JSON, gzipped, in memory as on disk. Merging
// needs only the small post that stands for each.

// A record is an item in an archive. Its JSON is part of the stored format.
type record struct {
	ID           string           `json:"id"`
	Title        string           `json:"title,omitempty"`
	Link         string           `json:"link,omitempty"`
	Summary      text             `json:"summary,omitzero"`
	Content      text             `json:"content,omitzero"`
	Published    time.Time        `json:"published,omitzero"`
	Updated      time.Time        `json:"updated,omitzero"`
	Image        string           `json:"image,omitempty"`
	Comments     string           `json:"comments,omitempty"`
	CommentsFeed string           `json:"comments_feed,omitempty"`
	Authors      []feed.Person    `json:"authors,omitempty"`
	Categories   []feed.Category  `json:"categories,omitempty"`
	Enclosures   []feed.Enclosure `json:"enclosures,omitempty"`
	Source       feed.Source      `json:"source"`
	Links        []feed.Link      `json:"links,omitempty"`
	Elements     []feed.Element   `json:"elements,omitempty"`
}

type text struct {
	Text   string `json:"text"`
	IsHTML bool   `json:"html,omitempty"`
}

func (t text) text() feed.Text {
	if t.IsHTML {
		return feed.HTML(t.Text)
	}
	return feed.Plain(t.Text)
}

func newRecord(it feed.Item) record {
	r := record{
		it.ID, it.Title, it.Link,
		text{sourceOf(it.Summary), it.Summary.IsHTML()}, text{sourceOf(it.Content), it.Content.IsHTML()},
		it.Published.UTC(), it.Updated.UTC(), it.Image, it.Comments, it.CommentsFeed,
		it.Authors, it.Categories, it.Enclosures, it.Source, it.Links, nil,
	}
	for _, x := range it.Extensions {
		if el, ok := x.(feed.Element); ok {
			r.Elements = append(r.Elements, el)
		}
	}
	return r
}

func (r *record) item() feed.Item {
	it := feed.Item{
		ID: r.ID, Title: r.Title, Link: r.Link, Summary: r.Summary.text(), Content: r.Content.text(),
		Published: r.Published, Updated: r.Updated, Image: r.Image, Comments: r.Comments, CommentsFeed: r.CommentsFeed,
		Authors: r.Authors, Categories: r.Categories, Enclosures: r.Enclosures, Source: r.Source, Links: r.Links,
	}
	for _, el := range r.Elements {
		it.Extensions = append(it.Extensions, el)
	}
	return it
}

var compressors = sync.Pool{New: func() any {
	z, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return z
}}

// compress returns what write writes, gzipped.
func compress(write func(io.Writer) error) ([]byte, error) {
	z := compressors.Get().(*gzip.Writer)
	defer compressors.Put(z)
	var b bytes.Buffer
	z.Reset(&b)
	if err := write(z); err != nil {
		return nil, err
	}
	err := z.Close()
	return bytes.Clone(b.Bytes()), err // without the buffer's spare room
}

// pack returns the archive of the records, without the secrets, and their posts.
func (a *Aggregator) pack(s *source, records []record, secrets secrets) (archive []byte, posts []*post, err error) {
	archive, err = compress(func(w io.Writer) error {
		var b bytes.Buffer
		encoder := json.NewEncoder(&b)
		encoder.SetEscapeHTML(false)
		space, room := s.space(), 2*maxBytes // for what sizeOf does not count
		for _, r := range records {
			b.Reset()
			if err := encoder.Encode(r); err != nil {
				return err
			}
			// Scrubbing the JSON reaches every field at once, extensions too.
			line, p := b.Bytes(), newPost(&r, space)
			if secrets.mayBeIn(line) {
				if clean, changed := secrets.scrubJSON(line); changed {
					line, r = clean, record{}
					if err := json.Unmarshal(line, &r); err != nil {
						return err
					}
				}
			}
			if room -= len(line); room < 0 {
				break
			}
			if p.facts = a.factsOf(&r, line, s); p.ID != r.ID { // not global, or it held a secret
				p.ID = p.Key
			}
			posts = append(posts, p)
			if _, err := w.Write(line); err != nil {
				return err
			}
		}
		return nil
	})
	return archive, posts, err
}

// unpack calls f with each wanted record of an archive, and with its line.
func unpack(archive []byte, wanted func(index int) bool, f func(index int, r *record, line []byte)) error {
	if archive == nil {
		return nil
	}
	z, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return err
	}
	lines := bufio.NewReader(z)
	for i := 0; ; i++ {
		line, err := lines.ReadBytes('\n')
		if err == io.EOF && len(line) == 0 {
			return nil
		} else if err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
		if wanted(i) {
			var r record
			if err := json.Unmarshal(line, &r); err != nil {
				return fmt.Errorf("item %d: %w", i, err)
			}
			f(i, &r, line)
		}
	}
}

func all(int) bool { return true }
