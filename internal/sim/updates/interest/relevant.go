package interest

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/prefetch"
)

// relevant is a Set's state under selective rules.
type relevant struct {
	avatars []int32 // by slot; -1 in a free one
	keptAt  []int32 // by slot: the last tick in which its avatar was not lingering
}

// A finding is what a survey has learnt of an avatar.
type finding uint8

const (
	admitted finding = 1 << iota // it becomes relevant
	kept                         // it stays so
	inSight
	inField
)

// A survey is scratch for one step of one set. The Index lends it, and gets it back with no findings.
type survey struct {
	sight    Sight
	findings []finding // by avatar
	found    []int32
	sites    []int32
}

func (s *Set) stepRelevant() {
	x := s.index
	s.Prefetch()
	prefetch.Small(s.keptAt)
	v := x.borrowSurvey()
	defer x.surveys.Put(v)
	s.AimSight(&v.sight)
	v.lookAround(x)
	v.findTeam(x)

	s.Blocks = flat.Lengthen(s.Blocks, 1)
	b, now := &s.Blocks[0], int32(x.world.Tick)
	// Newcomers take the slots that are free already, before any is freed by this step.
	s.admit(v, now)
	b.Scored = b.Scored[:0]
	for slot, avatar := range s.avatars {
		if avatar < 0 {
			continue
		}
		f := v.findings[avatar]
		if f&kept != 0 {
			s.keptAt[slot] = now
		}
		var is Flags
		if now-s.keptAt[slot] <= x.rules.LingerTicks && x.world.Present[avatar] && int(avatar) != s.Viewer.Avatar {
			is = f.flags(x.rules)
		} else {
			s.avatars[slot] = -1
		}
		if is&Scored != 0 {
			b.Scored = append(b.Scored, int32(slot))
		}
		if is != s.Flags[slot] {
			b.Changes = append(b.Changes, Change{int32(slot), s.Flags[slot], is})
			s.Flags[slot] = is
		}
	}
	for _, avatar := range v.found {
		v.findings[avatar] = 0
	}
}

func (f finding) flags(r *Rules) Flags {
	switch {
	case f&inField != 0:
		return Held | Sendable | Scored
	case f&inSight != 0 || !r.Culling:
		return Held | Sendable
	}
	return Held
}

// admit gives the lowest free slots to the admitted avatars that have none.
func (s *Set) admit(v *survey, now int32) {
	for _, avatar := range s.avatars {
		if avatar >= 0 {
			v.findings[avatar] &^= admitted
		}
	}
	slot := 0
	for _, avatar := range v.found {
		if v.findings[avatar]&admitted == 0 {
			continue
		}
		for slot < len(s.avatars) && s.avatars[slot] >= 0 {
			slot++
		}
		if slot == len(s.avatars) {
			s.avatars = append(s.avatars, 0)
			s.keptAt = append(s.keptAt, 0)
			s.Flags = append(s.Flags, 0)
		}
		s.avatars[slot], s.keptAt[slot] = avatar, now
	}
}

// lookAround finds the avatars within reach.
func (v *survey) lookAround(x *Index) {
	r, sight := x.rules, &v.sight
	eye, view := sight.viewer.Eye, sight.view
	radius, reach := math.Inf(1), math.Inf(1)
	if r.Radius > 0 {
		radius, reach = r.Radius, r.reach()
	}
	v.found = v.found[:0]
	for _, i := range v.near(&x.grid, eye, reach) {
		site := &x.grid.sites[i]
		inLine := view == nil || view.SeesTriangle(int(site.triangle)) && view.Sees(site.at, int(site.triangle))
		if !inLine && r.NeedsSight || int(site.avatar) == sight.viewer.Avatar {
			continue
		}
		f := kept | admitted
		if inLine {
			f |= inSight
		}
		if inLine && sight.faces(site.at) {
			f |= inField
		}
		if r2.Norm2(r2.Sub(site.at, eye)) > radius*radius {
			f = kept
		}
		v.findings[site.avatar] = f
		v.found = append(v.found, site.avatar)
	}
}

// near returns the grid's sites within reach of a point. Half of those tested are not, so it keeps them without a branch.
func (v *survey) near(g *grid, eye r2.Vec, reach float64) []int32 {
	v.sites = flat.Lengthen(v.sites, len(g.sites)+1)
	sites, n := v.sites, 0
	for row, last := g.row(eye.Y-reach), g.row(eye.Y+reach); row <= last; row++ {
		for i, end := g.run(row, eye.X-reach, eye.X+reach); i < end; i++ {
			within := 0
			if r2.Norm2(r2.Sub(g.sites[i].at, eye)) <= reach*reach {
				within = 1
			}
			sites[n] = i
			n += within
		}
	}
	return sites[:n]
}

// findTeam makes the viewer's team relevant, wherever it is.
func (v *survey) findTeam(x *Index) {
	own := v.sight.viewer.Avatar
	if !x.rules.Teams || own < 0 || x.world.Team(own) < 0 {
		return
	}
	for _, avatar := range x.teams[x.world.Team(own)] {
		if int(avatar) == own {
			continue
		}
		if v.findings[avatar] == 0 {
			v.found = append(v.found, avatar)
		}
		v.findings[avatar] |= admitted | kept
	}
}
