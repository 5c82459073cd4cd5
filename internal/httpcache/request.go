package httpcache

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"sync"
)

// Without an Audience, a shared load must not depend on who asked. Everything
// in a request is therefore in the key, removed by anonymize, or watched by values.

// A key identifies a stored page.
type key struct {
	request digest // of the host, URL, path values and audience, which a client can make very long
	public  bool
	variant Variant
	etag    string // empty for the current page; otherwise it names a past page or a delta
}

func (k key) with(etag string) key {
	k.etag = etag
	return k
}

// keyOf runs Audience and returns the key of the page that r asks for.
func (c *Cache) keyOf(r *http.Request, v Variant) (k key, err error) {
	defer recoverAs(&err)
	audience := ""
	if c.Audience != nil {
		if audience, err = c.Audience(r); err != nil {
			return key{}, err
		}
	}
	// URL differs from RequestURI after http.StripPrefix or a rewrite.
	parts := append(make([]string, 0, 16),
		audience, r.Host, r.RequestURI, r.URL.Path, r.URL.RawPath, r.URL.RawQuery, r.Pattern)
	b := make([]byte, 0, 512)
	for _, s := range appendPathValues(parts, r) {
		b = append(binary.AppendUvarint(b, uint64(len(s))), s...)
	}
	return key{request: sha256.Sum256(b), public: c.Audience != nil && audience == "", variant: v}, nil
}

// pathValueFields are the indexes of the fields in which a request keeps its
// path values. Middleware can set a path value from a header, so they belong
// in the key, but net/http has no way to list them.
var pathValueFields = func() (indexes []int) {
	for f := range reflect.TypeFor[http.Request]().Fields() {
		hasStrings := f.Type == reflect.TypeFor[[]string]() || f.Type == reflect.TypeFor[map[string]string]()
		if hasStrings && !f.IsExported() {
			indexes = append(indexes, f.Index[0])
		}
	}
	return indexes
}()

func appendPathValues(list []string, r *http.Request) []string {
	for _, index := range pathValueFields {
		field := reflect.ValueOf(r).Elem().Field(index)
		if field.Kind() == reflect.Slice {
			for i := range field.Len() {
				list = append(list, field.Index(i).String())
			}
			continue
		}
		start := len(list)
		for entry := field.MapRange(); entry.Next(); {
			list = append(list, entry.Key().String())
		}
		slices.Sort(list[start:])
		for _, name := range list[start:] {
			list = append(list, r.PathValue(name))
		}
	}
	return list
}

func hasCredentials(r *http.Request) bool {
	return len(r.Header["Authorization"]) > 0 || len(r.Header["Cookie"]) > 0
}

// anonymize removes from a copy of a request all that is not in its key,
// except for the context.
func anonymize(r *http.Request) {
	r.Method, r.Proto, r.ProtoMajor, r.ProtoMinor = http.MethodGet, "HTTP/1.1", 1, 1
	r.URL = &url.URL{Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
	r.Header, r.Trailer = http.Header{}, nil
	r.Body, r.GetBody, r.ContentLength, r.TransferEncoding = http.NoBody, nil, 0, nil
	r.Form, r.PostForm, r.MultipartForm = nil, nil, nil
	r.RemoteAddr, r.TLS = "", nil
}

// A values is the base context of a shared load. It has the values of the
// leading request's context but is never canceled, and it can record which of
// them the load looks up.
type values struct {
	context.Context
	watch    bool
	personal chan struct{} // closed when read is set

	mu      sync.Mutex
	request context.Context // nil after release
	read    any             // the first key that had a value
	unset   []any           // the keys that had none
}

func newValues(r *http.Request, watch bool) *values {
	return &values{
		Context:  context.Background(),
		request:  context.WithoutCancel(r.Context()),
		watch:    watch,
		personal: make(chan struct{}),
	}
}

// Value implements [context.Context].
func (v *values) Value(key any) any {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.request == nil {
		return nil
	}
	value := v.request.Value(key)
	switch {
	case !v.watch || v.read != nil:
	case value != nil:
		v.read = key
		close(v.personal)
	case !slices.Contains(v.unset, key):
		v.unset = append(v.unset, key)
	}
	return value
}

// release cuts the link to the request, since a goroutine that Load started
// may outlive it.
func (v *values) release() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.request = nil
}

// keyRead returns the key of a value that the load has read, or nil.
func (v *values) keyRead() any {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.read
}

// keysUnset returns the keys that the load looked up without finding a value.
// Its result is not for a request that has one: a member, say, when the
// leader was a stranger.
func (v *values) keysUnset() []any {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.unset
}

// sameIn reports whether the load would have seen the same values in ctx.
func (v *values) sameIn(ctx context.Context) bool {
	return v.keyRead() == nil && allUnset(ctx, v.keysUnset())
}

func allUnset(ctx context.Context, keys []any) bool {
	return !slices.ContainsFunc(keys, func(key any) bool { return ctx.Value(key) != nil })
}
