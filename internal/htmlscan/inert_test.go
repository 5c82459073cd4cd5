package htmlscan

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestIsInert(t *testing.T) {
	for _, s := range []string{
		"", "a = b, one < two", `<p class="only"><a href="https://example.com/?a=b">x</a></p>`,
		`<span><img alt="" src="http://a-1.example"></span>`,
	} {
		assert.True(t, IsInert(s), s)
	}
	for _, s := range []string{
		"<ScRiPt>", `<img/onerror=x>`, `<b title="t"ONclick ="x">`, `<iframe srcdoc="x">`, `<a href="javascript:x">`,
		`<a HREF = "javascript:x">`, `<img src="http://localhost/a">`, `<a href="http://a.localhost./">`,
		`<a href="http://127.0.0.1/">`, `<a href="http://a@localhost/">`, `<a href="http://LOCALHOST/">`,
		`<a href="http://localhost:80/">`, `<a href="http://localhos&#116;/">`,
	} {
		assert.False(t, IsInert(s), s)
	}
}
