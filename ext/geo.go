package ext

import (
	"math"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/syntax/ns"
)

// Geo is GeoRSS Simple, which places a channel or an item on a map.
// Many readers use only one shape.
type Geo struct {
	Point     *Point
	Line      []Point // two or more
	Polygon   []Point // three or more corners; it is closed for you
	Box       *Box
	Name      string   // of the place
	Elevation *float64 // in metres
	Radius    float64  // in metres, around the shape
}

// A Point is a place in WGS 84 degrees.
type Point struct{ Lat, Lon float64 }

// A Box is the area between two corners.
type Box struct{ SouthWest, NorthEast Point }

// Elements implements [feed.Extension].
func (g Geo) Elements(s feed.Scope) []feed.Element { return bind.Write(s, g.bind) }

// Check reports the values that cannot be written.
func (g Geo) Check(s feed.Scope) []feed.Problem { return bind.Check(s, "Geo", g.bind) }

func (g *Geo) bind(n *bind.Node) {
	point.Leaf(n, ns.GeoRSS, "point", "Point", &g.Point)
	line.Leaf(n, ns.GeoRSS, "line", "Line", &g.Line)
	polygon.Leaf(n, ns.GeoRSS, "polygon", "Polygon", &g.Polygon)
	box.Leaf(n, ns.GeoRSS, "box", "Box", &g.Box)
	bind.String.Leaf(n, ns.GeoRSS, "featurename", "Name", &g.Name)
	elevation.Leaf(n, ns.GeoRSS, "elev", "Elevation", &g.Elevation)
	bind.Decimal.Leaf(n, ns.GeoRSS, "radius", "Radius", &g.Radius)
}

const inRange = ", with latitude from -90 to 90 and then longitude from -180 to 180"

var (
	elevation = bind.Optional(bind.Signed)

	point = bind.Optional(bind.Appended("a point"+inRange,
		func(s string) (Point, bool) {
			if p, _ := parsePoints(s); len(p) == 1 {
				return p[0], true
			}
			return Point{}, false
		},
		func(b []byte, _ feed.Scope, p Point) ([]byte, bool) { return appendPoints(b, p) })).Split()

	line = bind.Appended("a line of two or more points"+inRange, parsePoints,
		func(b []byte, _ feed.Scope, p []Point) ([]byte, bool) {
			b, ok := appendPoints(b, p...)
			return b, ok && len(p) != 1
		}).Split()

	polygon = bind.Appended("a polygon of three or more corners"+inRange, parsePoints,
		func(b []byte, _ feed.Scope, p []Point) ([]byte, bool) {
			b, ok := appendPoints(b, p...)
			if len(p) == 0 || p[0] == p[len(p)-1] {
				return b, ok && (len(p) == 0 || len(p) > 3)
			}
			b, _ = appendPoints(append(b, ' '), p[0])
			return b, ok && len(p) >= 3
		}).Split()

	// A box may cross the 180th meridian, so its longitudes have no order.
	box = bind.Optional(bind.Appended("a south-west and a north-east corner"+inRange,
		func(s string) (Box, bool) {
			if p, _ := parsePoints(s); len(p) == 2 {
				return Box{p[0], p[1]}, true
			}
			return Box{}, false
		},
		func(b []byte, _ feed.Scope, box Box) ([]byte, bool) {
			b, ok := appendPoints(b, box.SouthWest, box.NorthEast)
			return b, ok && box.SouthWest.Lat <= box.NorthEast.Lat
		})).Split()
)

// appendPoints appends coordinates, and reports whether they are all in range.
func appendPoints(b []byte, points ...Point) (_ []byte, ok bool) {
	ok = true
	for i, p := range points {
		if i > 0 {
			b = append(b, ' ')
		}
		b, _ = bind.Signed.Append(b, feed.Scope{}, p.Lat)
		b, _ = bind.Signed.Append(append(b, ' '), feed.Scope{}, p.Lon)
		ok = ok && math.Abs(p.Lat) <= 90 && math.Abs(p.Lon) <= 180
	}
	return b, ok
}

// parsePoints treats a comma as a space, as GeoRSS asks readers to.
func parsePoints(s string) (points []Point, ok bool) {
	numbers := strings.Fields(strings.ReplaceAll(s, ",", " "))
	if len(numbers)%2 != 0 {
		return nil, false
	}
	for pair := range slices.Chunk(numbers, 2) {
		lat, isLat := bind.Signed.Parse(pair[0])
		lon, isLon := bind.Signed.Parse(pair[1])
		if !isLat || !isLon {
			return nil, false
		}
		points = append(points, Point{lat, lon})
	}
	return points, len(points) > 0
}
