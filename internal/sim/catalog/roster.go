package catalog

import (
	"fmt"
	"reflect"
	"slices"
)

// A Rival is a running algorithm with the state S that its question keeps for it.
type Rival[S any] struct {
	Info
	State    S
	settings any
	failure  error
}

// A Roster is the running rivals of one question, in the order that the scenario lists them. Its
// question owns it, and only [Rival.Guard] may be called from other goroutines.
type Roster[A, S any] struct {
	Rivals []*Rival[S]
	failed []*Rival[S]
}

// Next returns the roster for a choice. Rivals whose settings are unchanged carry over, and start
// makes the state of the others; it calls build for each instance that it needs. r is left as it
// is, so a question adopts the result only when all else has gone well. Start from the zero Roster
// to renew every rival.
func (r Roster[A, S]) Next(l List[A], c Choice, start func(info Info, build func() (A, error)) (S, error)) (Roster[A, S], error) {
	var next Roster[A, S]
	if err := l.Check(c); err != nil {
		return r, err
	}
	for _, name := range c.Algorithms {
		e, _ := l.Find(name) // checked above
		unchanged := func(v *Rival[S]) bool { return v.Name == e.Name && reflect.DeepEqual(v.settings, e.settingsIn(c)) }
		if i := slices.IndexFunc(r.Rivals, unchanged); i >= 0 {
			next.Rivals = append(next.Rivals, r.Rivals[i])
		} else if i := slices.IndexFunc(r.failed, unchanged); i >= 0 {
			next.failed = append(next.failed, r.failed[i])
		} else {
			state, err := start(e.Info, func() (A, error) { return e.Build(c) })
			if err != nil {
				return r, err
			}
			next.Rivals = append(next.Rivals, &Rival[S]{Info: e.Info, State: state, settings: e.settingsIn(c)})
		}
	}
	return next, nil
}

// Guard runs the rival's own code in step. A panic or an error in it marks the rival as failed, to be
// taken out by [Roster.Retire]. Different rivals may be guarded at once. It reports whether all went well.
func (v *Rival[S]) Guard(step func() error) (ok bool) {
	if v.failure != nil {
		return false
	}
	var err error
	v.failure = Try(v.Name, func() { err = step() })
	if err != nil {
		v.failure = fmt.Errorf("the algorithm %s failed: %w", v.Name, err)
	}
	return v.failure == nil
}

// Retire takes out the rivals that have failed, so that the others go on.
func (r *Roster[A, S]) Retire() {
	hasFailed := func(v *Rival[S]) bool { return v.failure != nil }
	if !slices.ContainsFunc(r.Rivals, hasFailed) {
		return
	}
	for _, v := range r.Rivals {
		if hasFailed(v) {
			r.failed = append(r.failed, v)
		}
	}
	r.Rivals = slices.DeleteFunc(slices.Clone(r.Rivals), hasFailed)
}

// Failures says why each retired rival was stopped.
func (r *Roster[A, S]) Failures() (failures []error) {
	for _, v := range r.failed {
		failures = append(failures, v.failure)
	}
	return failures
}
