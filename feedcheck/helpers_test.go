package feedcheck

import (
	"fmt"
	"strings"

	"github.com/feed/feed/internal/feedtest"
)

var (
	testNow = feedtest.Now
	rss     = feedtest.RSS
	post    = feedtest.Post
)

// summarize returns "severity code line path" for each problem.
func summarize(r *Report) (problems []string) {
	for _, p := range r.Problems {
		problems = append(problems, strings.TrimSpace(fmt.Sprint(p.Severity, " ", p.Code, " ", p.Line, " ", p.Path)))
	}
	return problems
}
