package balance

// NewStatic returns a balancer that divides the ground by load on its first call and never again.
// An entity belongs to the region it stands in. A lost server's region goes to its neighbours until
// the server is back; a server added later stays idle. The balancer is [Regional].
func NewStatic() Balancer { return new(static) }

type static struct {
	regions
	first  []int // the holders as they were cut
	layout layout
}

func (b *static) Balance(in *Input) ([]Migration, error) {
	if err := b.layout.begin(in); err != nil {
		return nil, err
	}
	copy(b.holder, b.first)
	b.followGround(&b.layout)
	if len(b.first) == 0 {
		b.first = append(b.first, b.holder...)
	}
	return b.layout.end()
}
