package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/feed/feed"
)

type showCmd struct {
	input
	Long bool `short:"l" xor:"style" help:"List each item in full."`
	JSON bool `xor:"style" help:"Print JSON, for scripts."`
}

func (*showCmd) Help() string {
	return `Examples:

	feed show https://example.com/
	feed show --long http://localhost:8080/feed.xml
	feed show --json feed.xml | jq -r '.items[].link'`
}

func (c *showCmd) Run(ctx context.Context, a *app) error {
	d, err := c.read(ctx, a, c.Source)
	if err != nil {
		return err
	}
	d.FillFromModules()
	v := viewOf(d)
	a.warnGarbled(d.name, d.Problems)
	isError := func(p feed.Problem) bool { return p.Severity == feed.Error }
	if slices.ContainsFunc(d.Problems, isError) {
		a.stderr.paragraph(0, 0,
			`feed: the document has errors, so parts may be missing; "feed check" lists them`)
	}
	if c.JSON {
		return a.stdout.json(v, "  ")
	}
	showChannel(a.stdout, v, c.Long)
	if c.Long {
		for _, it := range v.Items {
			showItem(a.stdout, it)
		}
	} else if len(v.Items) > 0 {
		showTable(a.stdout, v.Items)
	}
	return nil
}

const labelWidth = len("Comments feed: ")

func showChannel(out *console, v channelView, long bool) {
	indent := len("Description: ")
	if long {
		indent = labelWidth
	}
	out.fields(indent, long,
		field{"Title", v.Title},
		field{"Description", v.Description},
		field{"Link", v.Link},
		field{"Address", cmp.Or(v.Self, v.URL)},
		field{"Author", names(v.Authors)},
		field{"Language", v.Language},
		field{"Updated", formatTime(cmp.Or(v.Updated, v.Published), timeLayout)},
		field{"Format", v.Version + ", " + count(len(v.Items), "item")},
	)
}

func showTable(out *console, items []itemView) {
	date, title := &column{head: "DATE", drop: 1}, &column{head: "TITLE", shrink: true}
	author, link := &column{head: "AUTHOR", limit: 20, drop: 2}, &column{head: "LINK", drop: 3}
	for _, it := range items {
		date.cells = append(date.cells, formatTime(cmp.Or(it.Published, it.Updated), time.DateOnly))
		title.cells = append(title.cells, it.label())
		author.cells = append(author.cells, names(it.Authors))
		link.cells = append(link.cells, it.Link)
	}
	out.put("\n")
	out.table(date, title, author, link)
}

// label returns an item's title, or if it has none, something else that identifies it.
func (it itemView) label() string {
	if title := printable(it.Title); title != "" {
		return title
	}
	return cmp.Or(cut(printable(cmp.Or(it.Summary, it.Content)), 80), it.Link, it.ID, "(untitled)")
}

func showItem(out *console, it itemView) {
	fields := []field{
		{"Title", it.label()},
		{"Link", it.Link},
		{"Date", formatTime(cmp.Or(it.Published, it.Updated), timeLayout)},
	}
	if !it.Published.IsZero() && !it.Updated.Equal(it.Published) {
		fields = append(fields, field{"Updated", formatTime(it.Updated, timeLayout)})
	}
	fields = append(fields,
		field{"Feed", it.Feed},
		field{"GUID", it.ID},
		field{"Author", names(it.Authors)},
		field{"Categories", strings.Join(it.Categories, ", ")},
		field{"Comments", it.Comments},
		field{"Comments feed", it.CommentsFeed},
	)
	addFiles := func(label string, files []fileView) {
		for _, f := range files {
			fields = append(fields, field{label, f.String()})
		}
	}
	addFiles("Enclosure", it.Enclosures)
	addFiles("Media", it.Media)
	addFiles("Thumbnail", it.Thumbnails)
	out.put("\n")
	out.fields(labelWidth, true, fields...)
}

func (f fileView) String() string {
	var details []string
	if f.Type != "" {
		details = append(details, f.Type)
	}
	if f.Width > 0 && f.Height > 0 {
		details = append(details, fmt.Sprintf("%d×%d", f.Width, f.Height))
	}
	if f.Size > 0 {
		details = append(details, fmt.Sprintf("%d bytes", f.Size))
	}
	if f.Seconds > 0 {
		details = append(details, (time.Duration(f.Seconds) * time.Second).String())
	}
	if len(details) == 0 {
		return f.URL
	}
	return f.URL + " (" + strings.Join(details, ", ") + ")"
}

const timeLayout = "2006-01-02 15:04 UTC"

func formatTime(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(layout)
}

func names(people []personView) string {
	list := make([]string, len(people))
	for i, p := range people {
		list[i] = cmp.Or(p.Name, p.Email, p.URL)
	}
	return strings.Join(list, ", ")
}
