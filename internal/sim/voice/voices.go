package voice

import (
	"cmp"
	"slices"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/world"
)

// A voiceSet is the avatars that have a voice. They are drawn at random from the whole crowd, and
// keep their voices until they leave. Its [Question] owns it, and updates it once a tick.
type voiceSet struct {
	avatars []int32    // ascending; a voice is a place in this list
	place   []int      // by voice, an index into the topology's Places
	draws   rng.Stream // forked by avatar, so that an avatar always draws the same number
}

// newcomer stands for the old voice of an avatar that had none.
const newcomer = -1

// update drops those who have left and draws or drops others to reach the
// wanted number. It returns each voice's old number, or nil if nothing changed.
func (c *voiceSet) update(w *world.World, wanted int) (was []int) {
	wanted = min(wanted, w.Count())
	if len(c.avatars) == wanted && !slices.ContainsFunc(w.Left, c.has) {
		return nil
	}
	old := c.avatars
	c.avatars = slices.DeleteFunc(slices.Clone(old), func(a int32) bool { return hasLeft(w, a) })
	if len(c.avatars) > wanted {
		c.avatars = c.lowestDraws(c.avatars, wanted)
	} else if len(c.avatars) < wanted {
		c.avatars = append(c.avatars, c.lowestDraws(c.voiceless(w), wanted-len(c.avatars))...)
	}
	slices.Sort(c.avatars)

	was = make([]int, len(c.avatars))
	for v, avatar := range c.avatars {
		was[v] = newcomer
		if at, found := slices.BinarySearch(old, avatar); found && !hasLeft(w, avatar) {
			was[v] = at
		}
	}
	return was
}

// placeNewcomers follows an update. Those who stayed keep their places.
func (c *voiceSet) placeNewcomers(t *Topology, was []int) {
	old := c.place
	c.place = slices.Repeat([]int{noPlace}, len(was))
	for v, from := range was {
		if from != newcomer {
			c.place[v] = old[from]
		}
	}
	t.fillPlaces(c.avatars, c.place)
}

func (c *voiceSet) placeAfresh(t *Topology) {
	c.placeNewcomers(t, slices.Repeat([]int{newcomer}, len(c.avatars)))
}

// hasLeft also holds when another avatar has taken the number in the same tick.
func hasLeft(w *world.World, avatar int32) bool {
	_, left := slices.BinarySearch(w.Left, avatar)
	return left || !w.Present[avatar]
}

func (c *voiceSet) has(avatar int32) bool {
	_, found := slices.BinarySearch(c.avatars, avatar)
	return found
}

func (c *voiceSet) voiceless(w *world.World) (avatars []int32) {
	for avatar, present := range w.Present {
		if present && !c.has(int32(avatar)) {
			avatars = append(avatars, int32(avatar))
		}
	}
	return avatars
}

// lowestDraws returns the n avatars with the lowest random numbers.
func (c *voiceSet) lowestDraws(avatars []int32, n int) []int32 {
	byDraw := func(a, b int32) int { return cmp.Compare(c.draws.Fork(int(a)), c.draws.Fork(int(b))) }
	if n == 1 { // the usual case: one voice has left a large crowd
		return []int32{slices.MinFunc(avatars, byDraw)}
	}
	slices.SortFunc(avatars, byDraw)
	return avatars[:n]
}
