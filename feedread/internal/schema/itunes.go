package schema

import (
	"cmp"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/codes"
	"github.com/feed/feed/internal/syntax/valid"
	"github.com/feed/feed/internal/syntax/xmltree"
	"github.com/feed/feed/podcast"
)

// Apple's podcast tags.
var (
	itunesShow = merge(itunesCommon, table{
		"itunes:category*": element(table{
			"@text":            text,
			"itunes:category*": element(table{"@text": text}),
		}).and(checkCategory),
		"itunes:complete?":            yesOrNo,
		"itunes:new-feed-url?":        webURL,
		"itunes:applepodcastsverify?": text,
		"itunes:owner?":               itunesOwner,
		"itunes:pubDate?":             rfc822,
		"itunes:type?":                oneOf(string(podcast.Episodic), string(podcast.Serial)),
	})

	itunesEpisode = merge(itunesCommon, table{
		"itunes:duration?":               duration,
		"itunes:episode? itunes:season?": positive,
		"itunes:episodeType?": oneOf(string(podcast.FullEpisode), string(podcast.TrailerEpisode),
			string(podcast.BonusEpisode)),
	})

	itunesCommon = table{
		"itunes:author? itunes:keywords? itunes:subtitle?": shortText,
		"itunes:block?":    yesOrNo,
		"itunes:explicit?": flag("true", "false"),
		"itunes:image?":    element(table{"@href": webURL}),
		"itunes:summary?":  atMost(valid.MaxITunesSummary),
		"itunes:title?":    text,
	}

	itunesOwner = element(table{"itunes:email": ownerEmail, "itunes:name?": shortText})

	shortText  = atMost(valid.MaxITunesText)
	yesOrNo    = flag("Yes", "No")
	ownerEmail = leaf(codes.BadEmail, "an email address", isMailbox, bareAddress)
	duration   = leaf(codes.BadValue, "a number of seconds or a time like 1:02:03", isDuration,
		rewrite(bind.Seconds))
)

// rewrite returns a function that spells a value as package podcast would write it.
func rewrite[T any](t bind.Type[T]) func(string) string {
	return func(s string) string {
		v, ok := t.Read(s)
		if !ok {
			return ""
		}
		text, _ := t.Format(feed.Scope{}, v)
		return text
	}
}

func isDuration(s string) bool {
	rest := strings.TrimLeft(s, "0123456789")
	isClock := valid.Fits(rest, ":00") || (valid.Fits(rest, ":00:00") && rest[4] < '6')
	return len(rest) < len(s) && (rest == "" || (isClock && rest[1] < '6'))
}

// flag returns the rule for one of two words, in any letter case. The words
// that Apple has asked for over the years are respelled.
func flag(on, off string) *rule {
	isWord := func(s string) bool { return strings.EqualFold(s, on) || strings.EqualFold(s, off) }
	return exact(leaf(codes.BadValue, on+" or "+off, isWord, rewrite(bind.Bool(on, off))))
}

// retiredCategories has the categories that Apple listed in earlier years,
// each followed by its subcategories. Validators accept them.
var retiredCategories = [][]string{
	{"Arts", "Literature"},
	{"Arts & Entertainment", "Architecture", "Design", "Entertainment", "Games", "Performing Arts",
		"Photography", "Poetry", "Science Fiction"},
	{"Audio Blogs"}, {"Family"}, {"Food"}, {"Movies & Television"}, {"News & Politics"},
	{"Politics"}, {"Public Radio"}, {"Talk Radio"}, {"Travel"},
	{"Business", "Finance", "Management & Marketing", "News", "Shopping"},
	{"Education", "Education Technology", "Higher Education", "K-12", "Language Courses",
		"Training"},
	{"Games & Hobbies", "Automotive", "Aviation", "Hobbies", "Other Games", "Video Games"},
	{"Government & Organizations", "Local", "National", "Non-Profit", "Regional"},
	{"Health", "Alternative Health", "Diet & Nutrition", "Fitness", "Fitness & Nutrition",
		"Relationships", "Self-Help", "Sexuality"},
	{"International", "Australian", "Belgian", "Brazilian", "Canadian", "Chinese", "Dutch",
		"French", "German", "Hebrew", "Italian", "Japanese", "Norwegian", "Polish", "Portuguese",
		"Spanish", "Swedish"},
	{"Religion & Spirituality", "New Age", "Other", "Philosophy"},
	{"Science & Medicine", "Medicine", "Natural Sciences", "Social Sciences"},
	{"Society & Culture", "History"},
	{"Sports & Recreation", "Amateur", "College & High School", "Outdoor", "Professional"},
	{"Technology", "Computers", "Developers", "Gadgets", "Information Technology", "News",
		"Operating Systems", "Podcasting", "Smart Phones", "Software How-To", "Tech News",
		"Text/Speech"},
	{"Transportation", "Automotive", "Aviation", "Bicycles", "Commuting"},
}

// findCategory returns a list's spelling of a subcategory of parent, or if
// parent is "", of a category. It returns "" if the list has none.
func findCategory(list [][]string, parent, name string) string {
	for _, family := range list {
		if parent == "" && strings.EqualFold(family[0], name) {
			return family[0]
		}
		if family[0] == parent {
			return findFold(family[1:], name)
		}
	}
	return ""
}

func checkCategory(w *walker, n *xmltree.Node) bool {
	parent := categoryOf(w, n, "")
	if parent == "" {
		return false
	}
	w.filter(n, func(c *xmltree.Node) bool {
		return !w.is(c, "itunes", "category") || categoryOf(w, c, parent) != ""
	})
	return true
}

// categoryOf checks one category under parent. It returns its right name, or "" if it has none.
func categoryOf(w *walker, n *xmltree.Node, parent string) string {
	i := attrIndex(n, "", "text")
	if i < 0 {
		return ""
	}
	given := n.Attrs[i].Value
	likely := valid.CategoryAmpersands.Replace(strings.TrimSpace(given))
	current := findCategory(valid.PodcastCategories, parent, likely)
	const cause = "%q is not one of Apple's categories"
	switch meant := cmp.Or(current, findCategory(retiredCategories, parent, likely)); {
	case meant == "":
		w.reject(codes.PodcastCategory, n, cause, given)
		return ""
	case meant != given:
		w.respell(codes.PodcastCategory, n, meant, cause, given)
		if w.fixing {
			n.Attrs[i].Value = meant
		}
		return meant
	case current == "":
		w.warn(codes.PodcastCategory, n, "%q is no longer one of Apple's categories", given)
	}
	return given
}
