package httpcache

import (
	"cmp"
	"encoding/binary"
	"math/rand/v2"
)

// maxSerial is the last of the serial dates, in 1995.
const maxSerial = 800_000_000

// dates makes sure that a Last-Modified date stands for only one body of a URL.
// That must hold across audiences and credentials, because a client can change
// either, as from "free" to "paid", and keep its date.
//
// The only true date that is given out is the current second, so that is all
// that has to be remembered. One a second is too few for members who share a
// URL, so the others get a serial number, written as a date long past.
type dates struct {
	second int64
	taken  map[uint64]uint64 // the start of the ETag that has this second, by key.url
	serial int64             // the last one given out
}

// next returns a date for a body, or zero if it must wait for a later request.
// A serial date is given only if it is later than the one that the client holds.
func (d *dates) next(k key, etag digest, now int64, limit int) int64 {
	// A client that has a serial date leaves the seconds to those that have a later one.
	holdsSerial := 0 < k.since && k.since <= d.serial
	switch {
	case !holdsSerial && d.claim(k.url, etag, now, limit):
		return now
	case k.isNamed() && k.since <= d.serial:
		// A random start keeps replicas and restarts from giving out the same ones.
		d.serial = cmp.Or(d.serial, rand.Int64N(maxSerial/2))%maxSerial + 1
		return d.serial
	}
	return 0
}

// claim reports whether a body may be dated now. At most limit URLs may be, in one second.
func (d *dates) claim(url uint64, etag digest, now int64, limit int) bool {
	if now > d.second {
		d.second, d.taken = now, map[uint64]uint64{}
	}
	claimant := binary.LittleEndian.Uint64(etag[:])
	if _, ok := d.taken[url]; !ok && len(d.taken) < limit {
		d.taken[url] = claimant
	}
	return d.taken[url] == claimant && now == d.second // the clock may have been set back
}
