package aggregate

import "net/http"

// UseTransport sends all requests to t instead of the network.
func (a *Aggregator) UseTransport(t http.RoundTripper) {
	for _, s := range a.sources {
		a.fetcher.client(s).WrapTransport = func(http.RoundTripper) http.RoundTripper {
			return transport{a.fetcher, t}
		}
	}
}
