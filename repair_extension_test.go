package feed_test

import (
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/feedtest/judge"
)

func withElements(elements ...feed.Element) (it feed.Item) {
	for _, el := range elements {
		it.Extensions = append(it.Extensions, el)
	}
	return it
}

func TestNamespaceIsDeclaredOnce(t *testing.T) {
	it := withElements(feed.Element{Space: nsRecipe, Name: "serves", Text: "<4>\x00"})
	eachFormat(t, xmlFormats, func(t *testing.T, f feed.Format) {
		doc := encode(t, notes(feed.Item{}, it, it), f)
		assert.Equal(t, 1, strings.Count(doc, nsRecipe.URI))
		assert.Contains(t, strings.Split(doc, "\n")[1], `xmlns:recipe=`)
		assert.Equal(t, "<4>", parse(t, doc).items()[2].value("serves"))
	})
}

func TestPrefixesNeverClash(t *testing.T) {
	spaces := []feed.Namespace{
		{Prefix: "a", URI: "urn:x:1"}, {Prefix: "a", URI: "urn:x:2"}, {Prefix: "a2", URI: "urn:x:3"},
		{URI: "urn:x:4"}, {Prefix: "b", URI: "urn:x:1"}, {Prefix: "dc", URI: "urn:x:5"},
	}
	var it feed.Item
	for _, s := range spaces {
		it.Extensions = append(it.Extensions, feed.Element{Space: s, Name: "é"})
	}
	doc := encode(t, notes(it, feed.Item{Authors: []feed.Person{{Name: "Ann"}}}), feed.RSS2)
	for i, n := range parse(t, doc).all("channel/item/é") {
		assert.Equal(t, spaces[i].URI, n.XMLName.Space)
	}
	assert.Contains(t, doc, "<dc:creator>")
}

func TestMixedContentAndNoNamespace(t *testing.T) {
	c := notes(withElements(
		feed.Element{Space: nsRecipe, Name: "step", Children: []feed.Element{{Name: "b", Text: "Stir"}, {Text: " well"}}},
		feed.Element{Name: "rating", Text: "5"},
	))
	assert.Contains(t, encode(t, c, feed.Atom), `<recipe:step><b xmlns="">Stir</b>&#x20;well</recipe:step>`)
	assert.Equal(t, "5", read(t, c, feed.RSS2).value("channel/item/rating"))
	assert.NotContains(t, encode(t, c, feed.Atom), "rating")
	assert.Equal(t, []string{"Items[0].Extensions[1]"}, paths(c.Check(feed.Atom), "not-carried"))
}

func TestElementsThatCannotBeXML(t *testing.T) {
	cycle := make([]feed.Element, 1)
	cycle[0] = feed.Element{Name: "a", Children: cycle}
	for cause, el := range map[string]feed.Element{
		`"" is not an XML name`:        {Space: nsRecipe},
		`"dc:x" is not an XML name`:    {Name: "dc:x"},
		`"1é" is not an XML name`:      {Name: "a", Children: []feed.Element{{Name: "1é"}}},
		`"a\"" is not an XML name`:     {Name: "a", Attrs: []feed.Attr{{Name: `a"`}}},
		`attribute "b" twice`:          {Name: "a", Attrs: []feed.Attr{{Name: "b"}, {Name: "b"}}},
		`xmlns attribute`:              {Name: "a", Attrs: []feed.Attr{{Name: "xmlns"}}},
		`must be an absolute URI`:      {Space: feed.Namespace{Prefix: "p"}, Name: "a"},
		`"xmlns" cannot be the prefix`: {Space: feed.Namespace{Prefix: "xmlns", URI: "urn:x:1"}, Name: "a"},
		`nested more than`:             cycle[0],
	} {
		assert.ErrorContains(t, notes(withElements(el)).Encode(io.Discard, feed.RSS2), cause)
	}
}

func TestExplicitElementsReplaceTheModels(t *testing.T) {
	atom := feed.Namespace{URI: "http://www.w3.org/2005/Atom"}
	media := feed.Namespace{URI: "http://search.yahoo.com/mrss/"}
	it := withElements(
		feed.Element{Space: feed.Namespace{URI: "http://purl.org/dc/elements/1.1/"}, Name: "creator", Text: "Explicit"},
		feed.Element{Space: media, Name: "group", Children: []feed.Element{{Space: media, Name: "thumbnail"}}},
	)
	it.Authors, it.Image = []feed.Person{{Name: "Model", Email: "model@example.com"}}, "model.png"
	c := notes(it)
	c.Self, c.Hubs, c.Generator = "model.xml", []string{"https://hub.example/"}, "Model"
	c.Extensions = []feed.Extension{
		feed.Element{
			Space: atom, Name: "link",
			Attrs: []feed.Attr{{Name: "rel", Value: "self"}, {Name: "href", Value: "https://example.com/explicit"}},
		},
		feed.Element{Name: "generator", Text: "Explicit"},
		feed.Member{Name: "feed_url", Value: []byte(`"https://example.com/explicit"`)},
	}
	doc := encode(t, c, feed.RSS2)
	assert.NotContains(t, strings.ToLower(doc), "model")
	assert.Equal(t, []string{"hub", "self"}, parse(t, doc).values("channel/link@rel"))
	assert.Equal(t, 1, strings.Count(encode(t, c, feed.JSON), "feed_url"))
	assert.Equal(t, "https://example.com/explicit", read(t, c, feed.JSON).value("feed_url"))
}

// A byline is an extension with every optional method.
type byline struct{}

func (byline) Elements(feed.Scope) []feed.Element { return nil }

func (byline) ItemElements(s feed.Scope) []feed.Element {
	return []feed.Element{{Space: nsRecipe, Name: "by", Text: s.URL("cook")}}
}

func (byline) Members(s feed.Scope) []feed.Member {
	return []feed.Member{{Name: "_by", Value: []byte(`{"format": "` + s.Format.String() + `"}`)}}
}

func (byline) Check(feed.Scope) []feed.Problem {
	return []feed.Problem{{Code: "byline", Path: "Title"}, {Code: "byline"}}
}

func TestOptionalMethods(t *testing.T) {
	c := notes(feed.Item{
		Link: "/1/", Extensions: []feed.Extension{nil, byline{}},
	}, withElements(feed.Element{Space: nsRecipe, Name: "by", Text: "own"}))
	c.Extensions = []feed.Extension{byline{}}
	assert.Equal(t, []string{"https://example.com/1/cook", "own"}, read(t, c, feed.Atom).values("entry/by"))
	assert.Equal(t, "json", read(t, c, feed.JSON).value("_by/format"))
	assert.Equal(t, []string{"Title", "Extensions[0]", "Items[0].Title", "Items[0].Extensions[1]"},
		paths(c.Check(feed.Atom), "byline"))
}

type serves string

func (n serves) Elements(feed.Scope) []feed.Element {
	return []feed.Element{{Space: nsRecipe, Name: "serves", Text: string(n)}}
}

func TestTwoExtensionsOfOneType(t *testing.T) {
	el := feed.Element{Space: nsRecipe, Name: "step"}
	c := notes(feed.Item{Extensions: []feed.Extension{serves("2"), el, el, new(serves("4"))}})
	assert.Equal(t, []string{"Items[0].Extensions[3]"}, paths(c.Check(feed.Atom), "repeated"))
}

func TestBadMembers(t *testing.T) {
	for _, name := range []string{"items", "id", "mine", "_1", "_a.b", `_a"`} {
		c := notes(feed.Item{Extensions: []feed.Extension{feed.Member{Name: name, Value: []byte("1")}}})
		assert.ErrorContains(t, c.Encode(io.Discard, feed.JSON), "cannot name a JSON member", name)
	}
}

func TestAnyElementIsValidRDF(t *testing.T) {
	rdf := feed.Namespace{URI: "http://www.w3.org/1999/02/22-rdf-syntax-ns#"}
	el := func(s feed.Namespace, name, text string, attrs []feed.Attr, children ...feed.Element) feed.Element {
		return feed.Element{Space: s, Name: name, Text: text, Attrs: attrs, Children: children}
	}
	resource := []feed.Attr{{Space: rdf, Name: "resource", Value: "https://example.com/"}}
	leaf := el(nsRecipe, "leaf", "text", nil)
	c := notes(withElements(
		el(nsRecipe, "rdf", "text", nil),
		el(nsRecipe, "rdf", "", resource),
		el(nsRecipe, "rdf", "", nil, el(rdf, "Bag", "", nil, el(rdf, "li", "", resource))),
		el(nsRecipe, "rdf", "", []feed.Attr{{Space: rdf, Name: "parseType", Value: "Resource"}}, leaf, leaf),
		el(nsRecipe, "xmlOnly", "", []feed.Attr{{Name: "unit"}}),
		el(nsRecipe, "xmlOnly", "text", resource),
		el(nsRecipe, "xmlOnly", "", nil, leaf),
		el(nsRecipe, "xmlOnly", "", nil, leaf, leaf),
		el(nsRecipe, "xmlOnly", "", nil, el(feed.Namespace{}, "bare", "", nil)),
	))
	name := filepath.Join(t.TempDir(), "feed.rdf")
	require.NoError(t, c.WriteFile(name, feed.RSS1))
	doc := read(t, c, feed.RSS1)
	assert.Len(t, doc.all("item/rdf"), 4)
	assert.Len(t, doc.all("item/xml/xmlOnly"), 5)
	judge.RDF(t, name)
}

func TestLinkWithLanguageReplacesTheModels(t *testing.T) {
	link := func(rel, href string) feed.Element {
		return feed.Element{Space: feed.Namespace{URI: "http://www.w3.org/2005/Atom"}, Name: "link", Attrs: []feed.Attr{
			{Name: "rel", Value: rel}, {Name: "href", Value: href}, {Name: "hreflang", Value: "fr"},
		}}
	}
	c := feed.New("Notes", "https://example.com/", "")
	c.Links = []feed.Link{{Rel: "related", URL: "https://example.org/"}}
	c.Extensions = []feed.Extension{link("related", "https://example.org/"), link("alternate", "https://example.com/fr")}

	var b strings.Builder
	require.NoError(t, c.Encode(&b, feed.Atom))
	assert.Equal(t, 1, strings.Count(b.String(), `rel="related"`))
	assert.Equal(t, 2, strings.Count(b.String(), `rel="alternate"`), "a translation stands beside Link")
}

func TestSourceIDIsTheSameIRIInEveryFormat(t *testing.T) {
	c := feed.New("Notes", "https://example.com/", "").Add(feed.Item{Title: "Hello", Source: feed.Source{ID: "feed 42"}})
	atom := parse(t, encode(t, c, feed.Atom)).items()[0].value("source/id")
	assert.Contains(t, atom, "urn:uuid:")
	for _, f := range []feed.Format{feed.RSS1, feed.RSS2, feed.Atom03} {
		assert.Equal(t, atom, parse(t, encode(t, c, f)).items()[0].value("source"), f)
	}
}

func TestTextThatIsNotWrittenLeavesRDFAlone(t *testing.T) {
	with := func(text string) string {
		space := feed.Namespace{Prefix: "a", URI: "urn:x:a"}
		c := feed.New("Notes", "https://example.com/", "")
		c.Extensions = []feed.Extension{
			feed.Element{Space: space, Name: "x", Text: text, Children: []feed.Element{{Space: space, Name: "y"}}},
		}
		return encode(t, c, feed.RSS1)
	}
	assert.Equal(t, with(""), with("\x00"))
}

func TestManyElementsStillReplaceTheModels(t *testing.T) {
	atom := feed.Namespace{URI: "http://www.w3.org/2005/Atom"}
	it := feed.Item{Link: "rye"}
	for i := range 200 {
		url := "https://example.com/" + strconv.Itoa(i)
		it.Links = append(it.Links, feed.Link{URL: url})
		it.Extensions = append(it.Extensions, feed.Element{Space: atom, Name: "link",
			Attrs: []feed.Attr{{Name: "rel", Value: "related"}, {Name: "href", Value: url}}})
	}
	assert.Equal(t, 200, strings.Count(encode(t, notes(it), feed.Atom), `rel="related"`))
}
