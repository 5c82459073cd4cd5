package schema

import (
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// OPML 1.0 to 2.0. The reader reports a bad version and an outline with no text.
var (
	opml = element(anywhere, table{
		"@version?": text,
		"head": element(anywhere, table{
			"title? ownerName?":          text,
			"dateCreated? dateModified?": rfc822,
			"ownerEmail?":                mailbox,
			"ownerId? docs?":             webURL,
			"expansionState?":            matching("a list of line numbers", `(\d+(,\s*\d+)*)?`),
			"vertScrollState? windowTop? windowLeft? windowBottom? windowRight?": positive,
		}),
		"body": element(anywhere, table{"outline+": outline}),
	})

	outline = func() *rule {
		r := new(rule) // an outline holds outlines
		*r = *element(anywhere, table{
			"@text? @title? @type? @description? @category? @version?": text,
			"@xmlUrl? @htmlUrl? @url?":                                 absolute,
			"@created?":                                                rfc822,
			"@isComment? @isBreakpoint?":                               boolean,
			"@language?":                                               language,
			"outline*":                                                 r,
		}).and(checkOutline)
		return r
	}()
)

// checkOutline checks that an outline has the address that its type calls for.
func checkOutline(w *walker, n *xmltree.Node) bool {
	switch kind := strings.ToLower(n.Attr("type")); {
	case kind == "rss" && n.Attr("xmlUrl") == "" && n.Attr("url") == "":
		w.warn(codes.MissingAttribute, n, "an outline of type rss has no xmlUrl")
	case (kind == "link" || kind == "include") && n.Attr("url") == "":
		w.warn(codes.MissingAttribute, n, "an outline of type %s has no url", kind)
	case kind == "" && n.Attr("xmlUrl") != "":
		w.warn(codes.MissingAttribute, n, `an outline has an xmlUrl, but no type="rss"`)
	}
	return true
}
