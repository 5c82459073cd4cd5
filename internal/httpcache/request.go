package httpcache

import (
	"crypto/rand"
	"encoding/binary"
	"hash/maphash"
	"net/http"
)

// Public is the audience of a document that is the same for everyone. It is
// random, so that no user can register it as a name.
var Public = "everyone-" + rand.Text()

// A key says which document a request asks for. It holds hashes, because a
// client can make a host or a URL very long.
type key struct {
	id       digest // of the host, URL, variant and audience
	url      uint64 // of the same without the audience, for dates
	audience uint16 // of the audience; a collision only makes documents expire early
	variant  Variant
	since    int64 // If-Modified-Since in Unix time, if the audience is named

	hasAudience, public bool
}

func (k key) isNamed() bool { return k.hasAudience && !k.public }

var seed = maphash.MakeSeed()

// keyOf runs Audience and returns the key of r.
func (c *Cache) keyOf(r *http.Request, v Variant) (k key, err error) {
	defer recoverAs(&err)
	name := ""
	if c.Audience != nil {
		if name, err = c.Audience(r); err != nil {
			return key{}, err
		}
	}
	b := append(make([]byte, 0, 512), byte(v))
	// URL differs from RequestURI after http.StripPrefix or a rewrite.
	for _, s := range []string{r.Host, r.RequestURI, r.URL.Path, r.URL.RawPath, r.URL.RawQuery} {
		b = append(binary.AppendUvarint(b, uint64(len(s))), s...)
	}
	k = key{url: maphash.Bytes(seed, b), audience: uint16(maphash.String(seed, name)), variant: v}
	k.id, k.hasAudience, k.public = digestOf(append(b, name...)), name != "", name == Public
	if k.isNamed() {
		k.since, _ = dateIn(r, "If-Modified-Since")
	}
	return k, nil
}

// visible returns r as Version and Load may see it. A public document goes to
// strangers, so it must not depend on who happened to ask for it first.
func (k key) visible(r *http.Request) *http.Request {
	if !k.public {
		return r
	}
	r = r.Clone(r.Context())
	r.Header.Del("Cookie")
	r.Header.Del("Authorization")
	return r
}
