package sanitize_test

import (
	"fmt"

	"github.com/feed/feed/sanitize"
)

func ExampleHTML() {
	text := sanitize.HTML(`<p onclick="steal()">Try <a href="/rye">this <b>loaf</a><script>steal()</script>`)
	fmt.Println(text.HTML())
	// Output: <p>Try <a href="/rye" rel="nofollow">this <b>loaf</b></a></p>
}
