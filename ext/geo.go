package ext

import (
	"math"
	"slices"
	"strings"

	"github.com/feed/feed"
	"github.com/feed/feed/internal/bind"
	"github.com/feed/feed/internal/ns"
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

	point = bind.Optional(bind.Type[Point]{
		Want:   "a point" + inRange,
		Format: func(_ feed.Scope, p Point) (string, bool) { return formatPoints(1, p) },
		Parse: func(s string) (Point, bool) {
			if p, _ := parsePoints(s); len(p) == 1 {
				return p[0], true
			}
			return Point{}, false
		},
	})

	line = bind.Type[[]Point]{
		Want:   "a line of two or more points" + inRange,
		Format: func(_ feed.Scope, p []Point) (string, bool) { return formatPoints(2, p...) },
		Parse:  parsePoints,
	}

	polygon = bind.Type[[]Point]{
		Want: "a polygon of three or more corners" + inRange,
		Format: func(_ feed.Scope, p []Point) (string, bool) {
			if len(p) > 0 && p[0] != p[len(p)-1] {
				p = append(slices.Clip(p), p[0])
			}
			return formatPoints(4, p...)
		},
		Parse: parsePoints,
	}

	// A box may cross the 180th meridian, so its longitudes have no order.
	box = bind.Optional(bind.Type[Box]{
		Want: "a south-west and a north-east corner" + inRange,
		Format: func(_ feed.Scope, b Box) (string, bool) {
			text, ok := formatPoints(2, b.SouthWest, b.NorthEast)
			return text, ok && b.SouthWest.Lat <= b.NorthEast.Lat
		},
		Parse: func(s string) (Box, bool) {
			if p, _ := parsePoints(s); len(p) == 2 {
				return Box{p[0], p[1]}, true
			}
			return Box{}, false
		},
	})
)

func formatPoints(least int, points ...Point) (string, bool) {
	ok := len(points) == 0 || len(points) >= least
	var numbers []string
	for _, p := range points {
		lat, _ := bind.Signed.Format(feed.Scope{}, p.Lat)
		lon, _ := bind.Signed.Format(feed.Scope{}, p.Lon)
		numbers = append(numbers, lat, lon)
		ok = ok && math.Abs(p.Lat) <= 90 && math.Abs(p.Lon) <= 180
	}
	return strings.Join(numbers, " "), ok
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
