package feedcheck

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/feed/feed/internal/codes"
)

func TestProblemsAreBounded(t *testing.T) {
	for code, item := range map[string]string{
		"undefined-element": post("a", -1) + "<mood/>",
		"bad-date":          "<title>T</title><pubDate>soon</pubDate>",
		"no-date":           "<title>T</title>",
	} {
		items := strings.Repeat("<item>"+item+"</item>\n", codes.MaxAlike+100)
		var alike []string
		for _, p := range Document(strings.NewReader(rss(items)), &Options{Now: testNow}).Problems {
			if p.Code == code {
				alike = append(alike, p.Message)
			}
		}
		listed := len(alike)
		assert.Equal(t, codes.MaxAlike+1, listed, code)
		assert.Equal(t, 1, strings.Count(strings.Join(alike, "\n"), "not listed"), code)
	}
}

func TestLongListIsPartlyChecked(t *testing.T) {
	check := func(categories int) []string {
		item := post("a", -1) + strings.Repeat("<category>c</category>", categories) + "<mood/>"
		return summarize(Document(strings.NewReader(rss("", item)), &Options{Now: testNow}))
	}
	assert.Equal(t, []string{"warning undefined-element 3 Items[0]"}, check(maxList))
	assert.Equal(t, []string{"warning partly-checked 2", "warning undefined-element 3 Items[0]"}, check(maxList+1))
}
