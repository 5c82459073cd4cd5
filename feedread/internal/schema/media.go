package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/iso"
	"github.com/feed/feed/internal/syntax/xmltree"
)

// Media RSS.
var (
	mediaInItem = table{
		"media:content*": mediaContent,
		"media:group*":   element(mediaDetails, table{"media:content*": mediaContent}),
	}

	mediaContent = element(anywhere, mediaDetails, table{
		"@url?":                       absolute,
		"@type?":                      mediaType,
		"@medium?":                    oneOf("image", "audio", "video", "document", "executable"),
		"@expression?":                oneOf("sample", "full", "nonstop"),
		"@isDefault?":                 boolean,
		"@lang?":                      language,
		"@channels?":                  count,
		"@fileSize? @width? @height?": positive,
		"@bitrate? @duration? @framerate? @samplingrate?": quantity,
	})

	// mediaDetails may describe a channel, an item, a group or one file.
	mediaDetails = table{
		"media:adult?":     boolean.and(checkAdult),
		"media:keywords*":  text,
		"media:player*":    element(picture),
		"media:thumbnail*": element(picture, table{"@time?": offset}),

		"media:category*":  element(table{"#text @label?": text, "@scheme?": absolute}),
		"media:copyright?": element(table{"#text": text, "@url?": absolute}).and(checkPlain),
		"media:credit*":    element(withScheme, table{"@role?": text}).and(checkCredit),
		"media:hash*":      element(table{"#text": text, "@algo?": algorithm}).and(checkHash),
		"media:rating*":    element(withScheme).and(checkRating),
		"media:text*":      element(mediaText, table{"@lang?": language, "@start? @end?": offset}),

		"media:title? media:description?": element(mediaText).and(checkMediaText),
		"media:restriction*": element(table{
			"#text":         text,
			"@relationship": oneOf("allow", "deny"),
			"@type?":        oneOf("country", "uri", "sharing"),
		}).and(checkRestriction),

		// These came with version 1.5, which the W3C's validator does not know.
		`media:backLinks? media:comments? media:community? media:embed? media:license*
		media:location* media:peerLink* media:price* media:responses? media:rights?
		media:scenes? media:status? media:subTitle*`: anything,
	}

	withScheme = table{"#text": text, "@scheme?": scheme}
	algorithm  = oneOf("md5", "sha-1")
	picture    = table{"@url": absolute, "@width? @height?": positive}
	mediaText  = table{"#text": text, "@type?": oneOf("plain", "html")}
	offset     = matching("a time like 75.5 or 0:01:15", `now|\d+(:\d\d:\d\d)?(\.\d+)?`)

	// A scheme is a URI, or one of the module's own short URNs, such as urn:ebu.
	scheme = leaf(codes.BadURL, "a valid absolute URI", func(s string) bool {
		return isURL(s) || s == "urn:ebu" || s == "urn:yvs" || ratings[s] != nil
	}, nil)

	ratings = map[string]*rule{
		"urn:simple": oneOf("adult", "nonadult"),
		"urn:mpaa":   oneOf("g", "m", "pg", "pg-13", "r", "nc-17", "x"),
		"urn:v-chip": oneOf("tv-y", "tv-y7", "tv-y7-fv", "tv-g", "tv-pg", "tv-14", "tv-ma", "c",
			"c8", "g", "pg", "14+", "18+"),
		"urn:icra": matching("an ICRA label like r (cz 1 lz 1)",
			`r \(`+icraCode+`( `+icraCode+`)*\)`),
	}

	hashes = map[string]*rule{
		"md5":   matching("an MD5 hash", `[[:xdigit:]]{32}`),
		"sha-1": matching("a SHA-1 hash", `[[:xdigit:]]{40}`),
	}

	restrictions = map[string]*rule{
		"":        matching("all or none", `|all|none`),
		"country": leaf(codes.BadValue, "a list of country codes", every(iso.IsCountry), nil),
		"uri":     leaf(codes.BadURL, "a list of absolute URLs", every(isURL), nil),
	}
)

const icraCode = `([clnosvx]z [01]|(c[ab]|l[a-c]|n[a-c]|o[a-h]|s[a-f]|v[a-j]|x[a-e]) 1)`

// ebuRoles has the roles of the European Broadcasting Union, the default scheme of media:credit.
var ebuRoles = strings.Split(
	"actor,adaptor,anchor person,animal trainer,animator,announcer,armourer,art director,"+
		"artist,artist/performer,assistant camera,assistant chief lighting technician,"+
		"assistant director,assistant producer,assistant visual editor,author,broadcast assistant,"+
		"broadcast journalist,camera operator,carpenter,casting,causeur,"+
		"chief lighting technician,choir,choreographer,clapper loader,commentary or commentator,"+
		"commissioning broadcaster,composer,computer programmer,conductor,consultant,"+
		"continuity checker,correspondent,costume designer,dancer,dialogue coach,director,"+
		"director of photography,distribution company,draughtsman,dresser,dubber,editor,"+
		"editor/producer,ensemble,executive producer,expert,fight director,floor manager,"+
		"focus puller,foley artist,foley editor,foley mixer,graphic assistant,graphic designer,"+
		"greensman,grip,hairdresser,illustrator,interviewed guest,interviewer,key character,"+
		"key grip,key talents,leadman,librettist,lighting director,lighting technician,"+
		"location manager,lyricist,make up artist,manufacturer,matte artist,music arranger,"+
		"music group,musician,news reader,orchestra,participant,performer,photographer,post,"+
		"producer,production assistant,production company,production department,"+
		"production manager,production secretary,programme production researcher,"+
		"programme proposal,property manager,publishing company,puppeteer,pyrotechnician,"+
		"reporter,rigger,runner,scenario,scenic operative,script supervisor,"+
		"second assistant camera,second assistant director,second unit director,set designer,"+
		"set dresser,sign language,singer,sound designer,sound mixer,sound recordist,"+
		"special effects,stunts,subtitles,technical director,term,translation,"+
		"transportation manager,treatment,treatment proposal,treatment/programme proposal,"+
		"vision mixer,visual editor,visual effects,wardrobe,witness", ",")

var (
	ebuRole = leaf(codes.BadValue, "one of the EBU's roles", func(s string) bool {
		return slices.Contains(ebuRoles, s)
	}, strings.ToLower)
	otherRole = leaf(codes.BadValue, "in lower case", func(s string) bool {
		return s == strings.ToLower(s)
	}, strings.ToLower)
)

// every returns a test for a list that is separated by spaces, and not empty.
func every(valid func(string) bool) func(string) bool {
	return func(s string) bool {
		for word := range strings.FieldsSeq(s) {
			if !valid(word) {
				return false
			}
		}
		return s != ""
	}
}

// textBy checks the text of n with the rule that an attribute's value chooses, if it chooses one.
func (w *walker) textBy(n *xmltree.Node, rules map[string]*rule, choice string) bool {
	r := rules[choice]
	return r == nil || w.value(n, "", &n.Text, r.text)
}

func checkMediaText(w *walker, n *xmltree.Node) bool {
	return n.Attr("type") == "html" || checkPlain(w, n)
}

func checkHash(w *walker, n *xmltree.Node) bool {
	return w.textBy(n, hashes, cmp.Or(n.Attr("algo"), "md5"))
}

func checkRating(w *walker, n *xmltree.Node) bool {
	return w.textBy(n, ratings, cmp.Or(n.Attr("scheme"), "urn:simple"))
}

func checkRestriction(w *walker, n *xmltree.Node) bool {
	return w.textBy(n, restrictions, n.Attr("type"))
}

func checkAdult(w *walker, n *xmltree.Node) bool {
	w.warn(codes.Obsolete, n, "%s has been replaced by media:rating", n)
	return true
}

// checkCredit checks the role. The credit is worth keeping without one.
func checkCredit(w *walker, n *xmltree.Node) bool {
	i := attrIndex(n, "", "role")
	if i < 0 {
		return true
	}
	r := otherRole
	if cmp.Or(n.Attr("scheme"), "urn:ebu") == "urn:ebu" {
		r = ebuRole
	}
	if !w.value(n, "role", &n.Attrs[i].Value, r.text) && w.fixing {
		n.Attrs = slices.Delete(n.Attrs, i, i+1)
	}
	return true
}
