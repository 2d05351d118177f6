package voicemap

import (
	"hash/maphash"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

const (
	siteRadius = 4
	// roomyWidth has space for every badge and name beside a listener's routes.
	roomyWidth = 400
)

var layerSeed = maphash.MakeSeed()

// diagram is a network fitted to a rectangle.
type diagram struct {
	*Picture
	c        canvas.Canvas
	area     canvas.Rect
	topology *voice.Topology
	origin   r2.Vec
	scale    r2.Vec
	taken    []canvas.Rect // by badges and names
	named    []int         // the nodes whose names have been written
}

// DrawNetwork draws the network with a badge at each site in use. It shows the
// routes of the selected listener's streams, or else who is served from where.
func (p *Picture) DrawNetwork(c canvas.Canvas, r canvas.Rect) {
	d := diagram{Picture: p, c: c, area: r, topology: p.Snapshot.Topology}
	d.area.CutBottom(theme.LineHeight(theme.Small))
	d.fit()
	type background struct {
		topology uint64
		colour   canvas.Colour
		scale    r2.Vec
	}
	c.Layer(maphash.Comparable(layerSeed, background{d.topology.Serial, d.theme.Field, d.scale}), r, func(c canvas.Canvas) { d.drawCables(c, r) })
	if p.Listener < 0 {
		d.drawCatchments()
	} else {
		d.drawRoutes()
	}
	d.drawSites()
	d.drawVoices()
	d.drawNames()
}

// fit lets a diagram stretch a little to fill its room. A map of the world shows only the part that has players or sites.
func (d *diagram) fit() {
	const mostStretch, leastExtent, degreesAround = 1.5, 1e-9, 12
	margin := min(24, d.area.W/12, d.area.H/8)
	if d.Lettered {
		margin = min(3*badgeSize, d.area.W/8, d.area.H/4) // for the letters that crowd round each place
	}
	nodes := slices.Concat(d.topology.Places, d.topology.Sites)
	for node := 0; !d.topology.Geographic && node < len(d.topology.Nodes); node++ {
		nodes = append(nodes, node)
	}
	lo, hi := d.topology.Nodes[nodes[0]].At, d.topology.Nodes[nodes[0]].At
	for _, node := range nodes {
		at := d.topology.Nodes[node].At
		lo, hi = r2.Vec{X: min(lo.X, at.X), Y: min(lo.Y, at.Y)}, r2.Vec{X: max(hi.X, at.X), Y: max(hi.Y, at.Y)}
	}
	if d.topology.Geographic && hi.X-lo.X < degreesAround {
		lo.X, hi.X = lo.X-degreesAround, hi.X+degreesAround
	}
	room := d.area.Inset(margin, margin)
	x, y := room.W/max(hi.X-lo.X, leastExtent), room.H/max(hi.Y-lo.Y, leastExtent)
	d.scale = r2.Vec{X: min(x, mostStretch*y), Y: min(y, mostStretch*x)}
	d.origin = r2.Sub(room.Centre(), r2.Vec{X: d.scale.X * (lo.X + hi.X) / 2, Y: d.scale.Y * (lo.Y + hi.Y) / 2})
}

func (d *diagram) at(node int) r2.Vec {
	at := d.topology.Nodes[node].At
	return r2.Vec{X: d.origin.X + at.X*d.scale.X, Y: d.origin.Y + at.Y*d.scale.Y}
}

func (d *diagram) nodeOf(voice int) int { return d.topology.Places[d.Snapshot.Voices[voice].Host] }

func (d *diagram) drawCables(c canvas.Canvas, r canvas.Rect) {
	c.Box(r, 0, d.theme.Field)
	d.drawCaption(c, canvas.Rect{X: r.X + theme.Gap, Y: d.area.Bottom() - theme.Tight, W: r.W - 2*theme.Gap, H: r.Bottom() - d.area.Bottom()})
	if d.topology.Geographic {
		d.drawLand(c)
	}
	var backbone, stubs []canvas.Segment
	for _, e := range d.topology.Edges {
		cable := canvas.Segment{From: d.at(e[0]), To: d.at(e[1])}
		if d.topology.Nodes[e[0]].Backbone && d.topology.Nodes[e[1]].Backbone {
			backbone = append(backbone, cable)
		} else {
			stubs = append(stubs, cable)
		}
	}
	c.Lines(stubs, theme.Hairline/2, canvas.Fade(d.theme.Map.Link, 0.22))
	c.Lines(backbone, theme.Hairline, canvas.Fade(d.theme.Map.Link, 0.7))

	var hosts, sites []canvas.Circle
	for _, node := range d.topology.Places {
		hosts = append(hosts, canvas.Circle{Centre: d.at(node), Radius: 1.6})
	}
	for _, node := range d.topology.Sites {
		sites = append(sites, canvas.Circle{Centre: d.at(node), Radius: siteRadius})
	}
	c.Dots(hosts, d.theme.Map.Wall)
	c.Rings(sites, theme.Hairline, d.theme.Muted)
}

// drawCaption says where the delays come from and, if there is room, what the marks are.
func (d *diagram) drawCaption(c canvas.Canvas, r canvas.Rect) {
	source, y := d.topology.Description, r.Centre().Y
	if canvas.Measure(source, theme.Small) > r.W {
		if source = "modelled delays"; d.topology.Measured {
			source = "measured delays"
		}
	}
	c.Text(source, r2.Vec{X: r.X, Y: y}, theme.Small, canvas.Left, d.theme.Muted)
	const key = "candidate site"
	if x := r.Right() - canvas.Measure(key, theme.Small) - theme.Gap; !d.Lettered && x-theme.Wide > r.X+canvas.Measure(source, theme.Small) {
		c.Rings([]canvas.Circle{{Centre: r2.Vec{X: x, Y: y}, Radius: siteRadius}}, theme.Hairline, d.theme.Muted)
		c.Text(key, r2.Vec{X: r.Right(), Y: y}, theme.Small, canvas.Right, d.theme.Muted)
	}
}

// drawCatchments joins each site to the hosts of its listeners.
func (d *diagram) drawCatchments() {
	sites, ink := len(d.topology.Sites), 0.32
	if d.Lettered {
		ink = 0.9
	}
	drawn := make([]bool, len(d.topology.Places)*sites)
	spokes, ends := make([][]canvas.Segment, sites), make([][]canvas.Circle, sites)
	for v, site := range d.Assignment.Site {
		if cell := int(d.Snapshot.Voices[v].Host)*sites + int(site); !drawn[cell] {
			drawn[cell] = true
			host := d.at(d.nodeOf(v))
			spokes[site] = append(spokes[site], canvas.Segment{From: d.at(d.topology.Sites[site]), To: host})
			ends[site] = append(ends[site], canvas.Circle{Centre: host, Radius: 2.2})
		}
	}
	for site := range sites {
		d.c.Lines(spokes[site], theme.Hairline, canvas.Fade(d.colours[site], ink))
	}
	for site := range sites {
		d.c.Dots(ends[site], d.colours[site])
	}
}

// drawRoutes follows each stream up to the listener's site, the late ones on
// top, and the mix down from there.
func (d *diagram) drawRoutes() {
	site, home := d.Assignment.Site[d.Listener], d.nodeOf(d.Listener)
	server := d.topology.Sites[site]
	d.c.Polyline(d.route(server, home), 2.5*theme.LineWidth, d.colours[site])
	for _, s := range slices.Backward(d.Streams) {
		from := d.nodeOf(int(s.Speaker))
		width, colour := d.stroke(s)
		d.c.Polyline(d.route(from, server), width, colour)
		d.c.Dots([]canvas.Circle{{Centre: d.at(from), Radius: 2.5}}, colour)
	}
	d.markListener(d.c, d.at(home))
}

func (d *diagram) route(from, to int) (points []r2.Vec) {
	for _, node := range d.topology.Route(from, to) {
		points = append(points, d.at(node))
	}
	return points
}

func (p *Picture) markListener(c canvas.Canvas, at r2.Vec) {
	c.Dots([]canvas.Circle{{Centre: at, Radius: 7}}, p.theme.Map.Plate)
	c.Dots([]canvas.Circle{{Centre: at, Radius: 4}}, p.colours[p.Assignment.Site[p.Listener]])
	c.Rings([]canvas.Circle{{Centre: at, Radius: 7}}, theme.LineWidth, p.theme.Map.Viewpoint)
}

// features reports whether a site earns a badge. When space is short, a
// selected listener's routes matter more than other people's sites.
func (d *diagram) features(site int) bool {
	if d.Listener >= 0 && d.area.W < roomyWidth {
		return site == int(d.Assignment.Site[d.Listener])
	}
	return d.listeners[site] > 0
}

// drawSites puts each badge on its site or, if another is there, nearby on a leader. The busiest site
// goes first, and is named before the others can take the room.
func (d *diagram) drawSites() {
	if d.Listener >= 0 {
		d.taken = append(d.taken, badgeAt(d.at(d.nodeOf(d.Listener))))
	}
	var badges []func() // drawn last, over the leaders
	for i, site := range d.featured() {
		node := d.topology.Sites[site]
		r, ok := d.settle(d.at(node), badgeAt(r2.Vec{}))
		if !ok {
			continue
		}
		d.c.Lines([]canvas.Segment{{From: d.at(node), To: r.Centre()}}, theme.WallWidth, d.colours[site])
		badges = append(badges, func() { d.badge(d.c, r, site) })
		if i == 0 || d.Lettered {
			d.drawName(node, r.Centre(), true)
		}
	}
	for _, draw := range badges {
		draw()
	}
}

// featured lists the sites that earn a badge, the busiest first.
func (d *diagram) featured() (sites []int) {
	for site := range d.topology.Sites {
		if d.features(site) {
			sites = append(sites, site)
		}
	}
	slices.SortStableFunc(sites, func(a, b int) int { return d.listeners[b] - d.listeners[a] })
	return sites
}

// settle claims the free place nearest to a point for a box that is centred on zero.
func (d *diagram) settle(near r2.Vec, box canvas.Rect) (canvas.Rect, bool) {
	const mostTries, turn, stride = 200, 2.4, 5
	for k := range mostTries {
		sin, cos := math.Sincos(float64(k) * turn)
		r, reach := box, stride*math.Sqrt(float64(k))
		r.X += near.X + reach*cos
		r.Y += near.Y + reach*sin
		if d.claim(r) {
			return r, true
		}
	}
	return box, false
}

// drawVoices shows where each of a lettered crowd really is.
func (d *diagram) drawVoices() {
	for v := 0; d.Lettered && v < len(d.Snapshot.Voices); v++ {
		home, colour := d.at(d.nodeOf(v)), d.colours[d.Assignment.Site[v]]
		if r, ok := d.settle(home, render.Square(r2.Vec{}, render.LetterRadius-theme.Hairline)); ok {
			render.DrawLetter(d.c, d.theme, int(d.Snapshot.Voices[v].Avatar), r.Centre(), colour)
		}
	}
}

// claim takes a rectangle if it is free and in view.
func (d *diagram) claim(r canvas.Rect) bool {
	inView := d.area.Contains(r2.Vec{X: r.X, Y: r.Y}) && d.area.Contains(r2.Vec{X: r.Right(), Y: r.Bottom()})
	if !inView || slices.ContainsFunc(d.taken, func(o canvas.Rect) bool { return !o.Intersect(r.Inset(-1, -1)).Empty() }) {
		return false
	}
	d.taken = append(d.taken, r)
	return true
}

// drawNames labels the nodes that matter now, where there is room: the
// listener's, the sites in use, and the speakers'.
func (d *diagram) drawNames() {
	var nodes []int
	if d.Listener >= 0 {
		nodes = append(nodes, d.nodeOf(d.Listener))
	}
	for _, site := range d.featured() {
		nodes = append(nodes, d.topology.Sites[site])
	}
	for v := 0; d.Lettered && v < len(d.Snapshot.Voices); v++ {
		nodes = append(nodes, d.nodeOf(v))
	}
	for _, s := range d.Streams {
		if d.area.W >= roomyWidth {
			nodes = append(nodes, d.nodeOf(int(s.Speaker)))
		}
	}
	for _, node := range nodes {
		d.drawName(node, d.at(node), d.Lettered)
	}
}

// drawName writes a node's name beside a point, once. If there is no room there and it insists, the name goes nearby.
func (d *diagram) drawName(node int, at r2.Vec, insist bool) {
	const gap = badgeSize/2 + 2
	name := d.topology.Nodes[node].Name
	if name == "" || slices.Contains(d.named, node) {
		return
	}
	w, h := canvas.Measure(name, theme.Small)+theme.Tight, theme.LineHeight(theme.Small)
	r, placed := canvas.Rect{}, false
	for _, corner := range []r2.Vec{{X: -w / 2, Y: -gap - h}, {X: gap, Y: -h / 2}, {X: -gap - w, Y: -h / 2}, {X: -w / 2, Y: gap}} {
		if !placed {
			r = canvas.Rect{X: at.X + corner.X, Y: at.Y + corner.Y, W: w, H: h}
			placed = d.claim(r)
		}
	}
	if !placed && insist {
		r, placed = d.settle(at, canvas.Rect{X: -w / 2, Y: -h / 2, W: w, H: h})
	}
	if placed {
		d.named = append(d.named, node)
		d.c.Box(r, theme.Tight, d.theme.Map.Plate)
		d.c.Text(name, r.Centre(), theme.Small, canvas.Centre, d.theme.Text)
	}
}
