package htmlscan

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
)

// lazyImages maps HTML to its fixed form, or to "" if it must not change.
var lazyImages = map[string]string{
	`<img src="data:image/gif;base64,R0" data-src="/a.jpg" alt="x">`: `<img src="/a.jpg" alt="x">`,
	`<IMG DATA-SRC=a.jpg data-srcset='a.jpg 1x, b.jpg 2x'>`:          `<IMG src=a.jpg srcset='a.jpg 1x, b.jpg 2x'>`,
	`<img data-lazy-src="a" src>`:                                    `<img src="a"  >`,
	`<img src="" srcset="data:,x" data-original="a">`:                `<img src="a">`,
	`<picture><source data-srcset="a.webp"></picture>`:               `<picture><source srcset="a.webp"></picture>`,
	`<img src="data:," data-srcset="a,1.jpg, b.jpg 2x">`:             `<img src="a,1.jpg" srcset="a,1.jpg, b.jpg 2x">`,
	`<img src="small" data-srcset="big 2x">`:                         `<img src="small" srcset="big 2x">`,

	`<img src="a" data-src="b">`:                           "",
	`<img src="data:image/png;base64,AA">`:                 "",
	`<img data-src="javascript:x">`:                        "",
	`<img data-src="">`:                                    "",
	`<iframe data-src="a"></iframe><script data-src="a">`:  "",
	`<!-- <img data-src="a"> --><xmp><img data-src="a">`:   "",
	`<p title='<img data-src="a">'>img data-src="a"</img>`: "",
}

func TestFixLazyImages(t *testing.T) {
	for given, want := range lazyImages {
		assert.Equal(t, cmp.Or(want, given), FixLazyImages(given))
	}
}
